// The figures of an oscillator or a spaceship, and the period map.

import { byId, context, element, html } from "../dom.js";
import { counted, grouped } from "../numbers.js";

/** @typedef {{period: number, colour: string, cells: string}} PeriodRow */

/** Counts the maps, so that one that is slow to decode does not cover a later one. */
let round = 0;

/** @param {[label: string, value: string][]} figures */
export function showFigures(figures) {
  const rows = figures.flatMap(([label, value]) => [html("dt", {}, label), html("dd", {}, value)]);
  element("report-figures").replaceChildren(...rows);
}

/**
 * @param {PeriodRow[]} periods
 * @param {Uint8Array} [png]
 */
export async function showPeriodMap(periods, png) {
  const mine = ++round;
  element("period-map").hidden = true;
  if (!png || periods.length === 0) return;
  const picture = await createImageBitmap(new Blob([png.slice()], { type: "image/png" }));
  if (mine !== round) return;
  const canvas = byId("period-map-cells", HTMLCanvasElement);
  canvas.width = picture.width;
  canvas.height = picture.height;
  context(canvas).drawImage(picture, 0, 0);
  const rows = periods.map(({ period, colour, cells }) => {
    const row = html("li", {}, `Period ${grouped(period)}: ${counted(cells, "cell")}`);
    row.style.setProperty("--mark", colour);
    return row;
  });
  element("period-legend").replaceChildren(...rows);
  element("period-map").hidden = false;
}
