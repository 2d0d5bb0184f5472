// Chooses what a tab starts with: the lab as it was left, the tab's autosave, a link, the board of a saved web
// page, or a new soup.

import { fit } from "../board/view.js";
import { restart, sizeToScreen } from "../controls/soup.js";
import { element } from "../dom.js";
import { ask, Disconnection, Refusal, status, tell } from "../lab.js";
import { HELD_BOARD, IS_STANDALONE } from "../mode.js";
import { notify, notifyError, warn } from "../notices.js";
import { recall, remember } from "../tab-storage.js";
import { forgetLab, leaveAutosave, reopen, startSaving, stopSaving } from "./autosaver.js";
import { autosaves, isUsersOwn, latestOf } from "./autosaves.js";
import { claimedKeys } from "./claims.js";
import { readLink } from "./link.js";
import { restore, restoreSettings } from "./snapshot.js";
/** @import { Status, Welcome } from "../protocol.js" */
/** @import { Autosave } from "./autosaves.js" */

const ENGINE_RESTARTED =
  "gliderlab’s engine stopped, perhaps for lack of memory, and has been started again. Undo begins here.";

/** The last lab that was given this tab's board. One that lost its page sooner holds nothing. */
let readyWorld = recall("ready-world");

/** Whether a lab is being given its board. */
let isBeginning = false;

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
    if (error instanceof Disconnection || !(error instanceof Refusal)) throw error;
    return error.message;
  }
}

const dropLink = () => history.replaceState(null, "", location.href.split("#")[0]);

/**
 * Opens the link in the address bar, and takes it out, so that a reload keeps the work done since.
 * @returns {Promise<string | null>} What was wrong with it.
 */
async function followLink() {
  const refusal = await refusalOf(() => restore(readLink(location.hash.slice(1))));
  dropLink();
  return refusal && `The link could not be opened: ${refusal}`;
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

/**
 * Gives a board to a tab that has none.
 * @param {Welcome["start"]} start
 * @returns {Promise<string | null>} What went wrong.
 */
async function openFirstBoard(start) {
  const held = HELD_BOARD?.textContent;
  if (held) return refusalOf(() => restore({ ...readLink(held), handmade: false }));
  if (start === "given") {
    fit();
    return null;
  }
  const refusal = await refusalOf(restart);
  await offerLastBoard();
  return refusal;
}

/**
 * @param {Welcome["start"]} start
 * @param {Awaited<ReturnType<typeof stopSaving>>} leftOff
 * @returns {Promise<(string | null)[]>} What the user must be told.
 */
async function fillNewLab(start, { last, isBehind }) {
  const problems = [];
  if (last) problems.push(await bringBack(last, isBehind));
  else if (isBehind) problems.push("The board that this tab had was not kept.");
  const linked = location.hash.length > 1;
  const linkProblem = linked ? await followLink() : null;
  if (!last && (!linked || linkProblem)) problems.push(await openFirstBoard(start));
  return [...problems, linkProblem];
}

/** The last lab stopped while it was being given its board, and the same board would stop this one too. */
function giveUpBoard() {
  leaveAutosave();
  dropLink();
  return "The board could not be opened, as gliderlab’s engine stopped. Any that was kept is left under Open.";
}

/** @param {Welcome} welcome */
export async function beginSession({ start, world }) {
  const before = status;
  const resumed = start === "resumed" && world === readyWorld;
  const wasInterrupted = isBeginning;
  isBeginning = true;
  element("stage").ariaBusy = "true";
  if (!before) sizeToScreen();
  const { last, isBehind } = await stopSaving();
  // Any request is answered after a frame, so this waits for the status.
  await ask("pause");

  // After a reload, these are later than the autosave's.
  const settings = before ? undefined : JSON.parse(recall("settings") ?? "null");
  const problems = [];
  if (resumed) {
    if (settings) restoreSettings(settings);
    if (location.hash.length > 1) problems.push(await followLink());
  } else {
    forgetLab();
    const leftOff = { last: last && { ...last, settings: settings ?? last.settings }, isBehind };
    problems.push(...(IS_STANDALONE && wasInterrupted ? [giveUpBoard()] : await fillNewLab(start, leftOff)));
  }

  const problem = problems.filter(Boolean).join(" ");
  if (problem) notifyError(problem);
  // A Worker's run is not resumed, as it may be what stopped it.
  if (before && IS_STANDALONE) warn(ENGINE_RESTARTED);
  else if (!problem && before) resumeRun(before);
  readyWorld = world;
  remember("ready-world", world);
  await startSaving(world, resumed);
  isBeginning = false;
  element("stage").ariaBusy = "false";
}

/** @param {Status} before As it was when the connection was lost. */
function resumeRun({ tasks, running, touring }) {
  if (tasks.some(({ kind }) => kind === "advance"))
    notify("The connection was lost in the middle of a jump, so the jump has stopped here.");
  else if (running && !touring) tell("run");
}

export async function followNewLink() {
  const problem = element("stage").ariaBusy === "false" && location.hash.length > 1 && (await followLink());
  if (problem) notifyError(problem);
}
