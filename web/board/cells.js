// Paints the lab's samples on a canvas, as squares or hexagons.

import { context, html } from "../dom.js";
import { addHexagon, Camera, HEX_ROW } from "./camera.js";
/** @import { Cell } from "./area.js" */
/** @import { Theme } from "../protocol.js" */

/** Narrower cells, in CSS pixels, show neither their shape nor grid lines. */
const LEAST_DETAILED_WIDTH = 5;

/** A grid of shades and their colours. Shade 0 is transparent. */
export class Samples {
  image = html("canvas");
  columns = 0;
  rows = 0;
  level = 0;
  /** @type {Uint8Array} */
  shades = new Uint8Array();
  /** @type {Uint8Array} */
  palette = new Uint8Array();
  /** @type {ImageData | undefined} */
  #pixels;
  #stale = true;

  /**
   * @param {{columns: number, rows: number, level?: number}} size
   * @param {Uint8Array} shades
   * @param {Uint8Array} palette
   */
  set({ columns, rows, level = 0 }, shades, palette) {
    Object.assign(this, { columns, rows, level, shades, palette });
    this.#stale = true;
    return this;
  }

  /** A canvas with a pixel for each sample. */
  coloured() {
    if (!this.#stale || this.shades.length === 0) return this.image;
    this.#stale = false;
    if (this.#pixels?.width !== this.columns || this.#pixels.height !== this.rows) {
      this.#pixels = new ImageData(this.columns, this.rows);
      this.image.width = this.columns;
      this.image.height = this.rows;
    }
    const rgba = new Uint8Array(4 * 256);
    for (let shade = 1; shade < 256; shade++)
      rgba.set([...this.palette.subarray(3 * shade, 3 * shade + 3), 255], 4 * shade);
    const colours = new Uint32Array(rgba.buffer);
    const pixels = new Uint32Array(this.#pixels.data.buffer);
    const { shades } = this;
    for (let index = 0; index < shades.length; index++) pixels[index] = colours[shades[index]];
    context(this.image).putImageData(this.#pixels, 0, 0);
    return this.image;
  }
}

/**
 * A palette with these colours from shade 1 on. The last serves for all the rest.
 * @param {...string} colours As `#rrggbb`.
 */
export function paletteOf(...colours) {
  const channels = colours.map((colour) => [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16)));
  const shades = Array.from({ length: 256 }, (_, shade) => channels[shade - 1] ?? channels[colours.length - 1]);
  return Uint8Array.from(shades.flat());
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Camera} camera
 * @param {Samples} samples
 * @param {Cell} corner The top left cell of the first sample.
 */
export function drawSamples(pen, camera, samples, corner) {
  if (samples.shades.length === 0) return;
  if (camera.hexagonal && samples.level === 0 && camera.scale >= LEAST_DETAILED_WIDTH)
    return drawHexagons(pen, camera, samples, corner);
  const [left, top] = camera.toScreen(corner, 0, 0).map((place) => Math.round(place * camera.pixelRatio));
  const width = camera.scale * 2 ** samples.level * camera.pixelRatio;
  pen.save();
  pen.setTransform(width, 0, -width * camera.lean, camera.hexagonal ? width * HEX_ROW : width, left, top);
  pen.imageSmoothingEnabled = false;
  pen.drawImage(samples.coloured(), 0, 0);
  pen.restore();
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Camera} camera
 * @param {Samples} samples
 * @param {Cell} corner
 */
function drawHexagons(pen, camera, { columns, rows, shades, palette }, corner) {
  const { scale, rowHeight } = camera;
  const [firstLeft, firstTop] = camera.toScreen(corner);
  for (let row = 0; row < rows; row++) {
    const left = firstLeft - (row * scale) / 2;
    const top = firstTop + row * rowHeight;
    if (top < -scale || top > camera.height + scale) continue;
    const end = Math.min(columns, (camera.width - left) / scale + 1);
    // One small path for each shade of a row fills far faster than one large path.
    /** @type {Map<number, Path2D>} */
    const paths = new Map();
    for (let column = Math.max(0, Math.floor(-left / scale)); column < end; column++) {
      const shade = shades[row * columns + column];
      if (shade === 0) continue;
      const path = paths.get(shade) ?? new Path2D();
      paths.set(shade, path);
      addHexagon(path, left + column * scale, top, scale * 0.92);
    }
    for (const [shade, path] of paths) {
      pen.fillStyle = `rgb(${palette.subarray(3 * shade, 3 * shade + 3).join()})`;
      pen.fill(path);
    }
  }
}

/** @type {{key: string, tile: HTMLCanvasElement} | undefined} */
let cachedTile;

/**
 * Fills an outline with a repeating tile, which draws the grid lines, and rounds the corners of square cells.
 * @param {CanvasRenderingContext2D} pen
 * @param {Camera} camera
 * @param {Path2D} outline
 * @param {Theme} theme
 */
export function drawGrid(pen, camera, outline, { dead, grid: line }) {
  if (camera.scale < (camera.hexagonal ? 2 * LEAST_DETAILED_WIDTH : LEAST_DETAILED_WIDTH)) return;
  const side = Math.round(camera.scale * camera.pixelRatio);
  const key = [side, camera.hexagonal, dead, line].join();
  if (cachedTile?.key !== key)
    cachedTile = { key, tile: camera.hexagonal ? hexagonTile(side, line) : squareTile(side, dead, line) };
  const tiling = pen.createPattern(cachedTile.tile, "repeat");
  if (!tiling) return;
  // A hexagon's tile starts at its centre, and a square's at its corner, on a whole pixel.
  const [left, top] = camera.hexagonal
    ? camera.toScreen(camera).map((at) => at * camera.pixelRatio)
    : camera.toScreen(camera, 0, 0).map((at) => Math.round(at * camera.pixelRatio));
  const stretch = camera.hexagonal ? (2 * HEX_ROW * side) / cachedTile.tile.height : 1;
  const place = new DOMMatrix().scale(1 / camera.pixelRatio);
  tiling.setTransform(place.translate(left, top).scale(1, stretch));
  pen.fillStyle = tiling;
  pen.fill(outline);
}

/**
 * @param {number} side
 * @param {string} dead
 * @param {string} line
 */
function squareTile(side, dead, line) {
  const tile = html("canvas", { width: side, height: side });
  const pen = context(tile);
  if (side >= 10) {
    const gap = Math.floor(side / 18);
    pen.rect(0, 0, side, side);
    pen.roundRect(1 + gap, 1 + gap, side - 1 - 2 * gap, side - 1 - 2 * gap, side / 6);
    pen.fillStyle = dead;
    pen.fill("evenodd");
  }
  pen.fillStyle = line;
  pen.fillRect(0, 0, side, 1);
  pen.fillRect(0, 0, 1, side);
  return tile;
}

/**
 * @param {number} side
 * @param {string} line
 */
function hexagonTile(side, line) {
  const tile = html("canvas", { width: side, height: Math.round(2 * HEX_ROW * side) });
  const pen = context(tile);
  pen.scale(1, tile.height / (2 * HEX_ROW * side));
  for (let row = 0; row <= 2; row++)
    for (let x = (row % 2) / 2; x <= 1; x++) addHexagon(pen, x * side, row * HEX_ROW * side, side);
  pen.strokeStyle = line;
  pen.stroke();
  return tile;
}

const previewed = new Samples();

/**
 * Fits a small picture of a pattern to a canvas of its own.
 * @param {HTMLCanvasElement} canvas
 * @param {{columns: number, rows: number, shades: Uint8Array, hexagonal: boolean}} picture
 * @param {Theme} theme
 */
export function preview(canvas, { columns, rows, shades, hexagonal }, theme, margin = 0) {
  const { width, height } = canvas;
  const camera = Object.assign(new Camera(), { width, height, hexagonal });
  camera.fit({ x: 0n, y: 0n, width: BigInt(columns || 1), height: BigInt(rows || 1) }, margin);
  const pen = context(canvas);
  const whole = new Path2D();
  whole.rect(0, 0, width, height);
  pen.fillStyle = theme.dead;
  pen.fill(whole);
  drawSamples(pen, camera, previewed.set({ columns, rows }, shades, paletteOf(theme.live)), { x: 0n, y: 0n });
  if (camera.scale >= 10) drawGrid(pen, camera, whole, theme);
}
