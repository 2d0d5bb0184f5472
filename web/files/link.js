// The form of a link: all that follows its `#`. A saved web page holds its board in the same form.

import { ask, Refusal } from "../lab.js";
import { currentSettings } from "./snapshot.js";
/** @import { Snapshot } from "./snapshot.js" */

/** Links of this version must open for good. */
const VERSION = 1;

/**
 * @param {number} [largest] The most bytes that the compressed cells may take.
 * @returns {Promise<string | null>} Null if the board is too large.
 */
export async function writeLink(largest = Infinity) {
  const settings = currentSettings();
  const { value, bytes: all } = await ask("snapshot", { automatic: false });
  const bytes = all.subarray(0, value.lengths?.[0]);
  if (value.too_large || bytes.length > largest) return null;
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  const board = base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return String(new URLSearchParams({ v: String(VERSION), ...settings, board })).replaceAll("%2C", ",");
}

/**
 * @param {string} fragment
 * @returns {Snapshot}
 */
export function readLink(fragment) {
  const { v, board, ...settings } = Object.fromEntries(new URLSearchParams(fragment));
  if (Number(v) > VERSION)
    throw new Refusal(`This link is from a newer gliderlab (link version ${Number(v)}). Update to open it.`);
  if (Number(v) !== VERSION || !/^[\w-]+$/.test(board ?? "") || board.length % 4 === 1)
    throw new Refusal("This link is damaged, or has been cut short.");
  const binary = atob(board.replaceAll("-", "+").replaceAll("_", "/"));
  // "Automatic" meant the sender's colours, and the link holds those.
  if (settings.theme === "auto") delete settings.theme;
  return { settings, board: new Blob([Uint8Array.from(binary, (letter) => letter.charCodeAt(0))]) };
}

/**
 * The fragment, if a text is a link that any gliderlab made, wherever that was. Mail may have broken it into lines.
 * @param {string} text
 */
export const fragmentOf = (text) =>
  /^\s*<?(?:(?:https?|file|content):[^#\n]*)?#(v=\d+&[^>]*)>?\s*$/.exec(text)?.[1].replace(/\s/g, "");

/**
 * This page's own address, with a board.
 * @param {string} fragment
 * @param {string} [embed] The value of `?embed`, for an iframe.
 */
export function addressOf(fragment, embed) {
  const address = new URL(location.href);
  if (embed === undefined) address.searchParams.delete("embed");
  else address.searchParams.set("embed", embed);
  address.hash = fragment;
  return address.href;
}
