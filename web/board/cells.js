// Paints the lab's samples on a canvas, as squares or hexagons.

import { context, html } from "../dom.js";
import { HEX_ROW } from "./camera.js";
import { addHexagon } from "./shapes.js";
/** @import { Cell } from "./area.js" */
/** @import { Camera } from "./camera.js" */

/** Narrower cells, in CSS pixels, show neither their shape nor grid lines. */
const SHAPELY = 5;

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
 * A palette in which every shade is one colour.
 * @param {string} colour As `#rrggbb`.
 */
export function plainPalette(colour) {
  return Uint8Array.from({ length: 3 * 256 }, (_, index) =>
    parseInt(colour.slice(1 + 2 * (index % 3), 3 + 2 * (index % 3)), 16),
  );
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Camera} camera
 * @param {Samples} samples
 * @param {Cell} corner The top left cell of the first sample.
 */
export function drawSamples(pen, camera, samples, corner) {
  if (samples.shades.length === 0) return;
  if (camera.hexagonal && samples.level === 0 && camera.scale >= SHAPELY)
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
 * Lays a repeating stencil over an outline. It draws the grid lines, and rounds the corners of square cells.
 * @param {CanvasRenderingContext2D} pen
 * @param {Camera} camera
 * @param {Path2D} outline
 * @param {string} dead
 * @param {string} line
 */
export function drawGrid(pen, camera, outline, dead, line) {
  if (camera.scale < (camera.hexagonal ? 2 * SHAPELY : SHAPELY)) return;
  const side = Math.round(camera.scale * camera.pixelRatio);
  const key = [side, camera.hexagonal, dead, line].join();
  if (cachedTile?.key !== key)
    cachedTile = { key, tile: camera.hexagonal ? hexagonTile(side, line) : squareTile(side, dead, line) };
  const stencil = pen.createPattern(cachedTile.tile, "repeat");
  if (!stencil) return;
  const place = new DOMMatrix().scale(1 / camera.pixelRatio);
  if (camera.hexagonal) {
    const [left, top] = camera.toScreen(camera).map((at) => at * camera.pixelRatio);
    stencil.setTransform(place.translate(left, top).scale(1, (2 * HEX_ROW * side) / cachedTile.tile.height));
  } else {
    stencil.setTransform(
      place.translate(...camera.toScreen(camera, 0, 0).map((at) => Math.round(at * camera.pixelRatio))),
    );
  }
  pen.fillStyle = stencil;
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
  for (const [x, y] of [
    [0, 0],
    [1, 0],
    [0.5, 1],
    [0, 2],
    [1, 2],
  ])
    addHexagon(pen, x * side, y * HEX_ROW * side, side);
  pen.strokeStyle = line;
  pen.stroke();
  return tile;
}
