// Saves this tab's board as it changes.
//
// The lab gives a board a new lineage when another takes its place, and each lineage has an autosave of its own. So
// opening a pattern never overwrites a drawing. Only a soup or library pattern that was merely run makes way for the
// tab's next board.

import { onLookChange } from "../board/view.js";
import { settingsBeforeTour } from "../explain/tour.js";
import { beforeRequest, onFrame, Refusal, status, watch } from "../lab.js";
import { IS_STANDALONE } from "../mode.js";
import { randomKey } from "../numbers.js";
import { recall, remember } from "../tab-storage.js";
import { AUTOSAVE_VERSION, deleteAutosave, findAutosave, isUsersOwn, putAutosave, storage } from "./autosaves.js";
import { copyBoard, fullerOf, lastCostMs } from "./board-copy.js";
import { claim } from "./claims.js";
import { showKept } from "./kept-sign.js";
import { currentSettings, restore } from "./snapshot.js";
/** @import { Autosave } from "./autosaves.js" */
/** @import { Copy } from "./board-copy.js" */

/**
 * @typedef {{key: string, lineage: number, release: (() => void) | null}} Slot
 *   The autosave that a lineage is written to, and the claim on it.
 */

const SOON_MS = 150;
const WHILE_RUNNING_MS = 1000;
/** The requests after which the latest edits can no longer be copied. */
const LEAVING = ["open", "soup", "restore", "blank", "to_start"];

/** The name of the lab that is being saved. */
let lab = "";
/** @type {Slot | undefined} */
let slot;
/** The slot of a board that has yet to be written. @type {Slot | undefined} */
let nextSlot;
/** The latest copy. It brings the board back after a restart of the lab, even without storage. @type {Copy | undefined} */
let copied;
/** The latest copy that is in storage. @type {Copy | undefined} */
let stored;
/** A copy that was asked for as its board was left, and has yet to be written. @type {Promise<Copy | null> | null} */
let outgoing = null;
/** Why the last save failed. @type {string | null} */
let trouble = null;
/** Whether that was because the board could not be copied. A run then leaves its copy ever further behind. */
let cannotCopy = false;
let active = false;
/** When the next save is to begin. */
let dueAt = Infinity;
/** @type {number | undefined} */
let timer;
let saving = Promise.resolve();
/** What the tab had when it last had a lab. @type {{last?: Autosave, isBehind: boolean}} */
let leftOff = { isBehind: recall("behind") === "true" };

/** The key of this tab's autosave, which outlasts a reload. */
export const ownKey = () => slot?.key ?? recall("saved-world");

export const ownSettings = () => settingsBeforeTour() ?? currentSettings();

/** @param {Copy | undefined} copy A run is always a little ahead of its copy, but it can be run again. */
const isCurrent = (copy) =>
  !!copy &&
  (copy.revision === status?.own_revision || (!!status?.running && !cannotCopy && copy.edition === status.edition));

function showState() {
  if (!active) return;
  const current = isCurrent(stored);
  const later = stored?.isLater ? stored.generation : null;
  showKept({ trouble, current, later, startKept: stored?.startKept ?? true, touring: status?.touring ?? false });
}

/** @param {Slot | undefined} next */
function setNextSlot(next) {
  if (nextSlot?.key !== slot?.key) nextSlot?.release?.();
  nextSlot = next;
}

/**
 * @param {number} lineage
 * @returns {Promise<Slot>}
 */
async function slotFor(lineage) {
  const known = [slot, nextSlot].find((candidate) => candidate?.lineage === lineage);
  if (known) return known;
  const key = randomKey();
  const fresh = { key, lineage, release: await claim(key) };
  setNextSlot(fresh);
  return fresh;
}

/** @param {Slot} next It has just been written. */
async function moveTo(next) {
  const last = slot;
  slot = next;
  if (next === nextSlot) nextSlot = undefined;
  remember("saved-world", next.key);
  if (!last || last.key === next.key) return;
  const autosave = await findAutosave(last.key);
  if (autosave && !isUsersOwn(autosave)) await deleteAutosave(last.key);
  last.release?.();
}

/** @param {Copy} copy */
async function write(copy) {
  copied = copy;
  const { content, lineage, edition, generation, startKept } = copy;
  const target = await slotFor(lineage);
  const source = { lab, lineage, edition, generation, startKept };
  await putAutosave({ ...content, source, world: target.key, time: Date.now(), settings: ownSettings() });
  if (target !== slot) await moveTo(target);
  stored = copy;
}

async function writeOutgoing() {
  const copy = await outgoing;
  // The sign is about the present board, whose own write will meet the same trouble.
  if (copy) await write(fullerOf(copy, copied)).catch(() => {});
  outgoing = null;
}

async function save() {
  if (outgoing) await writeOutgoing();
  await write(copied && copied.revision === status?.own_revision ? copied : fullerOf(await copyBoard(), copied));
}

/** @param {any} error */
function causeOf(error) {
  if (error instanceof Refusal) return error.message;
  return `the browser’s storage is ${error?.name === "QuotaExceededError" ? "full" : "blocked or broken"}`;
}

async function saveAndShow() {
  dueAt = Infinity;
  if (!active) return;
  try {
    await save();
    trouble = null;
    cannotCopy = false;
  } catch (error) {
    cannotCopy ||= error instanceof Refusal && !error.cancelled;
    if (error instanceof Refusal && error.cancelled) saveSoon();
    else trouble = causeOf(error);
  }
  showState();
}

/** One save waits for another. */
const saveNow = () => (saving = saving.then(saveAndShow));

/** Saves soon, but never so often that a large board is slowed by it. */
export function saveSoon() {
  const delay = status?.running ? Math.max(WHILE_RUNNING_MS, 20 * lastCostMs) : SOON_MS;
  if (performance.now() + delay >= dueAt) return;
  dueAt = performance.now() + delay;
  clearTimeout(timer);
  timer = setTimeout(saveNow, delay);
}

/**
 * Opens an autosave. Changes are then saved in its place, unless another tab has it or only a part of it was opened.
 * @param {Autosave} autosave
 * @param {boolean} handmade One that the user asks for is theirs from then on.
 */
export async function reopen({ version, world: key, files, lengths, settings }, handmade = true) {
  if (version > AUTOSAVE_VERSION) throw new Refusal("It is from a newer gliderlab. Update to open it.");
  const { value, notes } = await restore({ settings, board: files, lengths, handmade });
  if (status?.touring) return;
  saving = saving.then(async () => {
    if (outgoing) await writeOutgoing();
    const { lineage } = value;
    const isWhole = notes.length === 0;
    if (key === slot?.key) return isWhole ? setNextSlot({ ...slot, lineage }) : leaveAutosave();
    const release = isWhole && (await claim(key));
    if (release) setNextSlot({ key, lineage, release });
  });
}

/** Stops saving, as a lab is about to be set up. Gives the board as it was last saved, and whether it had changed since. */
export async function stopSaving() {
  if (active) leftOff = { isBehind: !isCurrent(copied) };
  active = false;
  const settings = ownSettings();
  await saving;
  const key = ownKey();
  if (copied) {
    const world = slot?.lineage === copied.lineage ? slot.key : randomKey();
    leftOff.last ??= { ...copied.content, world, time: 0, settings };
  } else if (key) {
    leftOff.last ??= await findAutosave(key).catch(() => undefined);
  }
  return leftOff;
}

/** The lab is a new one, so its revisions and lineages have nothing to do with the last one's. */
export function forgetLab() {
  copied = undefined;
  stored = undefined;
  outgoing = null;
  setNextSlot(undefined);
  if (slot) slot.lineage = NaN;
}

/** The autosave could not be opened, and so must be left exactly as it is. */
export function leaveAutosave() {
  slot?.release?.();
  slot = undefined;
}

/** @param {string} key The autosave that this tab had before a reload. Another tab may have made it its own since. */
async function takeBack(key) {
  const release = await claim(key);
  const content = await findAutosave(key).catch(() => undefined);
  if (!release || content?.source?.lab !== lab) return release?.();
  slot = { key, lineage: content.source.lineage, release };
  copied = { ...content.source, revision: NaN, content };
}

/**
 * @param {string} name The lab's.
 * @param {boolean} resumed Whether the lab is the one that this tab's autosave was written from.
 */
export async function startSaving(name, resumed) {
  lab = name;
  const key = ownKey();
  if (resumed && key && !slot) await takeBack(key);
  remember("behind", "false");
  active = true;
  await saveNow();
}

watch(({ own_revision, running }) => [own_revision, running], saveSoon);
beforeRequest((type) => {
  if (!active || !LEAVING.includes(type) || status?.touring || status?.edition === copied?.edition) return;
  // A second request for a copy would cancel the first.
  outgoing ??= copyBoard().catch(() => null);
  saveSoon();
});
storage.addEventListener("close", saveSoon);
onFrame(showState);
onLookChange(saveSoon);
addEventListener("input", saveSoon);
// A Worker's lab goes with its page, so the browser asks before work that is not kept is lost.
addEventListener("beforeunload", (event) => {
  const isWork = copied?.content.handmade || copied?.edition !== status?.edition;
  if (IS_STANDALONE && active && isWork && !isCurrent(stored)) event.preventDefault();
});
// A phone may close a tab that is out of sight, and slows its timers.
document.addEventListener("visibilitychange", () => document.hidden && saveNow());
addEventListener("pagehide", () => {
  if (!active) return;
  remember("settings", JSON.stringify(ownSettings()));
  remember("behind", String(!isCurrent(stored)));
});
