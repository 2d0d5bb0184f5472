// What a press and a drag do with each tool, whether they come from a mouse, a finger or the keyboard.

import { all, button, say } from "../dom.js";
import { setName } from "../icons.js";
import { tell, watch } from "../lab.js";
import { notify } from "../notices.js";
import { clamp, grouped } from "../numbers.js";
import { contains, spanning } from "./area.js";
import { centreFloating, centreOf, drop, floating, deselectAll, lift, MARKER, select, selection } from "./selection.js";
import { addOverlay, camera, canvas, pan, redraw } from "./view.js";
/** @import { Cell } from "./area.js" */
/** @import { Point } from "./camera.js" */

/** @typedef {{move: (point: Point) => void, end?: () => void}} Drag */
/** @typedef {(start: Point, touch?: boolean) => Drag} Gesture What a press starts. */

const LONGEST_LINE = 20000;

export let tool = "draw";
/** The cell under the pointer, or under the keyboard's cursor. @type {Cell | null} */
export let pointed = null;
/** @type {((cell: Cell | null) => void)[]} */
const pointListeners = [];

/** @param {(cell: Cell | null) => void} listener */
export const onPoint = (listener) => pointListeners.push(listener);

/** @param {string} name */
export function chooseTool(name) {
  tool = name;
  canvas.dataset.tool = name;
  for (const choice of all("button[data-tool]")) choice.ariaPressed = String(choice.dataset.tool === name);
}

/** @param {Cell | null} cell */
const isSelected = (cell) => !!cell && !!selection && contains(selection, cell);

/** @param {Cell | null} cell */
export function pointAt(cell) {
  if (cell?.x === pointed?.x && cell?.y === pointed?.y) return;
  pointed = cell;
  say("place", cell && camera.level === 0 ? `x ${grouped(cell.x)}   y ${grouped(cell.y)}` : null);
  canvas.classList.toggle("movable", !!floating || (tool === "select" && isSelected(cell)));
  for (const listener of pointListeners) listener(cell);
  redraw();
}

/** @type {Gesture} */
export function panning(start) {
  let last = start;
  return {
    move(point) {
      pan(last[0] - point[0], last[1] - point[1]);
      last = point;
    },
  };
}

/**
 * The cells along a line on the screen, each touching the one before.
 * @param {Point} from
 * @param {Point} to
 */
function cellsBetween(from, to) {
  const length = Math.max(Math.abs(to[0] - from[0]), Math.abs(to[1] - from[1]));
  const steps = clamp(Math.round((length / camera.scale) * (camera.hexagonal ? 3 : 1)), 1, LONGEST_LINE);
  return Array.from({ length: steps + 1 }, (_, step) =>
    camera.cellAt([from[0] + ((to[0] - from[0]) * step) / steps, from[1] + ((to[1] - from[1]) * step) / steps]),
  );
}

/** @type {Gesture} */
function painting(start) {
  const erase = tool === "erase";
  /** @type {(cells: Cell[], first: boolean) => void} */
  const paint = (cells, first) => {
    const { x, y } = cells[0];
    tell("paint", { x, y, erase, first, offsets: cells.map((cell) => [Number(cell.x - x), Number(cell.y - y)]) });
  };
  let last = camera.cellAt(start);
  paint([last], true);
  return {
    move(point) {
      const cell = camera.cellAt(point);
      if (camera.level > 0 || (cell.x === last.x && cell.y === last.y)) return;
      paint(cellsBetween(camera.toScreen(last), camera.toScreen(cell)), false);
      last = cell;
    },
  };
}

/** @type {Gesture} */
function selecting(start) {
  const anchor = camera.cellAt(start);
  select(null);
  return { move: (point) => select(spanning([anchor, camera.cellAt(point)])) };
}

/**
 * @param {Point} start
 * @param {Cell} centre
 * @returns {Drag}
 */
function moving(start, centre) {
  const grip = camera.cellAt(start);
  /** @type {Promise<void> | undefined} */
  let lifted;
  return {
    move(point) {
      const { x, y } = camera.cellAt(point);
      if (!lifted && x === grip.x && y === grip.y) return;
      lifted = (lifted ?? lift()).then(() => centreFloating({ x: centre.x + x - grip.x, y: centre.y + y - grip.y }));
    },
    end: () => lifted?.then(drop),
  };
}

/**
 * A mouse puts a floating piece down where it is. A finger drags it about first, and puts it down with a tap.
 * @type {Gesture}
 */
function placing(start, touch = false) {
  let dragged = false;
  centreFloating(camera.cellAt(start));
  return {
    move(point) {
      dragged = touch;
      centreFloating(camera.cellAt(point));
    },
    end: () => dragged || drop(),
  };
}

/** @type {Gesture} */
export function useTool(start, touch = false) {
  if (floating) return placing(start, touch);
  if (tool === "pan") return panning(start);
  if (tool === "select" && selection && isSelected(camera.cellAt(start))) return moving(start, centreOf(selection));
  if (tool === "select") return selecting(start);
  if (camera.level === 0) return painting(start);
  notify("Cells are smaller than a pixel here. Zoom in to draw.");
  return panning(start);
}

/** @param {"undo" | "redo"} direction */
export function undoOrRedo(direction) {
  deselectAll();
  tell(direction);
}

chooseTool(tool);
for (const direction of /** @type {const} */ (["undo", "redo"])) {
  watch(
    (status) => status[direction],
    (change) => {
      button(direction).disabled = !change;
      setName(button(direction), `${direction === "undo" ? "Undo" : "Redo"} ${change ?? ""}`.trim());
    },
  );
}
button("clear-board").onclick = () => {
  deselectAll();
  tell("blank");
};
addOverlay((pen) => {
  if (!pointed || floating || camera.level > 0) return;
  pen.strokeStyle = MARKER;
  pen.lineWidth = 1.5;
  pen.stroke(camera.cellOutline(pointed));
});
