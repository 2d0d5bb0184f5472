// The side panel. It shows one way of explaining the board at a time, and the tour can be open beside any of them.

import { all, button, element, say } from "../dom.js";

/** @type {Map<string, (open: boolean) => unknown>} */
const listeners = new Map();

/** Never the tour. @type {string | null} */
export let openPanel = null;
export let isTouring = false;

/**
 * @param {string} name
 * @param {(open: boolean) => unknown} listener Called when that panel opens or closes.
 */
export const onPanel = (name, listener) => listeners.set(name, listener);

/** The panel that the heading names, and that its button closes. */
const foremost = () => openPanel ?? (isTouring ? "tour" : null);

function layOut() {
  /** @param {string} [name] */
  const isOpen = (name) => (name === "tour" ? isTouring : name === openPanel);
  const name = foremost();
  element("panel").hidden = !name;
  document.body.dataset.open = name ?? "";
  document.body.toggleAttribute("data-touring", isTouring);
  for (const tab of all("[data-panel]")) {
    tab.ariaExpanded = String(isOpen(tab.dataset.panel));
    element(`${tab.dataset.panel}-panel`).hidden = !isOpen(tab.dataset.panel);
  }
  if (name) say("panel-title", element(`${name}-panel`).dataset.title);
}

/** @param {string | null} name */
function showPanel(name) {
  const before = openPanel;
  openPanel = name;
  layOut();
  if (before) listeners.get(before)?.(false);
  if (name) listeners.get(name)?.(true);
}

/** @param {string} name */
export function togglePanel(name) {
  if (name !== "tour") return showPanel(name === openPanel ? null : name);
  // The open panel first puts back what it changed, while the board that it changed is still there.
  showPanel(null);
  isTouring = !isTouring;
  layOut();
  listeners.get("tour")?.(isTouring);
}

/** @param {string} name */
export function closePanel(name) {
  all(`[data-panel=${name}]`)[0].focus();
  togglePanel(name);
}

layOut();
for (const tab of all("[data-panel]")) tab.onclick = () => togglePanel(tab.dataset.panel ?? "");
button("close-panel").onclick = () => closePanel(foremost() ?? "");
