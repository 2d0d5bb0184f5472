// Controls that both show a part of the status and change it. What the user has just chosen or typed always wins over
// a reply, which may be to an earlier request.

import { ask, status, watch } from "../lab.js";
/** @import { Status } from "../protocol.js" */

/** The field that holds text which has been typed and not yet entered. @type {EventTarget | null} */
let unfinished = null;
addEventListener("input", ({ target }) => (unfinished = target), true);
for (const type of ["change", "focusout"]) addEventListener(type, () => (unfinished = null), true);

/**
 * Puts text in a field, unless the user is typing there.
 * @param {HTMLInputElement} field
 * @param {string} text
 */
export function showInField(field, text) {
  if (field === unfinished || field.value === text) return;
  field.value = text;
  // Otherwise the next key would be added to text that the user has not seen.
  if (field === document.activeElement) field.select();
}

/**
 * Shows a part of the status whenever it changes, but not while a request to change it is on its way.
 * @template T
 * @param {(status: Status) => T} part
 * @param {(part: T) => void} show
 * @returns {(type: string, fields: object) => Promise<unknown>} Sends such a request. If it is refused, the controls
 *   go back to what is true.
 */
export function mirror(part, show) {
  let unanswered = 0;
  watch(part, (value) => unanswered === 0 && show(value));
  return (type, fields) => {
    unanswered++;
    return ask(type, fields).finally(() => --unanswered === 0 && status && show(part(status)));
  };
}
