// What the page starts with in another page's iframe: the board of its link, or else the one that it holds.
// Nothing here saves, or reads what was saved.

import { chooseTool } from "../board/tools.js";
import { fit } from "../board/view.js";
import { restart, sizeToScreen } from "../controls/soup.js";
import { byId, element, reducedMotion } from "../dom.js";
import { Refusal, tell } from "../lab.js";
import { HELD_BOARD, RUNS_AT_ONCE } from "../mode.js";
import { warn } from "../notices.js";
import { addressOf, readLink } from "./link.js";
import { restore } from "./snapshot.js";

/** Whether the board is being opened. If the engine stops then, a second try would only stop it again. */
let isOpening = false;

/** @param {string | undefined} fragment */
async function show(fragment) {
  if (!fragment) {
    sizeToScreen();
    return restart();
  }
  await restore(readLink(fragment));
  // The link's view was chosen for a window of another size.
  fit();
  if (RUNS_AT_ONCE && !reducedMotion.matches) tell("run");
}

export async function beginEmbedded() {
  if (isOpening) return;
  isOpening = true;
  chooseTool("pan");
  const whole = byId("open-whole", HTMLAnchorElement);
  whole.href = addressOf(location.hash);
  whole.hidden = false;
  await show(location.hash.slice(1) || HELD_BOARD?.textContent).catch((error) => {
    if (!(error instanceof Refusal)) throw error;
    warn(`The board could not be opened: ${error.message}`);
    if (error.cancelled) throw error;
  });
  isOpening = false;
  element("stage").ariaBusy = "false";
}
