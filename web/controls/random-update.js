// Random updating: the chance that a cell is updated, and the chance that it is then flipped.

import { element, input, say, showValue } from "../dom.js";
import { mirror, showInField } from "./mirror.js";
/** @import { RandomUpdate } from "../protocol.js" */

const synchrony = input("synchrony");
const noise = input("noise");
const seed = input("update-seed");
/** One flip in ten thousand already keeps a board active, so the stops are logarithmic. */
const NOISE_STOPS = [0, 1e-5, 2e-5, 5e-5, 1e-4, 2e-4, 5e-4, 0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1];

/** What was last shown or chosen. A link may hold values that lie between a slider's stops. */
let chosen = { synchrony: 1, noise: 0, update_seed: "0" };

/** @param {number} probability */
const percent = (probability) => `${Number((100 * probability).toPrecision(12))}%`;

function showChosen() {
  showValue(synchrony, percent(chosen.synchrony));
  showValue(noise, percent(chosen.noise));
  element("update-seed-row").hidden = chosen.synchrony === 1 && chosen.noise === 0;
}

/** @param {RandomUpdate} update */
function show({ takes_synchrony, takes_noise, ...update }) {
  chosen = update;
  synchrony.valueAsNumber = Math.round(100 * update.synchrony);
  noise.valueAsNumber = NOISE_STOPS.findIndex((stop) => stop >= update.noise);
  showInField(seed, update.update_seed);
  synchrony.disabled = !takes_synchrony;
  noise.disabled = !takes_noise;
  const hint = takes_synchrony ? "Noise needs a rule of two states." : "Choose wrap-around or walls to use these.";
  say("random-hint", takes_noise ? null : hint);
  showChosen();
}

const request = mirror(({ random_update }) => random_update, show);

/** @param {Partial<typeof chosen>} change */
function choose(change) {
  chosen = { ...chosen, ...change };
  showChosen();
  return request("random_update", chosen);
}

noise.max = String(NOISE_STOPS.length - 1);
synchrony.oninput = () => choose({ synchrony: synchrony.valueAsNumber / 100 });
noise.oninput = () => choose({ noise: NOISE_STOPS[noise.valueAsNumber] });
seed.onchange = () => choose({ update_seed: seed.value });
