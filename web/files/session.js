// Chooses what a tab starts with: the lab as it was left, the tab's autosave, a link, or a new soup.

import { fit } from "../board/view.js";
import { restart, sizeToScreen } from "../controls/soup.js";
import { element } from "../dom.js";
import { ask, onWelcome, Refusal, status, tell } from "../lab.js";
import { notify, notifyError } from "../notices.js";
import { recall, remember } from "../tab-storage.js";
import { forgetLab, leaveAutosave, reopen, startSaving, stopSaving } from "./autosaver.js";
import { autosaves, isUsersOwn, latestOf } from "./autosaves.js";
import { claimedKeys } from "./claims.js";
import { readLink } from "./share.js";
import { restore, restoreSettings } from "./snapshot.js";
/** @import { Welcome } from "../protocol.js" */
/** @import { Autosave } from "./autosaves.js" */

/** The last lab that was given this tab's board. One that lost its page sooner holds nothing. */
let readyWorld = recall("ready-world");

/** @param {Autosave} autosave */
const titleOf = ({ name, title, facts }) => `${name ?? title}, ${facts}`;

/**
 * @param {() => Promise<unknown>} open
 * @returns {Promise<string | null>} Why it was refused, if it was.
 */
async function refusalOf(open) {
  try {
    await open();
    return null;
  } catch (error) {
    if (error instanceof Refusal && !error.cancelled) return error.message;
    throw error;
  }
}

/**
 * Opens the link in the address bar, and takes it out, so that a reload keeps the work done since.
 * @returns {Promise<string | null>} What was wrong with it.
 */
async function followLink() {
  const refusal = await refusalOf(() => restore(readLink(location.hash.slice(1))));
  history.replaceState(null, "", location.href.split("#")[0]);
  return refusal && `The link could not be opened. ${refusal}`;
}

/**
 * Gives a new lab the board that the tab had.
 * @param {Autosave} last
 * @param {boolean} isBehind
 * @returns {Promise<string | null>} What the user must be told.
 */
async function bringBack(last, isBehind) {
  const refusal = await refusalOf(() => reopen(last, last.handmade));
  if (refusal) {
    leaveAutosave();
    return `Your board could not be opened, and is left under Open: ${refusal}`;
  }
  return isBehind ? `The board was not kept as you left it. This is the last that was: ${titleOf(last)}.` : null;
}

async function offerLastBoard() {
  const claimed = await claimedKeys();
  const last = (await autosaves()).find((autosave) => isUsersOwn(autosave) && !claimed.has(autosave.world));
  if (!last) return;
  const act = async () => reopen(await latestOf(last));
  notify(`Your last board is kept: ${titleOf(last)}.`, { label: "Open it", act });
}

/** @param {Welcome} welcome */
async function begin({ start, world }) {
  const before = status;
  const resumed = start === "resumed" && world === readyWorld;
  element("stage").ariaBusy = "true";
  if (!before) sizeToScreen();
  const { last, isBehind } = await stopSaving();
  // Any request is answered after a frame, so this waits for the status.
  await ask("pause");

  // After a reload, these are later than the autosave's.
  const settings = before ? undefined : JSON.parse(recall("settings") ?? "null");
  const problems = [];
  if (!resumed) forgetLab();
  if (resumed && settings) restoreSettings(settings);
  if (!resumed && last) problems.push(await bringBack({ ...last, settings: settings ?? last.settings }, isBehind));
  if (!resumed && !last && isBehind) problems.push("The board that this tab had was not kept.");
  const linked = location.hash.length > 1;
  const linkProblem = linked ? await followLink() : null;
  if (!resumed && !last && (!linked || linkProblem)) {
    if (start === "given") fit();
    else {
      problems.push(await refusalOf(restart));
      await offerLastBoard();
    }
  }

  const problem = [...problems, linkProblem].filter(Boolean).join(" ");
  if (problem) notifyError(problem);
  else if (before?.tasks.some(({ kind }) => kind === "advance"))
    notify("The connection was lost in the middle of a jump, so the jump has stopped here.");
  else if (before?.running && !before.touring) tell("run");
  readyWorld = world;
  remember("ready-world", world);
  await startSaving(world, resumed);
  element("stage").ariaBusy = "false";
}

onWelcome(begin);
addEventListener("hashchange", async () => {
  const problem = element("stage").ariaBusy === "false" && location.hash.length > 1 && (await followLink());
  if (problem) notifyError(problem);
});
