// The sign in the header that says whether the board is kept, and the same in words while the lab is away.

import { button, element, say } from "../dom.js";
import { setIcon } from "../icons.js";
import { warn } from "../notices.js";
import { grouped } from "../numbers.js";

/**
 * @typedef {object} Keeping
 * @property {string | null} trouble Why the last save failed.
 * @property {boolean} current Whether the user's board is in storage as it now is.
 * @property {string | null} later The generation that is kept, if the user is looking at its past.
 * @property {boolean} startKept
 * @property {boolean} touring
 */

const sign = button("kept");
/** @type {HTMLElement | undefined} */
let warning;

/** @param {Keeping} keeping */
function describe({ trouble, current, later, startKept, touring }) {
  if (trouble) return ["warning", "Not kept", `This board cannot be saved automatically (${trouble}).`];
  if (!current) return ["waiting", "Saving", "The latest changes are not kept yet."];
  if (touring) return ["tick", "Yours is kept", "Your own board is kept in this browser. The tour’s is not."];
  if (later)
    return ["tick", "Kept", `This board is kept in this browser at generation ${grouped(later)}, with its past.`];
  if (!startKept)
    return ["tick", "Partly kept", "This generation is kept in this browser, but its start is too large."];
  return ["tick", "Kept", "This board is kept in this browser."];
}

/** @param {Keeping} keeping */
export function showKept(keeping) {
  const [icon, label, sentence] = describe(keeping);
  if (sign.title === sentence) return;
  sign.title = sentence;
  sign.classList.toggle("warning", !!keeping.trouble);
  setIcon(sign, icon);
  say("kept-label", label);
  say("offline-kept", sentence);
  warning?.remove();
  if (keeping.trouble) warning = warn(`${sentence} Use Save to keep it.`);
}

sign.onclick = () => element(sign.matches(".warning") ? "show-save" : "show-open").click();
