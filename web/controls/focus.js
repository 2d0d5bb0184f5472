// Gives the focus back to the board when a control is done with, so that the keys go on meaning step, run and pan.

import { canvas } from "../board/view.js";

function focusBoard() {
  if (!document.querySelector("dialog[open]")) canvas.focus({ preventScroll: true });
}

let byPointer = false;
addEventListener("pointerdown", () => (byPointer = true));
addEventListener("click", ({ target }) => {
  if (byPointer && target instanceof Element && target.closest("button, [type=checkbox], [type=radio]")) focusBoard();
});
addEventListener("change", ({ target }) => byPointer && target instanceof HTMLSelectElement && focusBoard());
addEventListener("submit", focusBoard);
addEventListener("keydown", ({ key, target, isComposing }) => {
  byPointer = false;
  if (isComposing || !(target instanceof HTMLInputElement) || !target.matches("[type=text], [type=number]")) return;
  // In a form, Enter has to submit first.
  if (key === "Escape" || (key === "Enter" && !target.form && target.checkValidity())) focusBoard();
});
