// Where the board is seen from. The centre is a big integer plus a fraction, so it is exact however far out it goes.

import { clamp } from "../numbers.js";
import { spanning } from "./area.js";
/** @import { Area, Cell } from "./area.js" */
/** @typedef {[number, number]} Point CSS pixels from the top left of the board. */
/** @typedef {{left: number, top: number, right: number, bottom: number}} Box Its sides, measured likewise. */

/** Hexagonal rows lie this far apart, and each is set half a cell to the left of the one above. */
export const HEX_ROW = Math.sqrt(3) / 2;
const HEX_CORNERS = [0, 1, 2, 3, 4, 5].map((turn) => [
  Math.sin((turn * Math.PI) / 3) / (2 * HEX_ROW),
  Math.cos((turn * Math.PI) / 3) / (2 * HEX_ROW),
]);
const ZOOM_RANGE = /** @type {const} */ ([-1000, 7]);
const CLOSEST_FIT = Math.log2(28);
/** In CSS pixels. */
const LEAST_ROOM = 80;
const GAP_TO_BARS = 6;

export class Camera {
  x = 0n;
  y = 0n;
  partX = 0;
  partY = 0;
  /** The binary logarithm of a cell's width in CSS pixels. */
  zoom = 3;
  width = 1;
  height = 1;
  pixelRatio = 1;
  hexagonal = false;

  /** A cell's width in CSS pixels. Cells that are large enough to look uneven get whole device pixels. */
  get scale() {
    const pixels = 2 ** this.zoom * this.pixelRatio;
    return (pixels < 3 ? pixels : Math.round(pixels)) / this.pixelRatio;
  }

  get rowHeight() {
    return this.hexagonal ? this.scale * HEX_ROW : this.scale;
  }

  /** @returns {Box} */
  get screen() {
    return { left: 0, top: 0, right: this.width, bottom: this.height };
  }

  /** The gap, in cells, at which an outline stands clear of the object in it. */
  get padding() {
    return Math.max(0.5, 3 / this.scale);
  }

  /** The cell in the middle of the screen. */
  get middleCell() {
    return this.cellAt([this.width / 2, this.height / 2]);
  }

  /** How many cells to the left each row is set from the one above. */
  get lean() {
    return this.hexagonal ? 0.5 : 0;
  }

  /** The least level at which a sample covers a pixel, so that no cell can fall between two. */
  get level() {
    return Math.max(0, Math.ceil(-Math.log2(this.rowHeight * Math.min(1, this.pixelRatio)) - 1e-9));
  }

  /**
   * Where a point of a cell is on the screen; by default its centre.
   * @param {Cell} cell
   * @returns {Point}
   */
  toScreen(cell, partX = 0.5, partY = 0.5) {
    const across = Number(cell.x - this.x) + partX - this.partX;
    const down = Number(cell.y - this.y) + partY - this.partY;
    return [this.width / 2 + (across - down * this.lean) * this.scale, this.height / 2 + down * this.rowHeight];
  }

  /**
   * How many cells a move on the screen covers.
   * @param {number} right
   * @param {number} down
   */
  toCells(right, down) {
    const rows = down / this.rowHeight;
    return [right / this.scale + rows * this.lean, rows];
  }

  /**
   * @param {Point} point
   * @returns {Cell}
   */
  cellAt([left, top]) {
    const [across, down] = this.toCells(left - this.width / 2, top - this.height / 2);
    const u = across + this.partX;
    const v = down + this.partY;
    const [dx, dy] =
      this.hexagonal && this.level === 0 ? nearestHexagon(u - 0.5, v - 0.5) : [Math.floor(u), Math.floor(v)];
    return { x: this.x + BigInt(dx), y: this.y + BigInt(dy) };
  }

  /**
   * @param {number} right
   * @param {number} down
   */
  pan(right, down) {
    const [across, rows] = this.toCells(right, down);
    const u = this.partX + across;
    const v = this.partY + rows;
    this.x += BigInt(Math.floor(u));
    this.y += BigInt(Math.floor(v));
    this.partX = u - Math.floor(u);
    this.partY = v - Math.floor(v);
  }

  /**
   * Zooms by powers of two, and leaves what is under a point where it is.
   * @param {number} steps
   * @param {Point} about
   */
  zoomBy(steps, [left, top] = [this.width / 2, this.height / 2]) {
    const right = left - this.width / 2;
    const down = top - this.height / 2;
    this.pan(right, down);
    this.zoom = clamp(this.zoom + steps, ...ZOOM_RANGE);
    this.pan(-right, -down);
  }

  /** @param {Area} area */
  centreOn({ x, y, width, height }) {
    this.x = x + width / 2n;
    this.y = y + height / 2n;
    this.partX = Number(width % 2n) / 2;
    this.partY = Number(height % 2n) / 2;
  }

  /**
   * The closest zoom at which an area can be seen whole.
   * @param {Area} area
   */
  zoomToHold(area, margin = 20, room = this.screen) {
    const columns = Number(area.width);
    const rows = Number(area.height);
    const across = Math.max(room.right - room.left - 2 * margin, 40) / (columns + rows * this.lean);
    const down = Math.max(room.bottom - room.top - 2 * margin, 40) / (rows * (this.hexagonal ? HEX_ROW : 1));
    const pixels = Math.min(across, down) * this.pixelRatio;
    return clamp(Math.log2((pixels < 3 ? pixels : Math.floor(pixels)) / this.pixelRatio), ...ZOOM_RANGE);
  }

  /**
   * Shows an area large, and near the middle.
   * @param {Area} area
   * @param {Box[]} bars What lies over the board, and must not hide the area.
   */
  fit(area, margin = 20, closest = CLOSEST_FIT, bars = []) {
    const rows = Number(area.height);
    const gap = Math.min(margin, GAP_TO_BARS);
    const views = roomsBeside(this.screen, bars).map((room) => {
      this.zoom = Math.min(this.zoomToHold(area, margin), this.zoomToHold(area, gap, room), closest);
      const halfWidth = ((Number(area.width) + rows * this.lean) * this.scale) / 2 + gap;
      const halfHeight = (rows * this.rowHeight) / 2 + gap;
      const right = this.width / 2 - clamp(this.width / 2, room.left + halfWidth, room.right - halfWidth);
      const down = this.height / 2 - clamp(this.height / 2, room.top + halfHeight, room.bottom - halfHeight);
      return { zoom: this.zoom, right, down, shift: Math.hypot(right, down) };
    });
    // Twice the size is worth a shift of a quarter of the screen.
    const reach = Math.min(this.width, this.height) / 4;
    const [best] = views.sort((a, b) => b.zoom - a.zoom + (a.shift - b.shift) / reach);
    this.zoom = best.zoom;
    this.centreOn(area);
    if (best.shift > 0) this.pan(best.right, best.down);
  }

  /** The cells on the screen, and those within a margin of it. */
  visible(margin = 0) {
    const right = this.width + margin - 1;
    const bottom = this.height + margin - 1;
    return spanning([-margin, right].flatMap((left) => [-margin, bottom].map((top) => this.cellAt([left, top]))));
  }

  /** The samples to ask for. The margin hides the moment that a pan takes to be answered. */
  window() {
    const { x, y, width, height } = this.visible(32 + this.scale);
    const shift = BigInt(this.level);
    const columns = Number(width >> shift) + 2;
    const rows = Number(height >> shift) + 2;
    return { x: x >> shift, y: y >> shift, level: this.level, columns, rows };
  }

  /** @param {Cell} cell */
  cellOutline(cell) {
    const path = new Path2D();
    const [left, top] = this.toScreen(cell);
    const side = Math.max(this.scale, 3);
    if (this.hexagonal) addHexagon(path, left, top, side);
    else path.roundRect(left - side / 2, top - side / 2, side, side, side / 6);
    return path;
  }

  /**
   * The corners of an area, clockwise from the top left, cut off a little way outside the screen.
   * @param {Area} area
   * @param {number} padding In cells.
   */
  corners(area, padding) {
    const reach = (this.width + this.height) / this.rowHeight + 4;
    /** @type {(from: bigint, length: bigint) => number[]} */
    const sides = (from, length) =>
      [Number(from) - padding, Number(from + length) + padding].map((side) => clamp(side, -reach, reach));
    const [left, right] = sides(area.x - this.x, area.width);
    const [top, bottom] = sides(area.y - this.y, area.height);
    /** @type {(x: number, y: number) => Point} */
    const corner = (x, y) => this.toScreen(this, x, y);
    return [corner(left, top), corner(right, top), corner(right, bottom), corner(left, bottom)];
  }

  /** @param {Area} area */
  areaOutline(area, padding = 0) {
    const path = new Path2D();
    for (const [left, top] of this.corners(area, padding)) path.lineTo(left, top);
    path.closePath();
    return path;
  }

  /** The view as links and autosaves hold it: x, y and zoom. */
  toString() {
    /** @type {(whole: bigint, part: number) => string} */
    const place = (whole, part) => `${whole}_${Math.min(Math.round(part * 1000), 999)}`;
    return `${place(this.x, this.partX)},${place(this.y, this.partY)},${this.zoom.toFixed(3)}`;
  }

  /**
   * @param {string} text
   * @returns {boolean} Whether the text was a view.
   */
  restore(text) {
    const parts = /^(-?\d{1,310})_(\d{1,3}),(-?\d{1,310})_(\d{1,3}),(-?\d{1,4}(?:\.\d+)?)$/.exec(text);
    if (!parts) return false;
    this.x = BigInt(parts[1]);
    this.y = BigInt(parts[3]);
    this.partX = Number(parts[2]) / 1000;
    this.partY = Number(parts[4]) / 1000;
    this.zoom = clamp(Number(parts[5]), ...ZOOM_RANGE);
    return true;
  }
}

/**
 * The parts of a box that lie wholly to one side of each bar; or the box itself, if the bars leave no room.
 * @param {Box} whole
 * @param {Box[]} bars
 */
function roomsBeside(whole, bars) {
  let rooms = [whole];
  for (const bar of bars) {
    rooms = rooms.flatMap((room) => [
      { ...room, left: Math.max(room.left, bar.right) },
      { ...room, right: Math.min(room.right, bar.left) },
      { ...room, top: Math.max(room.top, bar.bottom) },
      { ...room, bottom: Math.min(room.bottom, bar.top) },
    ]);
  }
  rooms = rooms.filter(({ left, top, right, bottom }) => Math.min(right - left, bottom - top) >= LEAST_ROOM);
  return rooms.length > 0 ? rooms : [whole];
}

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
 * The hexagon that holds a point is the one with the nearest centre.
 * @param {number} u
 * @param {number} v
 */
function nearestHexagon(u, v) {
  const candidates = [0, 1].flatMap((i) => [0, 1].map((j) => [Math.floor(u) + i, Math.floor(v) + j]));
  /** @param {number[]} centre */
  const distance = ([x, y]) => Math.hypot(x - u - (y - v) / 2, (y - v) * HEX_ROW);
  return candidates.reduce((best, next) => (distance(next) < distance(best) ? next : best));
}
