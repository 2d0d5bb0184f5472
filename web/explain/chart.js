// Axes for the panel's small charts.

import { svg } from "../dom.js";
import { brief } from "../numbers.js";

const WIDTH = 300;
const LEFT = 52;
const RIGHT = 10;
const TOP = 8;
const BOTTOM = 20;

/**
 * A range with round ends that holds zero and some values.
 * @param {number[]} values
 * @returns {[number, number]}
 */
export function roundRange(values) {
  /** @param {number} value */
  const roundUp = (value) => {
    const unit = 10 ** Math.floor(Math.log10(value));
    return value > 0 ? unit * ([1, 2, 3, 4, 6, 8].find((multiple) => multiple * unit >= value) ?? 10) : 0;
  };
  const least = 0 - roundUp(-Math.min(0, ...values));
  const most = roundUp(Math.max(0, ...values));
  return least === most ? [0, 1] : [least, most];
}

/**
 * An empty chart, and the functions that place values on it.
 * @param {{name: string, range: [number, number], ends?: string[]}} across `ends` are its two labels.
 * @param {{range: [number, number], label?: (value: number) => string}} up
 * @param {number} height
 */
export function axes({ name, range: [left, right], ends = [left, right].map(brief) }, up, height) {
  const [bottom, top] = up.range;
  const label = up.label ?? brief;
  /** @param {number} value */
  const x = (value) => LEFT + ((value - left) / (right - left || 1)) * (WIDTH - LEFT - RIGHT);
  /** @param {number} value */
  const y = (value) => height - BOTTOM - ((value - bottom) / (top - bottom)) * (height - TOP - BOTTOM);
  const chart = svg("svg", { viewBox: `0 0 ${WIDTH} ${height}`, class: "chart" });
  for (const value of [bottom < 0 ? 0 : top / 2, bottom, top]) {
    chart.append(svg("path", { class: "rule", d: `M${LEFT} ${y(value)}H${WIDTH - RIGHT}` }));
    const crowded = value === bottom && bottom < 0 && y(bottom) - y(0) < 12;
    if (!crowded) chart.append(svg("text", { x: LEFT - 6, y: y(value) + 3.5, "text-anchor": "end" }, label(value)));
  }
  chart.append(svg("text", { x: LEFT, y: height - 5 }, ends[0]));
  chart.append(svg("text", { x: WIDTH - RIGHT, y: height - 5, "text-anchor": "end" }, ends[1]));
  chart.append(svg("text", { x: (LEFT + WIDTH - RIGHT) / 2, y: height - 5, "text-anchor": "middle" }, name));
  return { chart, x, y, frame: { left: LEFT, top: 0, right: WIDTH, bottom: height - BOTTOM } };
}
