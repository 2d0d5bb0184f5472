// Small pictures of patterns, away from the board.

import { context } from "../dom.js";
import { Camera } from "./camera.js";
import { drawGrid, drawSamples } from "./cells.js";
import { look } from "./view.js";
/** @import { Samples } from "./cells.js" */

/**
 * Fits samples to a canvas, in the colours of the board.
 * @param {HTMLCanvasElement} canvas
 * @param {Samples} samples
 * @param {boolean} hexagonal
 * @param {number} margin
 */
export function preview(canvas, samples, hexagonal, margin) {
  const { width, height } = canvas;
  const camera = Object.assign(new Camera(), { width, height, hexagonal });
  camera.fit({ x: 0n, y: 0n, width: BigInt(samples.columns || 1), height: BigInt(samples.rows || 1) }, margin);
  const pen = context(canvas);
  const whole = new Path2D();
  whole.rect(0, 0, width, height);
  pen.fillStyle = look.theme.dead;
  pen.fill(whole);
  drawSamples(pen, camera, samples, { x: 0n, y: 0n });
  if (camera.scale >= 10) drawGrid(pen, camera, whole, look.theme.dead, look.theme.grid);
}
