// The density of soups and random fills.

import { input, showValue } from "../dom.js";

const slider = input("density");
let chosen = false;

export const density = () => slider.valueAsNumber / 100;

const show = () => showValue(slider, `${slider.value}%`);

/** @param {number} share The density that shows a rule off. It is taken unless the user has chosen one. */
export function suggestDensity(share) {
  if (!chosen) slider.valueAsNumber = Math.round(share * 100);
  show();
}

show();
slider.addEventListener("input", (event) => {
  chosen ||= event.isTrusted;
  show();
});
