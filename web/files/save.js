// Patterns and pictures out.

import { selection } from "../board/selection.js";
import { camera } from "../board/view.js";
import { all, button, dialog, html, input, radios } from "../dom.js";
import { ask, status } from "../lab.js";
import { writeWebPage } from "./web-page.js";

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
  const words = status?.name?.toLowerCase().match(/[\p{L}\p{N}]+/gu);
  return `${words?.join("-").slice(0, 60) ?? "pattern"}.${extension}`;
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

export async function saveWebPage(name = fileName("html")) {
  download(await writeWebPage(), name);
}

function pictured() {
  const choice = radios("pictured").find((radio) => radio.checked)?.value;
  if (choice === "view") return camera.visible();
  return choice === "selection" ? selection : null;
}

button("show-save").onclick = () => {
  input("picture-selection").disabled = !selection;
  if (selection) input("picture-selection").checked = true;
  else if (input("picture-selection").checked) radios("pictured")[0].checked = true;
  dialog("save-dialog").showModal();
};
button("save-page").onclick = () => {
  dialog("save-dialog").close();
  return saveWebPage();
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
