// The list of autosaves in the Open dialog, where each can be opened, named or deleted.

import { preview } from "../board/cells.js";
import { look } from "../board/view.js";
import { button, element, html, say } from "../dom.js";
import { counted } from "../numbers.js";
import { ownKey, reopen, saveSoon } from "./autosaver.js";
import { autosaves, deleteAutosave, isUsersOwn, latestOf, putAutosave, renameAutosave } from "./autosaves.js";
import { claimedKeys } from "./claims.js";
import { fromDialog } from "./open.js";
/** @import { Autosave } from "./autosaves.js" */

const LONGEST_NAME = 80;
const NO_THUMBNAIL = { columns: 0, rows: 0, shades: new Uint8Array(), hexagonal: false };

/** @type {Row[]} */
let rows = [];

/** @param {() => Promise<unknown>} change Its failure is shown in the dialog. */
async function attempt(change) {
  say("open-error", null);
  await change().catch((error) => say("open-error", `The browser’s storage refused that. ${error?.message}`));
  const spare = rows.filter((row) => row.isSpare()).length;
  button("delete-unedited").disabled = spare === 0;
  say("delete-unedited", `Delete ${counted(spare, "unedited board")}`);
}

/** A deleted row stays where it is, so that it can be brought back, and a second click deletes no other. */
class Row {
  deleted = false;

  /**
   * @param {Autosave} autosave
   * @param {string | null} place The tab that is using it.
   */
  constructor(autosave, place) {
    this.autosave = autosave;
    this.inUse = place !== null;
    const picture = html("canvas", { width: 112, height: 112, ariaHidden: "true", onclick: () => this.open.click() });
    preview(picture, autosave.thumbnail ?? NO_THUMBNAIL, look.theme, 4);
    const when = new Date(autosave.time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
    const facts = html("p", { className: "hint" }, `${place ?? when} · ${autosave.facts}`);
    this.field = html("input", { type: "text", maxLength: LONGEST_NAME, ariaLabel: "Name of the board" });
    this.field.onchange = () => attempt(() => this.rename(this.field.value.trim() || undefined));
    this.open = html(
      "button",
      { onclick: () => fromDialog(async () => reopen(await latestOf(this.autosave))) },
      "Open",
    );
    this.remove = html("button", { disabled: this.inUse, onclick: () => attempt(() => this.toggleDeleted()) });
    const actions = html("div", { className: "row" }, this.open, this.remove);
    this.item = html("li", {}, picture, this.field, actions, facts);
    this.field.value = this.name;
    this.show();
  }

  get name() {
    return this.autosave.name ?? this.autosave.title;
  }

  isSpare = () => !this.inUse && !this.deleted && !isUsersOwn(this.autosave);

  show() {
    this.item.classList.toggle("deleted", this.deleted);
    this.field.disabled = this.deleted;
    this.field.placeholder = this.autosave.title;
    this.open.disabled = this.deleted;
    this.open.ariaLabel = `Open ${this.name}`;
    this.remove.textContent = this.deleted ? "Undo" : "Delete";
    this.remove.ariaLabel = `${this.deleted ? "Undo deleting" : "Delete"} ${this.name}`;
  }

  /** @param {string | undefined} name */
  async rename(name) {
    this.autosave.name = name;
    await renameAutosave(this.autosave.world, name);
    this.show();
  }

  async toggleDeleted(onlyIfSpare = false) {
    if ((await claimedKeys()).has(this.autosave.world))
      return say("open-error", `“${this.name}” has been opened in another tab, and so is left alone.`);
    this.autosave = await latestOf(this.autosave);
    if (onlyIfSpare && !this.isSpare()) return;
    await (this.deleted ? putAutosave(this.autosave) : deleteAutosave(this.autosave.world));
    this.deleted = !this.deleted;
    this.show();
    // There may be room now for a board that did not fit.
    saveSoon();
  }
}

async function listBoards() {
  const [all, claimed] = await Promise.all([autosaves(), claimedKeys()]);
  /** @param {string} key */
  const placeOf = (key) => (key === ownKey() ? "This tab’s" : claimed.has(key) ? "Another tab’s" : null);
  rows = all.map((autosave) => new Row(autosave, placeOf(autosave.world)));
  element("recent").hidden = rows.length === 0;
  element("recent-list").replaceChildren(...rows.map(({ item }) => item));
}

button("show-open").addEventListener("click", () => {
  element("recent").hidden = true;
  attempt(listBoards);
});
button("delete-unedited").onclick = () => {
  const spare = rows.filter((row) => row.isSpare());
  // The button is about to be disabled, and in Firefox would then swallow every key.
  spare[0]?.remove.focus({ preventScroll: true });
  return attempt(() => Promise.all(spare.map((row) => row.toggleDeleted(true))));
};
