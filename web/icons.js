// Line icons on a 24 by 24 grid.

import { all, svg } from "./dom.js";

/** @type {Record<string, string>} */
const PATHS = {
  play: "M8 5.5v13l10.5-6.5z",
  pause: "M7.5 6h2.5v12H7.5zM14 6h2.5v12H14z",
  step: "M7 6.5v11l8-5.5zM18 6v12",
  back: "M17 6.5v11L9 12zM6 6v12",
  start: "M4 6v12M13 7.5v9L7 12zM20.5 7.5v9l-6-4.5z",
  draw: "M4 20l1-4.5L16.5 4 20 7.5 8.5 19zM14 6.5l3.5 3.5",
  erase: "M9 20l-5.5-5.5L14 4l7 7-9 9zM8.5 9.5l7 7M12 20h8",
  select: "M4 8V4h4M16 4h4v4M20 16v4h-4M8 20H4v-4M11 4h2M11 20h2M4 11v2M20 11v2",
  pan: "M12 3v18M3 12h18M9.5 5.5L12 3l2.5 2.5M9.5 18.5L12 21l2.5-2.5M5.5 9.5L3 12l2.5 2.5M18.5 9.5L21 12l-2.5 2.5",
  undo: "M8 5L4 9l4 4M4 9h11a5 5 0 010 10h-5",
  redo: "M16 5l4 4-4 4M20 9H9a5 5 0 000 10h5",
  bin: "M4.5 7h15M9.5 7V4h5v3M6.5 7l1 13h9l1-13M10.5 11v5M13.5 11v5",
  plus: "M12 6v12M6 12h12",
  minus: "M6 12h12",
  close: "M6.5 6.5l11 11M17.5 6.5l-11 11",
  fit: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5M10 10h4v4h-4z",
  follow: "M12 6a6 6 0 100 12 6 6 0 000-12M12 2.5V8M12 16v5.5M2.5 12H8M16 12h5.5",
  "turn-left": "M4 4v5h5M4.5 9a8 8 0 11.3 6.5",
  "turn-right": "M20 4v5h-5M19.5 9a8 8 0 10-.3 6.5",
  "flip-x": "M12 3v18M8.5 7v10H3zM15.5 7v10H21z",
  "flip-y": "M3 12h18M7 8.5h10V3zM7 15.5h10V21z",
  copy: "M9 9h11v11H9zM5.5 15H4V4h11v1.5",
  cut: "M7 15a2.5 2.5 0 100 5 2.5 2.5 0 000-5M17 15a2.5 2.5 0 100 5 2.5 2.5 0 000-5M8.5 15.5L17 4M15.5 15.5L7 4",
  crop: "M7 3v14h14M3 7h14v14",
  dice: "M7 4h10a3 3 0 013 3v10a3 3 0 01-3 3H7a3 3 0 01-3-3V7a3 3 0 013-3M8.5 8.5h.1M15.5 8.5h.1M12 12h.1M8.5 15.5h.1M15.5 15.5h.1",
  library: "M4 4h4v16H4zM8 7h4v13H8zM13 7.5l3.7-1L20.5 19l-3.7 1z",
  open: "M3 19V5h6l2 2.5h8V11M3 19l3-8h15.5l-3 8z",
  save: "M12 4v11M7.5 10.5L12 15l4.5-4.5M4.5 16v4h15v-4",
  link: "M10 14l4-4M11 6.5l1.5-1.5a4.5 4.5 0 016.5 6.5L17.5 13M13 17.5L11.5 19A4.5 4.5 0 015 12.5L6.5 11",
  help: "M12 3a9 9 0 100 18 9 9 0 000-18M9.5 9.5a2.5 2.5 0 114 2c-1 .7-1.5 1.1-1.5 2.2M12 16.8v.1",
  why: "M10.5 4a6.5 6.5 0 100 13 6.5 6.5 0 000-13M15.5 15.5L20 20M9 9h3v3H9z",
  find: "M10.5 4a6.5 6.5 0 100 13 6.5 6.5 0 000-13M15.5 15.5L20 20",
  tag: "M4 4h7.5l9 9-7.5 7.5-9-9zM8.3 8.3h.1",
  graph: "M4 4v16h16M7.5 15l3.5-5.5 3.5 3.5L19.5 6",
  cube: "M12 3l8 4.5v9L12 21l-8-4.5v-9zM4 7.5l8 4.5 8-4.5M12 12v9",
  tiles: "M4 4h6.5v6.5H4zM13.5 4H20v6.5h-6.5zM4 13.5h6.5V20H4zM13.5 13.5H20V20h-6.5z",
  tick: "M5 12.5l4.5 4.5L19 7.5",
  waiting: "M6 12h.1M12 12h.1M18 12h.1",
  warning: "M12 4l9 16H3zM12 10v4.5M12 17.3v.1",
  flag: "M6 21V4M6 4.5h12.5L16 9l2.5 4.5H6",
};

/**
 * Puts an icon at the front of a button, in place of any that it has.
 * @param {HTMLElement} button
 * @param {string} name
 */
export function setIcon(button, name) {
  button.querySelector("svg")?.remove();
  button.prepend(
    svg("svg", { viewBox: "0 0 24 24", class: "glyph", "aria-hidden": "true" }, svg("path", { d: PATHS[name] })),
  );
}

/**
 * Names a button for screen readers, and for the pointer together with its key.
 * @param {HTMLElement} button
 * @param {string} name
 */
export function setName(button, name) {
  button.ariaLabel = name;
  button.title = button.dataset.key ? `${name} (${button.dataset.key})` : name;
}

// The buttons of index.html get the icons and tooltips that their attributes ask for.
for (const button of all("[data-icon]")) setIcon(button, button.dataset.icon ?? "");
for (const button of all("button[aria-label]")) setName(button, button.ariaLabel ?? "");
