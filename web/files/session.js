// Saves the board as it changes, and chooses what a tab starts with.

import { fit, onLookChange } from "../board/view.js";
import { restart, sizeToScreen } from "../controls/soup.js";
import { button, dialog, element, html } from "../dom.js";
import { ask, onWelcome, Refusal, status, tell, watch } from "../lab.js";
import { notifyError, notify } from "../notices.js";
import { counted, grouped } from "../numbers.js";
import { autosaves, deleteAutosave, pruneAutosaves, putAutosave } from "./autosaves.js";
import { readLink } from "./share.js";
import { currentSettings, restore, restoreSettings } from "./snapshot.js";
/** @import { Welcome } from "../protocol.js" */
/** @import { Autosave } from "./autosaves.js" */

/** The key of the autosave that holds this tab's work. It becomes the lab's name once the lab has been set up. */
let world = sessionStorage.getItem("saved-world");
let ready = false;
let firstVisit = true;
/** @type {{revision: number, board: Uint8Array, title: string, worked: boolean} | undefined} */
let saved;
/** @type {number | undefined} */
let timer;
let lastCost = 0;
let warned = false;

async function save() {
  if (!ready || !world || !status || status.touring) return;
  const started = performance.now();
  const { revision, name, rule, generation, population } = status;
  if (saved?.revision !== revision) {
    const { value, bytes } = await ask("snapshot", { automatic: true });
    if (value.too_large) throw new Refusal("it is too large");
    const title = `${name ?? rule.name ?? rule.text}, generation ${grouped(generation)}, ${counted(population, "cell")}`;
    saved = { revision, board: bytes.slice(0, value.lengths[0]), title, worked: value.handmade };
    lastCost = performance.now() - started;
  }
  const { board, title, worked } = saved;
  await putAutosave({ world, settings: currentSettings(), board, title, worked });
}

async function saveOrWarn() {
  const revision = status?.revision;
  await save().catch((error) => {
    if (warned || error?.cancelled) return;
    warned = true;
    const cause = error?.name === "QuotaExceededError" ? "the browser’s storage is full" : error?.message;
    notifyError(`This board cannot be saved automatically (${cause}). Use Save to keep it.`);
  });
  timer = undefined;
  if (status?.revision !== revision) saveSoon();
}

/** Saves soon, but never so often that a large board is slowed by it. */
function saveSoon() {
  timer ??= setTimeout(saveOrWarn, status?.running ? Math.max(1000, 20 * lastCost) : 150);
}

/**
 * Opens the link in the address bar, and takes it out, so that a reload keeps the work done since.
 * @returns {Promise<boolean | string>} Whether there was one, or else what was wrong with it.
 */
async function followLink() {
  const fragment = location.hash.slice(1);
  if (!fragment) return false;
  history.replaceState(null, "", location.pathname);
  try {
    await restore(readLink(fragment));
    return true;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return `The link could not be opened. ${error.message}`;
  }
}

/** @param {Welcome} welcome */
async function begin({ start, world: given }) {
  const wasJumping = status?.tasks.some(({ kind }) => kind === "advance");
  const reconnecting = !firstVisit;
  const wasRunning = status?.running;
  const settings = firstVisit ? JSON.parse(sessionStorage.getItem("settings") ?? "null") : currentSettings();
  ready = false;
  saved = undefined;
  element("stage").ariaBusy = "true";
  if (firstVisit) sizeToScreen();
  const kept = await autosaves();
  const own = kept.find((autosave) => autosave.world === world);
  const resumed = start === "resumed" && given === world;
  // Any request is answered after a frame, so this waits for the status.
  await ask("pause");
  if (own && !resumed)
    await restore(own).catch((error) =>
      error.cancelled ? Promise.reject(error) : notifyError(`The autosave could not be opened: ${error.message}`),
    );
  if ((resumed || own) && settings) restoreSettings(settings);
  const linked = await followLink();
  if (linked !== true && !resumed && !own) {
    if (start === "given") fit();
    else await restart();
    const earlier = kept.find(({ worked }) => worked);
    if (earlier && start !== "given")
      notify(`Your last board is kept: ${earlier.title}.`, { label: "Open it", act: () => restore(earlier) });
  }
  if (typeof linked === "string") notifyError(linked);
  if (wasJumping) notify("The connection was lost in the middle of a jump, so the jump has stopped here.");
  else if (wasRunning) tell("run");

  const before = world;
  world = given;
  ready = true;
  firstVisit = false;
  await save().catch(() => saveSoon());
  sessionStorage.setItem("saved-world", given);
  element("stage").ariaBusy = "false";
  // A duplicated tab inherits a key that its twin still uses, so only a page that was not reloaded may delete one.
  if (reconnecting && before && before !== given) await deleteAutosave(before).catch(() => {});
  await pruneAutosaves().catch(() => {});
}

/** @param {Autosave} autosave */
function recentRow(autosave) {
  const when = new Date(autosave.time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  const onclick = () => {
    dialog("open-dialog").close();
    return restore(autosave);
  };
  return html("li", {}, html("button", { onclick }, html("b", {}, when), ` ${autosave.title}`));
}

onWelcome(begin);
watch(({ revision, touring }) => [revision, touring], saveSoon);
onLookChange(saveSoon);
addEventListener("input", saveSoon);
addEventListener("pagehide", () => {
  if (ready && !status?.touring) sessionStorage.setItem("settings", JSON.stringify(currentSettings()));
});
addEventListener("hashchange", async () => {
  const linked = ready && (await followLink());
  if (typeof linked === "string") notifyError(linked);
});
button("show-open").addEventListener("click", async () => {
  const others = (await autosaves()).filter((autosave) => autosave.worked && autosave.world !== world);
  element("recent").hidden = others.length === 0;
  element("recent-list").replaceChildren(...others.map(recentRow));
});
