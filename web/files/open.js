// Patterns in, by paste, drop or file.

import { floating, paste } from "../board/selection.js";
import { pointed } from "../board/tools.js";
import { canvas, fit } from "../board/view.js";
import { button, byId, dialog, element, html, input, say, takesText } from "../dom.js";
import { ask, Refusal } from "../lab.js";
import { IS_EMBEDDED } from "../mode.js";
import { notify } from "../notices.js";
import { fragmentOf, readLink } from "./link.js";
import { restore } from "./snapshot.js";
import { boardOfWebPage } from "./web-page.js";
/** @import { Cell } from "../board/area.js" */
/** @import { Source } from "../protocol.js" */

/** @param {string} text */
export const textSource = (text) => ({ bytes: new TextEncoder().encode(text) });

/**
 * Replaces the board with a pattern, under the pattern's own rule.
 * @param {Source} source
 */
export async function openSource({ library, bytes, file, member }) {
  /** @type {{value: {members?: string[]}}} */
  const { value } = await ask("open", { library, file, member }, bytes);
  if (!value.members) return fit();
  const choices = value.members.map((member) => {
    const onclick = () => {
      dialog("members-dialog").close();
      return openSource({ bytes, file, member });
    };
    return html("button", { onclick }, member);
  });
  element("members").replaceChildren(...choices);
  dialog("members-dialog").showModal();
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

/** @param {File} file */
const isRuleFile = ({ name }) => /\.(rule|table|tree)$/i.test(name);

/**
 * Uses what the user has brought. A link or a saved web page is a whole board, and so is always opened as one.
 * @param {string | File} brought
 * @param {(source: Source) => Promise<void>} use
 */
async function bringIn(brought, use) {
  if (typeof brought === "string" && brought.trimStart().startsWith("@RULE")) {
    await ask("rule", { text: brought });
  } else if (typeof brought === "string") {
    const fragment = fragmentOf(brought);
    await (fragment ? restore(readLink(fragment)) : use(textSource(brought)));
  } else if (isRuleFile(brought)) {
    await ask("define_rule", { file_name: brought.name }, brought);
  } else if (brought.type === "text/html") {
    await restore(readLink(await boardOfWebPage(brought)));
  } else {
    await use({ bytes: brought, file: true });
  }
}

/** @param {File[]} files The rules among them come first, as the pattern may need one. */
async function openFiles(files) {
  const [pattern, ...others] = files.filter((file) => !isRuleFile(file));
  for (const file of [...files.filter(isRuleFile), ...(pattern ? [pattern] : [])]) await bringIn(file, openSource);
  if (others.length > 0) notify(`A board holds one file, so only “${pattern.name}” was opened.`);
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
const chooser = input("open-file");
button("show-open").addEventListener("click", () => dialog("open-dialog").showModal());
textArea.oninput = () => say("open-error", null);
dialog("open-dialog").onclose = () => say("open-error", null);
button("open-typed").onclick = () => fromDialog(() => bringIn(textArea.value, openSource));
button("stamp-typed").onclick = () => fromDialog(() => bringIn(textArea.value, stamp));
button("open-paste").onclick = () => floating?.source && openSource(floating.source);
button("choose-file").onclick = () => chooser.click();
chooser.onchange = async () => {
  const files = [...(chooser.files ?? [])];
  if (files.length > 0) await fromDialog(() => openFiles(files));
  chooser.value = "";
};
document.onpaste = async ({ clipboardData }) => {
  // Not the event's target: in Firefox that is where text was last selected, even in a dialog that has closed.
  if (IS_EMBEDDED || takesText(document.activeElement) || !clipboardData) return;
  const file = clipboardData.files[0];
  const text = clipboardData.getData("text");
  await bringIn(file && !text ? file : text, (source) => stamp(source, pointed ?? undefined));
};
document.ondragover = (event) => event.preventDefault();
document.ondrop = async (event) => {
  const files = [...(event.dataTransfer?.files ?? [])];
  if (files.length === 0 && takesText(event.target)) return;
  event.preventDefault();
  if (IS_EMBEDDED) return;
  document.querySelector("dialog[open]")?.closest("dialog")?.close();
  await (files.length > 0 ? openFiles(files) : bringIn(event.dataTransfer?.getData("text") ?? "", openSource));
};
