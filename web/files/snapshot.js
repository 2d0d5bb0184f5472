// A snapshot is all that a link or an autosave holds: the board as a pattern file, and how it was being looked at.

import { camera, fit, showView } from "../board/view.js";
import { restoreColours, savedColours } from "../controls/colours.js";
import { restoreDensity, savedDensity } from "../controls/density.js";
import { input } from "../dom.js";
import { ask } from "../lab.js";

/**
 * @typedef {Record<string, string | undefined>} Settings
 * @typedef {object} Snapshot
 * @property {Settings} settings
 * @property {Blob} board Gzipped RLE or macrocell files, end to end: the present, then any start and edits.
 * @property {number[]} [lengths] Of those files, if there are several.
 * @property {boolean} [handmade]
 */

/** The controls whose values are kept with a board. */
const KEPT_CONTROLS = ["fps", "stride", "width", "height"].map(input);

/** @returns {Record<string, string>} */
export function currentSettings() {
  const controls = Object.fromEntries(KEPT_CONTROLS.map(({ id, value }) => [id, value]));
  return { view: camera.toString(), ...savedColours(), ...savedDensity(), ...controls };
}

/** @param {Settings} settings Whatever is missing or malformed is left as it is. */
export function restoreSettings(settings) {
  restoreColours(settings);
  restoreDensity(settings);
  for (const control of KEPT_CONTROLS) {
    if (!/^\d+$/.test(settings[control.id] ?? "")) continue;
    control.value = settings[control.id] ?? "";
    control.dispatchEvent(new Event("input"));
  }
  if (!showView(settings.view ?? "")) fit();
}

/** @param {Snapshot} snapshot */
export async function restore({ settings, board, lengths = [board.size], handmade = true }) {
  const reply = await ask("restore", { lengths, handmade }, board);
  restoreSettings(settings);
  return reply;
}
