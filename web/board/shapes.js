// The outlines of cells and areas on the screen.

import { clamp } from "../numbers.js";
import { HEX_ROW } from "./camera.js";
/** @import { Area, Cell } from "./area.js" */
/** @import { Camera, Point } from "./camera.js" */

const HEX_CORNERS = [0, 1, 2, 3, 4, 5].map((turn) => [
  Math.sin((turn * Math.PI) / 3) / (2 * HEX_ROW),
  Math.cos((turn * Math.PI) / 3) / (2 * HEX_ROW),
]);

/**
 * @param {CanvasPath} path
 * @param {number} left The centre.
 * @param {number} top
 * @param {number} width
 */
export function addHexagon(path, left, top, width) {
  path.moveTo(left, top + HEX_CORNERS[0][1] * width);
  for (let corner = 1; corner <= 6; corner++) {
    const [x, y] = HEX_CORNERS[corner % 6];
    path.lineTo(left + x * width, top + y * width);
  }
}

/**
 * @param {Camera} camera
 * @param {Cell} cell
 */
export function cellOutline(camera, cell) {
  const path = new Path2D();
  const [left, top] = camera.toScreen(cell);
  const side = Math.max(camera.scale, 3);
  if (camera.hexagonal) addHexagon(path, left, top, side);
  else path.roundRect(left - side / 2, top - side / 2, side, side, side / 6);
  return path;
}

/**
 * The corners of an area, clockwise from the top left, cut off a little way outside the screen.
 * @param {Camera} camera
 * @param {Area} area
 * @param {number} padding In cells.
 * @returns {Point[]}
 */
export function corners(camera, area, padding = 0) {
  const reach = (camera.width + camera.height) / camera.rowHeight + 4;
  /** @type {(from: bigint, length: bigint) => number[]} */
  const sides = (from, length) =>
    [Number(from) - padding, Number(from + length) + padding].map((side) => clamp(side, -reach, reach));
  const [left, right] = sides(area.x - camera.x, area.width);
  const [top, bottom] = sides(area.y - camera.y, area.height);
  return [
    camera.toScreen(camera, left, top),
    camera.toScreen(camera, right, top),
    camera.toScreen(camera, right, bottom),
    camera.toScreen(camera, left, bottom),
  ];
}

/**
 * @param {Camera} camera
 * @param {Area} area
 */
export function areaOutline(camera, area, padding = 0) {
  const path = new Path2D();
  for (const [left, top] of corners(camera, area, padding)) path.lineTo(left, top);
  path.closePath();
  return path;
}
