// A paste follows the mouse, but not on its way to a button: when the mouse leaves the board, the paste goes back to
// where the mouse set out from. That is where it last rested, or last moved away from the place at which it left.

import { aim } from "./selection.js";
import { camera } from "./view.js";
/** @import { Point } from "./camera.js" */

const REST_MS = 250;
/** A hand wavers by this many pixels. */
const SLACK = 3;
const LONGEST_PATH = 500;

/** Where the mouse has been since it last rested, that place included. @type {Point[]} */
let path = [];
let lastMoved = 0;

/**
 * @param {Point} point
 * @param {number} time
 */
export function followMouse(point, time) {
  path = [...path.slice(time - lastMoved > REST_MS ? -1 : -LONGEST_PATH), point];
  lastMoved = time;
  aim(camera.cellAt(point));
}

/** @param {Point} exit */
export function mouseLeft(exit) {
  /** @param {Point} point */
  const distance = (point) => Math.hypot(point[0] - exit[0], point[1] - exit[1]);
  let start = path.pop();
  for (const earlier of path.reverse()) {
    if (!start || distance(earlier) < distance(start) - SLACK) break;
    if (distance(earlier) > distance(start)) start = earlier;
  }
  path = [];
  if (start) aim(camera.cellAt(start));
}
