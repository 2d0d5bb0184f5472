// The tools. Presses and drags go to the lab, whether they come from a mouse, a finger or the keyboard.

import { all, button, say } from "../dom.js";
import { setName } from "../icons.js";
import { status, tell, watch } from "../lab.js";
import { notify } from "../notices.js";
import { clamp, grouped } from "../numbers.js";
import { contains } from "./area.js";
import { drawnState, onChooseState } from "./palette.js";
import { floating, mayFloat, outlines } from "./selection.js";
import { addOverlay, camera, canvas, MARKER, pan, redraw } from "./view.js";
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
const isSelected = (cell) => !!cell && outlines.some((area) => contains(area, cell));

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

/**
 * The lab decides what this does, as only it knows what is selected or floating when the press has its turn.
 * @type {Gesture}
 */
export function useTool(start, touch = false) {
  const isTooFine = camera.level > 0 && (tool === "draw" || tool === "erase");
  const used = isTooFine ? "pan" : tool;
  if (isTooFine && !mayFloat()) notify("Cells are smaller than a pixel here. Zoom in to draw.");
  let last = camera.cellAt(start);
  const missesLifted = status?.selection?.floating === "lifted" && !isSelected(last);
  if (used === "pan" && (!mayFloat() || missesLifted)) return panning(start);
  tell("press", { at: last, tool: used, touch, state: drawnState });
  return {
    move(point) {
      const to = camera.cellAt(point);
      if (to.x === last.x && to.y === last.y) return;
      const crossed = camera.level === 0 ? cellsBetween(camera.toScreen(last), camera.toScreen(to)) : [];
      tell("drag", { to, trail: crossed.map(({ x, y }) => [Number(x - to.x), Number(y - to.y)]) });
      last = to;
    },
    end: () => tell("release"),
  };
}

chooseTool(tool);
onChooseState(() => chooseTool("draw"));
for (const direction of /** @type {const} */ (["undo", "redo"])) {
  watch(
    (status) => status[direction],
    (change) => {
      button(direction).disabled = !change;
      setName(button(direction), `${direction === "undo" ? "Undo" : "Redo"} ${change ?? ""}`.trim());
    },
  );
}
button("clear-board").onclick = () => tell("blank");
addOverlay((pen) => {
  if (!pointed || floating || camera.level > 0) return;
  pen.strokeStyle = MARKER;
  pen.lineWidth = 1.5;
  pen.stroke(camera.cellOutline(pointed));
});
