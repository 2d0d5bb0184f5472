// Turns mouse, pen, wheel and touch events on the board into drags and zooms.

import { magnify, orbiting } from "../explain/spacetime.js";
import { IS_EMBEDDED } from "../mode.js";
import { clamp } from "../numbers.js";
import { followMouse, mouseLeft } from "./aim.js";
import { panning, pointAt, useTool } from "./tools.js";
import { camera, canvas, look, zoom } from "./view.js";
/** @import { Point } from "./camera.js" */
/** @import { Drag, Gesture } from "./tools.js" */

/** A finger does nothing until it has moved this far or lifted, so that a pinch never draws. */
const TOUCH_SLACK = 8;

/** @type {Map<number, Point>} */
const pressed = new Map();
/** @type {Drag | undefined} */
let drag;
/** @type {Point | undefined} */
let undecidedTouch;

/**
 * @param {MouseEvent} event
 * @returns {Point}
 */
function pointOf(event) {
  const { left, top } = canvas.getBoundingClientRect();
  return [event.clientX - left, event.clientY - top];
}

/** @type {(steps: number, about: Point) => void} */
const zoomAbout = (steps, about) => (look.spacetime ? magnify(steps) : zoom(steps, about));

/** @type {Gesture} */
const movingView = (point) => (look.spacetime ? orbiting(point) : panning(point));

/** @type {Gesture} */
const usingTool = (point, touch) => (look.spacetime ? orbiting(point) : useTool(point, touch));

/** @returns {{middle: Point, spread: number}} */
function fingers() {
  const [a, b] = pressed.values();
  return { middle: [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2], spread: Math.max(1, Math.hypot(a[0] - b[0], a[1] - b[1])) };
}

/** @returns {Drag} */
function pinching() {
  let last = fingers();
  const viewDrag = movingView(last.middle);
  return {
    move() {
      const now = fingers();
      viewDrag.move(now.middle);
      zoomAbout(Math.log2(now.spread / last.spread), now.middle);
      last = now;
    },
  };
}

function endDrag() {
  drag?.end?.();
  drag = undefined;
  undecidedTouch = undefined;
}

canvas.onpointerdown = (event) => {
  const point = pointOf(event);
  canvas.setPointerCapture(event.pointerId);
  pressed.set(event.pointerId, point);
  pointAt(camera.cellAt(point));
  endDrag();
  if (pressed.size > 1) drag = pinching();
  else if (event.pointerType === "touch") undecidedTouch = point;
  else drag = event.button === 0 && !event.altKey ? usingTool(point, false) : movingView(point);
};

canvas.onpointermove = (event) => {
  const point = pointOf(event);
  if (pressed.has(event.pointerId)) pressed.set(event.pointerId, point);
  if (undecidedTouch && Math.hypot(point[0] - undecidedTouch[0], point[1] - undecidedTouch[1]) > TOUCH_SLACK) {
    drag = usingTool(undecidedTouch, true);
    undecidedTouch = undefined;
  }
  if (drag) drag.move(point);
  else if (event.pointerType !== "touch") followMouse(point, event.timeStamp);
  pointAt(look.spacetime ? null : camera.cellAt(point));
};

/** @param {PointerEvent} event */
function release(event) {
  if (undecidedTouch && event.type === "pointerup") drag = usingTool(undecidedTouch, true);
  pressed.delete(event.pointerId);
  endDrag();
}

/** @param {WheelEvent} event */
function wheel(event) {
  // In an iframe, the wheel scrolls the page around it.
  if (IS_EMBEDDED && !event.ctrlKey) return;
  event.preventDefault();
  const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 33);
  // A pinch on a trackpad comes as small turns of the wheel with Ctrl held.
  zoomAbout(clamp(-pixels / (event.ctrlKey ? 60 : 240), -1, 1), pointOf(event));
}

canvas.onpointerup = release;
canvas.onpointercancel = release;
canvas.onpointerleave = (event) => {
  if (event.pointerType === "touch") return;
  mouseLeft(pointOf(event));
  pointAt(null);
};
canvas.oncontextmenu = (event) => event.preventDefault();
canvas.addEventListener("wheel", wheel, { passive: false });
