// Patterns in, by paste, drop or file.

import { floating, paste } from "../board/selection.js";
import { pointed } from "../board/tools.js";
import { canvas, fit } from "../board/view.js";
import { button, byId, dialog, input, say, takesText } from "../dom.js";
import { ask, Refusal } from "../lab.js";
import { notify } from "../notices.js";
/** @import { Cell } from "../board/area.js" */
/** @import { Source } from "../protocol.js" */

/** @param {string} text */
export const textSource = (text) => ({ bytes: new TextEncoder().encode(text) });

/** @param {File} file */
const fileSource = (file) => ({ bytes: file, file: true });

/**
 * Replaces the board with a pattern, under the pattern's own rule.
 * @param {Source} source
 */
export async function openSource({ library, bytes, file }) {
  await ask("open", { library, file }, bytes);
  fit();
}

/**
 * Floats a pattern over the board, to be turned and placed.
 * @param {Source} source
 * @param {Cell} [centre]
 */
export async function stamp(source, centre) {
  const otherRule = await paste(source, centre);
  if (otherRule)
    notify(`This pattern was made for the rule ${otherRule}.`, { label: "Open alone", act: () => openSource(source) });
}

/** @param {() => Promise<void>} attempt Its error is shown in the dialog, so that the text can be mended. */
export async function fromDialog(attempt) {
  say("open-error", null);
  try {
    await attempt();
    dialog("open-dialog").close();
    canvas.focus();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    say("open-error", error.message);
  }
}

const textArea = byId("open-text", HTMLTextAreaElement);
const typed = () => textSource(textArea.value);
const chooser = input("open-file");
button("show-open").addEventListener("click", () => dialog("open-dialog").showModal());
textArea.oninput = () => say("open-error", null);
dialog("open-dialog").onclose = () => say("open-error", null);
button("open-typed").onclick = () => fromDialog(() => openSource(typed()));
button("stamp-typed").onclick = () => fromDialog(() => stamp(typed()));
button("open-paste").onclick = () => floating?.source && openSource(floating.source);
button("choose-file").onclick = () => chooser.click();
chooser.onchange = async () => {
  const file = chooser.files?.[0];
  if (file) await fromDialog(() => openSource(fileSource(file)));
  chooser.value = "";
};
document.onpaste = async ({ clipboardData }) => {
  // Not the event's target: in Firefox that is where text was last selected, even in a dialog that has closed.
  if (takesText(document.activeElement) || !clipboardData) return;
  const file = clipboardData.files[0];
  const text = clipboardData.getData("text");
  await stamp(file && !text ? fileSource(file) : textSource(text), pointed ?? undefined);
};
document.ondragover = (event) => event.preventDefault();
document.ondrop = async (event) => {
  const [file, ...others] = event.dataTransfer?.files ?? [];
  if (!file && takesText(event.target)) return;
  event.preventDefault();
  document.querySelector("dialog[open]")?.closest("dialog")?.close();
  await openSource(file ? fileSource(file) : textSource(event.dataTransfer?.getData("text") ?? ""));
  if (others.length > 0) notify(`A board holds one file, so only “${file.name}” was opened.`);
};
