// What the page starts with in another page's iframe: the board of its link, or else the one that it holds.
// Nothing here saves, or reads what was saved.

import { chooseTool } from "../board/tools.js";
import { fit } from "../board/view.js";
import { restart, sizeToScreen } from "../controls/soup.js";
import { byId, element, reducedMotion } from "../dom.js";
import { Disconnection, Refusal, status, tell } from "../lab.js";
import { HELD_BOARD, RUNS_AT_ONCE } from "../mode.js";
import { warn } from "../notices.js";
import { addressOf, readLink } from "./link.js";
import { restore } from "./snapshot.js";

/** Whether the board is being opened. If the engine stops then, a second try would only stop it again. */
let isOpening = false;

/**
 * @param {string | undefined} fragment
 * @param {boolean} mayRun
 */
async function show(fragment, mayRun) {
  if (!fragment) {
    sizeToScreen();
    return restart();
  }
  await restore(readLink(fragment));
  // The link's view was chosen for a window of another size.
  fit();
  if (RUNS_AT_ONCE && mayRun && !reducedMotion.matches) tell("run");
}

/** @param {object} cause A welcome, or a change of the link. */
export async function beginEmbedded(cause) {
  if (isOpening) return;
  isOpening = true;
  chooseTool("pan");
  const whole = byId("open-whole", HTMLAnchorElement);
  whole.href = addressOf(location.hash);
  whole.hidden = false;
  // After the engine has stopped, a run is not started again, as it may be what stopped it.
  const mayRun = !status || cause instanceof HashChangeEvent;
  await show(location.hash.slice(1) || HELD_BOARD?.textContent, mayRun).catch((error) => {
    if (!(error instanceof Refusal)) throw error;
    warn(`The board could not be opened: ${error.message}`);
    if (error instanceof Disconnection) throw error;
  });
  isOpening = false;
  element("stage").ariaBusy = "false";
}
