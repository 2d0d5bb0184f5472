// The library of patterns: search, previews, open and stamp.

import { preview } from "../board/cells.js";
import { canvas, look } from "../board/view.js";
import { button, dialog, element, html, input } from "../dom.js";
import { ask } from "../lab.js";
import { openSource, stamp } from "./open.js";
/** @import { Window } from "../protocol.js" */

/**
 * @typedef {object} Entry
 * @property {string} key
 * @property {string} name
 * @property {string} category
 * @property {string} about
 * @property {string} facts
 * @property {boolean} hexagonal
 * @property {Window} window
 */

/** @type {{card: HTMLElement, category: string, words: string}[]} */
let cards = [];
/** The category to show, or "All". */
let chosen = "All";

/**
 * @param {Entry} entry
 * @param {Uint8Array} shades
 */
function makeCard({ key, name, about, facts, hexagonal, window }, shades) {
  const picture = html("canvas", { width: 192, height: 192, ariaHidden: "true" });
  preview(picture, { ...window, shades, hexagonal }, look.theme, 16);
  /** @type {(label: string, act: typeof openSource) => HTMLElement} */
  const action = (label, act) => {
    const onclick = async () => {
      dialog("library-dialog").close();
      canvas.focus();
      await act({ library: key });
    };
    return html("button", { ariaLabel: `${label} ${name}`, onclick }, label);
  };
  const open = action("Open", openSource);
  picture.onclick = () => open.click();
  const actions = html("div", { className: "row" }, open, action("Stamp", stamp));
  const text = [html("h4", {}, name), html("p", { className: "facts" }, facts), html("p", {}, about)];
  return html("li", {}, picture, html("div", {}, ...text, actions));
}

/** Built each time, so that previews have the colours of the board. */
async function fillLibrary() {
  const { value, bytes } = await ask("library");
  /** @type {Map<string, HTMLElement>} */
  const shelves = new Map();
  let offset = 0;
  cards = /** @type {Entry[]} */ (value).map((entry) => {
    const card = makeCard(entry, bytes.subarray(offset, (offset += entry.window.columns * entry.window.rows)));
    const shelf = shelves.get(entry.category) ?? html("ul");
    shelves.set(entry.category, shelf);
    shelf.append(card);
    const words = [entry.key, entry.name, entry.category, entry.about, entry.facts].join(" ").toLowerCase();
    return { card, category: entry.category, words };
  });
  const chips = ["All", ...shelves.keys()].map((name) => html("button", { onclick: () => search(name) }, name));
  element("categories").replaceChildren(...chips);
  const sections = [...shelves].map(([category, shelf]) => html("section", {}, html("h3", {}, category), shelf));
  element("shelves").replaceChildren(...sections, html("p", { id: "no-match", className: "hint", role: "status" }));
}

/** @param {string} category */
function search(category) {
  chosen = category;
  const words = input("library-search").value.toLowerCase().split(/\s+/);
  for (const entry of cards)
    entry.card.hidden = !["All", entry.category].includes(chosen) || !words.every((word) => entry.words.includes(word));
  for (const chip of element("categories").children) chip.ariaPressed = String(chip.textContent === chosen);
  element("shelves").scrollTop = 0;
  element("no-match").textContent = cards.every(({ card }) => card.hidden) ? "No pattern matches that." : "";
}

button("show-library").onclick = async () => {
  await fillLibrary();
  search(chosen);
  dialog("library-dialog").showModal();
  input("library-search").select();
};
input("library-search").oninput = () => search("All");
