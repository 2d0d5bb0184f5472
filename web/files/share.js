// Links that hold a whole board, and the command that makes it again.

import { copyText, showText } from "../clipboard.js";
import { button, dialog } from "../dom.js";
import { ask, Refusal } from "../lab.js";
import { notify } from "../notices.js";
import { download, save } from "./save.js";
import { currentSettings } from "./snapshot.js";
/** @import { Snapshot } from "./snapshot.js" */

/** Links of this version must open for good. */
const VERSION = 1;
/** Browsers take longer links, but mail and chat programs break them. */
const LARGEST_LINKED_BOARD = 24000;

async function makeLink() {
  const settings = currentSettings();
  const { value, bytes: all } = await ask("snapshot", { automatic: false });
  const bytes = all.subarray(0, value.lengths?.[0]);
  if (value.too_large || bytes.length > LARGEST_LINKED_BOARD) {
    notify("This pattern is too large for a link. Share it as a file.", { label: "Download", act: () => save("mc") });
    throw new Refusal("too large for a link", true);
  }
  const base64 = btoa(String.fromCharCode(...bytes));
  const board = base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  const fields = new URLSearchParams({ v: String(VERSION), ...settings, board });
  return `${location.href.split("#")[0]}#${String(fields).replaceAll("%2C", ",")}`;
}

/**
 * @param {string} fragment What follows the `#` of a link.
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

async function copyCommand() {
  dialog("save-dialog").close();
  const reply = ask("command");
  const title = "The command for this board";
  const line = reply.then(({ value }) => value.line);
  const copied = await copyText(line, title);
  const { value, bytes } = await reply;
  if (value.file) download(bytes, value.file);
  const needs = value.file ? ` It starts from ${value.file}, which has been downloaded.` : "";
  const outcome = copied ? "Copied." : "The browser would not copy this line, so copy it from here.";
  showText(title, `${outcome} Run in a shell, it gives exactly these cells.${needs}`, value.line);
}

button("copy-link").onclick = async () => {
  if (await copyText(makeLink(), "A link to this board"))
    notify("Link copied. It holds the cells, rule, generation, view and colours.");
};
button("copy-command").onclick = copyCommand;
