// Copying text, and showing it.

import { byId, dialog, say } from "./dom.js";

/**
 * @param {string} title
 * @param {string} hint
 * @param {string} text
 */
export function showText(title, hint, text) {
  say("text-title", title);
  say("text-hint", hint);
  const area = byId("text-shown", HTMLTextAreaElement);
  area.value = text;
  dialog("text-dialog").showModal();
  area.select();
}

/**
 * Puts text on the clipboard, or shows it for copying by hand where the browser forbids that.
 * @param {Promise<string>} text Still on its way, as Safari only allows a copy that starts during the click.
 * @param {string} title
 * @returns {Promise<boolean>} Whether it is on the clipboard.
 */
export async function copyText(text, title) {
  try {
    await navigator.clipboard.write([
      new ClipboardItem({ "text/plain": text.then((ready) => new Blob([ready], { type: "text/plain" })) }),
    ]);
    return true;
  } catch {
    showText(title, "The browser would not copy this. You can copy it from here.", await text);
    return false;
  }
}
