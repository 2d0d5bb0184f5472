// The side panel, which shows one way of explaining the board at a time.

import { all, button, element, say } from "../dom.js";

/** @type {Map<string, (open: boolean) => unknown>} */
const listeners = new Map();

/** @type {string | null} */
export let openPanel = null;

/**
 * @param {string} name
 * @param {(open: boolean) => unknown} listener Called when that panel opens or closes.
 */
export const onPanel = (name, listener) => listeners.set(name, listener);

/** @param {string | null} name */
export function showPanel(name) {
  const before = openPanel;
  if (name === before) return;
  openPanel = name;
  element("panel").hidden = !name;
  document.body.dataset.open = name ?? "";
  for (const section of all("#panel > section")) section.hidden = section.id !== `${name}-panel`;
  for (const tab of all("[data-panel]")) tab.ariaExpanded = String(tab.dataset.panel === name);
  if (before) listeners.get(before)?.(false);
  if (!name) return;
  say("panel-title", element(`${name}-panel`).dataset.title);
  listeners.get(name)?.(true);
}

/** @param {string | null} name */
export const togglePanel = (name) => showPanel(name === openPanel ? null : name);

for (const tab of all("[data-panel]")) {
  tab.ariaExpanded = "false";
  tab.onclick = () => togglePanel(tab.dataset.panel ?? null);
}
button("close-panel").onclick = () => {
  element("panel-tabs").querySelector("button[aria-expanded=true]")?.closest("button")?.focus();
  showPanel(null);
};
