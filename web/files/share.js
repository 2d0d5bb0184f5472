// Links, embed code, and the command that makes a board again.

import { copyText, showText } from "../clipboard.js";
import { button, dialog, html } from "../dom.js";
import { ask, Refusal, status } from "../lab.js";
import { IS_STANDALONE } from "../mode.js";
import { notify } from "../notices.js";
import { randomKey } from "../numbers.js";
import { addressOf, writeLink } from "./link.js";
import { download, fileName, save, saveWebPage } from "./save.js";

/** Browsers take longer links, but mail and chat programs break them. */
const LARGEST_LINKED_BOARD = 24000;
/** Whether other people can reach this page's address. */
const IS_ON_SITE = IS_STANDALONE && location.protocol.startsWith("http");

async function makeLink() {
  const fragment = await writeLink(LARGEST_LINKED_BOARD);
  if (fragment) return addressOf(fragment);
  const act = () => (IS_STANDALONE ? saveWebPage() : save("mc"));
  notify("This pattern is too large for a link. Share it as a file.", { label: "Download", act });
  throw new Refusal("too large for a link", true);
}

async function copyLink() {
  dialog("share-dialog").close();
  const path = location.protocol === "file:" ? " It also shows where this page is on your disk." : "";
  const reach = IS_ON_SITE ? "" : ` On another computer, paste it into gliderlab’s Open.${path}`;
  if (await copyText(makeLink(), "A link to this board"))
    notify(`Link copied. It holds the cells, rule, generation, view and colours.${reach}`);
}

/**
 * Copies a line, and shows it with a word on how to use it.
 * @param {string} title
 * @param {Promise<{line: string, use: string}>} made
 */
async function copyAndShow(title, made) {
  const copied = await copyText(
    made.then(({ line }) => line),
    title,
  );
  const { line, use } = await made;
  showText(title, `${copied ? "Copied." : "The browser would not copy this line, so copy it from here."} ${use}`, line);
}

/** Where a link will not do, the iframe shows a saved web page. */
async function makeEmbedCode() {
  const embed = status?.running ? "run" : "paused";
  const title = status?.name ?? "A board in gliderlab";
  const fragment = IS_ON_SITE && (await writeLink(LARGEST_LINKED_BOARD));
  // A browser renames a download whose name is taken, and the code would then show an earlier board.
  const file = fragment ? "" : fileName(`${randomKey().slice(-6)}.html`);
  if (file) await saveWebPage(file);
  const src = fragment ? addressOf(fragment, embed) : `${encodeURIComponent(file)}?embed=${embed}`;
  const line = html("iframe", { src, title, width: "640", height: "420" }).outerHTML;
  const needs = file && ` Put ${file}, which has been downloaded, in the same folder.`;
  return { line, use: `Paste it into the HTML of your page.${needs}` };
}

async function makeCommand() {
  const { value, bytes } = await ask("command");
  if (value.file) download(bytes, value.file);
  const needs = value.file ? ` It starts from ${value.file}, which has been downloaded.` : "";
  return { line: value.line, use: `Run in a shell, it gives exactly these cells.${needs}` };
}

button("show-share").onclick = () => dialog("share-dialog").showModal();
button("copy-link").onclick = copyLink;
button("copy-embed").onclick = () => {
  dialog("share-dialog").close();
  return copyAndShow("The embed code for this board", makeEmbedCode());
};
button("copy-command").onclick = () => {
  dialog("save-dialog").close();
  return copyAndShow("The command for this board", makeCommand());
};
