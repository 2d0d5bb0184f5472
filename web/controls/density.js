// The density of soups and random fills.

import { input, showValue } from "../dom.js";

const slider = input("density");
/** Whether the user has set the density. Until then, each named rule brings its own. */
let chosen = false;

export const density = () => slider.valueAsNumber / 100;

const show = () => showValue(slider, `${slider.value}%`);

/** @param {number} share The density that suits a named rule. */
export function suggestDensity(share) {
  if (!chosen) slider.valueAsNumber = Math.round(share * 100);
  show();
}

/** The density as links and autosaves hold it. */
export const savedDensity = () => ({ density: slider.value, density_chosen: String(chosen) });

/** @param {Record<string, string | undefined>} saved */
export function restoreDensity({ density = "", density_chosen }) {
  if (!/^\d+$/.test(density)) return;
  slider.value = density;
  chosen = density_chosen === "true";
  show();
}

show();
slider.oninput = () => {
  chosen = true;
  show();
};
