// How this page was opened.

/** Whether it is the built page, which holds its own lab. Otherwise the program serves it, and has the lab. */
export const IS_STANDALONE = document.documentElement.hasAttribute("data-standalone");

const embedding = new URLSearchParams(location.search).get("embed");

/** Whether it shows only a board and a play bar, for an iframe. It then uses no storage at all. */
export const IS_EMBEDDED = embedding !== null;

export const RUNS_AT_ONCE = embedding === "run";

/** The element in which a saved web page holds its board, in the form of a link's fragment. */
export const HELD_BOARD = document.getElementById("held-board");

/** The built page as it came. This module is the first to load, so no script has changed it yet. */
export const ORIGINAL_PAGE = /** @type {HTMLElement} */ (document.documentElement.cloneNode(IS_STANDALONE));

document.body.classList.toggle("embedded", IS_EMBEDDED);
