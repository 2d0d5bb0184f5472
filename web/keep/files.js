// Patterns in, by paste, drop or file; and patterns and pictures out.

import { floating, letGoOfAll, paste, selection } from "../board/selection.js";
import { pointed } from "../board/tools.js";
import { camera, canvas, fit } from "../board/view.js";
import { all, button, byId, dialog, html, input, radios, say, takesText } from "../dom.js";
import { ask, checkSize, Refusal, status } from "../lab.js";
import { clearComplaints, clearNotices, notify } from "../notices.js";
/** @import { Cell } from "../board/area.js" */
/** @import { Source } from "../protocol.js" */

/** @param {string} text */
export const textSource = (text) => ({ bytes: new TextEncoder().encode(text) });

/** @param {File} file */
async function fileSource(file) {
  checkSize(file.size);
  return { bytes: new Uint8Array(await file.arrayBuffer()) };
}

/**
 * Replaces the board with a pattern, under the pattern's own rule.
 * @param {Source} source
 */
export async function openSource({ library, bytes }) {
  clearNotices();
  await ask("open", { library }, bytes);
  letGoOfAll();
  fit();
}

/**
 * Floats a pattern over the board, to be turned and placed.
 * @param {Source} source
 * @param {Cell} [centre]
 */
export async function stamp(source, centre) {
  const otherRule = await paste(source, centre);
  clearComplaints();
  if (otherRule)
    notify(`This pattern was made for the rule ${otherRule}.`, { label: "Open alone", act: () => openSource(source) });
}

/**
 * @param {Uint8Array<ArrayBuffer>} bytes
 * @param {string} name
 */
export function download(bytes, name) {
  const href = URL.createObjectURL(new Blob([bytes]));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

/** @param {string} extension */
export function fileName(extension) {
  const stem = (status?.name ?? "")
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu)
    ?.join("-")
    .slice(0, 60);
  return `${stem || "pattern"}.${extension}`;
}

/**
 * Downloads the cells or a picture of them.
 * @param {string} format
 * @param {object} fields
 */
export async function save(format, fields = {}) {
  const name = fileName(format);
  download((await ask("export", { format, ...fields })).bytes, name);
}

/** @param {() => Promise<void>} attempt Its error is shown in the dialog, so that the text can be mended. */
async function fromDialog(attempt) {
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

function setUpOpening() {
  const typed = () => textSource(byId("open-text", HTMLTextAreaElement).value);
  const chooser = input("open-file");
  button("show-open").addEventListener("click", () => dialog("open-dialog").showModal());
  button("open-typed").onclick = () => fromDialog(() => openSource(typed()));
  button("stamp-typed").onclick = () => fromDialog(() => stamp(typed()));
  button("open-paste").onclick = () => floating?.source && openSource(floating.source);
  button("choose-file").onclick = () => chooser.click();
  chooser.onchange = async () => {
    const file = chooser.files?.[0];
    if (file) await fromDialog(async () => openSource(await fileSource(file)));
    chooser.value = "";
  };
  document.onpaste = async ({ target, clipboardData }) => {
    if (takesText(target) || !clipboardData) return;
    const file = clipboardData.files[0];
    const text = clipboardData.getData("text");
    await stamp(file && !text ? await fileSource(file) : textSource(text), pointed ?? undefined);
  };
  document.ondragover = (event) => event.preventDefault();
  document.ondrop = async (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file && takesText(event.target)) return;
    event.preventDefault();
    document.querySelector("dialog[open]")?.closest("dialog")?.close();
    await openSource(file ? await fileSource(file) : textSource(event.dataTransfer?.getData("text") ?? ""));
  };
}

function pictured() {
  const choice = radios("pictured").find((radio) => radio.checked)?.value;
  if (choice === "view") return camera.visible();
  return choice === "selection" ? selection : null;
}

function setUpSaving() {
  button("show-save").onclick = () => {
    input("picture-selection").disabled = !selection;
    if (selection) input("picture-selection").checked = true;
    else if (input("picture-selection").checked) radios("pictured")[0].checked = true;
    dialog("save-dialog").showModal();
  };
  for (const choice of all("[data-format]")) {
    choice.onclick = () => {
      const format = choice.dataset.format ?? "";
      if (format === "gif" && !input("gif-frames").reportValidity()) return;
      dialog("save-dialog").close();
      const frames = format === "gif" ? input("gif-frames").valueAsNumber : 1;
      save(format, ["rle", "mc"].includes(format) ? {} : { area: pictured(), frames });
    };
  }
}

export function setUpFiles() {
  setUpOpening();
  setUpSaving();
}
