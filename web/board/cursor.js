// The arrow keys, and the cursor with which the keyboard does all that a pointer can.

import { say } from "../dom.js";
import { orbit } from "../explain/spacetime.js";
import { ask } from "../lab.js";
import { notify } from "../notices.js";
import { centreOf } from "./area.js";
import { aim, mayFloat, nudge, outlines } from "./selection.js";
import { pointAt, useTool } from "./tools.js";
import { camera, canvas, look, pan, zoom } from "./view.js";
/** @import { Cell } from "./area.js" */
/** @import { Drag } from "./tools.js" */

/** @type {Cell | null} */
let cursor = null;
/** Under way while Shift is held. @type {Drag | undefined} */
let drag;

/** @param {Cell} cell */
async function announce(cell) {
  const { value } = await ask("explain", cell);
  say("spoken", `x ${cell.x}, y ${cell.y}. ${value ? `${value.fate}. ${value.reason}` : "Outside the board."}`);
}

/** @param {Cell} cell */
function keepInView(cell) {
  const [left, top] = camera.toScreen(cell);
  /** @type {(place: number, length: number) => number} */
  const excess = (place, length) => Math.min(0, place - length / 8) + Math.max(0, place - (length * 7) / 8);
  pan(excess(left, camera.width), excess(top, camera.height));
}

export function hideCursor() {
  if (cursor) pointAt(null);
  cursor = null;
}

export function toggleCursor() {
  if (cursor) return hideCursor();
  if (camera.zoom < 3) zoom(3 - camera.zoom);
  cursor = camera.middleCell;
  canvas.focus();
  pointAt(cursor);
  notify("Arrows move the cursor. T uses the tool on its cell, and Shift with an arrow drags.");
  announce(cursor);
}

export function tapCursor() {
  if (!cursor) return toggleCursor();
  useTool(camera.toScreen(cursor)).end?.();
  announce(cursor);
}

export function endDrag() {
  drag?.end?.();
  drag = undefined;
}

/**
 * Moves the cursor if it is shown, and a paste with it; or else the floating piece; or else the view.
 * @param {number} right
 * @param {number} down
 * @param {boolean} shift
 */
export async function arrow(right, down, shift) {
  if (look.spacetime) return orbit(5 * right, 5 * down);
  if (!cursor) {
    const [dx, dy] = [right, down].map((way) => BigInt(way) << BigInt(camera.level));
    const hasMoved = (shift || mayFloat()) && (await nudge(dx, dy, shift));
    if (!hasMoved) pan(right * 80, down * 80);
    else if (outlines.length === 1) keepInView(centreOf(outlines[0]));
    return;
  }
  if (shift) drag ??= useTool(camera.toScreen(cursor));
  cursor = { x: cursor.x + BigInt(right), y: cursor.y + BigInt(down) };
  if (drag) drag.move(camera.toScreen(cursor));
  else aim(cursor);
  keepInView(cursor);
  pointAt(cursor);
  await announce(cursor);
}
