// What a tab remembers across a reload. A browser may block or have filled its storage, and the page then does without.

import { HELD_BOARD, IS_EMBEDDED } from "./mode.js";

/** A tab may go from one saved web page to another, and each must open with its own board. */
const PREFIX = HELD_BOARD?.dataset.key ?? "";

/** @param {string} key */
export function recall(key) {
  try {
    return IS_EMBEDDED ? null : sessionStorage.getItem(PREFIX + key);
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {string} value
 */
export function remember(key, value) {
  try {
    if (!IS_EMBEDDED) sessionStorage.setItem(PREFIX + key, value);
  } catch {
    // Only a reload would miss it.
  }
}
