// Gives the focus back to the board when a control is done with, so that the keys go on meaning step, run and pan.

import { canvas } from "../board/view.js";

function focusBoard() {
  if (!document.querySelector("dialog[open]")) canvas.focus({ preventScroll: true });
}

let byPointer = false;
/** What had the focus when a form was submitted, until the user does something else. @type {Element | null} */
let submitted = null;

/** @param {HTMLInputElement} field Its text was refused, so the next keys are to mend it, and are not shortcuts. */
export function refocusRefused(field) {
  if (field === submitted) field.focus();
}

addEventListener("pointerdown", () => {
  byPointer = true;
  submitted = null;
});
addEventListener("click", ({ target }) => {
  if (byPointer && target instanceof Element && target.closest("button, [type=checkbox], [type=radio]")) focusBoard();
});
addEventListener("change", ({ target }) => byPointer && target instanceof HTMLSelectElement && focusBoard());
addEventListener("submit", () => {
  submitted = document.activeElement;
  focusBoard();
});
addEventListener("keydown", ({ key, target, isComposing }) => {
  byPointer = false;
  submitted = null;
  if (isComposing || !(target instanceof HTMLInputElement) || !target.matches("[type=text], [type=number]")) return;
  // In a form, Enter has to submit first.
  if (key === "Escape" || (key === "Enter" && !target.form && target.checkValidity())) focusBoard();
});
