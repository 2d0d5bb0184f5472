// Cells and rectangles of cells, anywhere in a world too large for floating point.

/** @import { WireArea } from "../protocol.js" */
/**
 * @typedef {{x: bigint, y: bigint}} Cell
 * @typedef {{x: bigint, y: bigint, width: bigint, height: bigint}} Area
 */

/** @param {{x: string, y: string}} cell */
export const toCell = ({ x, y }) => ({ x: BigInt(x), y: BigInt(y) });

/** @param {WireArea} area */
export const toArea = (area) => ({ ...toCell(area), width: BigInt(area.width), height: BigInt(area.height) });

/**
 * The smallest area that holds some cells.
 * @param {Cell[]} cells
 * @returns {Area}
 */
export function spanning(cells) {
  const [x, width] = extent(cells.map((cell) => cell.x));
  const [y, height] = extent(cells.map((cell) => cell.y));
  return { x, y, width, height };
}

/** @param {bigint[]} values */
function extent(values) {
  const least = values.reduce((a, b) => (b < a ? b : a));
  return [least, values.reduce((a, b) => (b > a ? b : a)) - least + 1n];
}

/**
 * @param {Area} area
 * @returns {Cell[]} The first cell and the last.
 */
export const ends = (area) => [area, { x: area.x + area.width - 1n, y: area.y + area.height - 1n }];

/** @param {Area} area */
export const centreOf = ({ x, y, width, height }) => ({ x: x + width / 2n, y: y + height / 2n });

/** @type {(area: Area, cell: Cell) => boolean} */
export const contains = (area, { x, y }) =>
  x >= area.x && y >= area.y && x < area.x + area.width && y < area.y + area.height;
