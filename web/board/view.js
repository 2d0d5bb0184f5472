// The board on the screen: tells the lab what is being looked at, and paints what comes back.

import { all, button, byId, context, element, reducedMotion, say } from "../dom.js";
import { onFrame, onWelcome, status, tell } from "../lab.js";
import { grouped } from "../numbers.js";
import { toArea } from "./area.js";
import { Camera } from "./camera.js";
import { drawGrid, drawSamples, paletteOf, Samples } from "./cells.js";
/** @import { Frame, SpaceTime, Theme, Window } from "../protocol.js" */
/** @import { Area, Cell } from "./area.js" */
/** @import { Point } from "./camera.js" */

/** The colour of the selection, a paste and the cell under the pointer. */
export const MARKER = "#f08c00";
const FOLLOW_MARGIN = 40;

export const canvas = byId("board", HTMLCanvasElement);
export const camera = new Camera();

/** What the lab is to put in each frame, besides the cells that the camera sees. */
export const look = {
  /** @type {Theme} */
  theme: { live: "#808080", dead: "#808080", grid: "#808080", accent: "#808080", age: false, trails: false },
  grid_lines: true,
  follow: false,
  /** @type {Cell | null} */
  probe: null,
  tint: false,
  graph: false,
  /** @type {SpaceTime | null} */
  spacetime: null,
};

/** The theme, on the background of the rule if that has colours of its own. */
export const boardTheme = () => ({ ...look.theme, ...frame?.status.rule.board_colours });

const pen = context(canvas);
const samples = new Samples();
const floatingSamples = new Samples();
/** @type {((pen: CanvasRenderingContext2D) => void)[]} */
const overlays = [];
/** @type {(() => void)[]} */
const changeListeners = [];
/** @type {Frame | undefined} */
let frame;
let drawPending = false;
let lookPending = false;
/** Fits the last area again after a change of size, until the user moves the view. @type {(() => void) | undefined} */
let refit;

/** @param {(pen: CanvasRenderingContext2D) => void} overlay Drawn over the cells, in CSS pixels. */
export const addOverlay = (overlay) => overlays.push(overlay);

/** @param {() => void} listener Called when the camera or `look` changes. */
export const onLookChange = (listener) => changeListeners.push(listener);

export function redraw() {
  if (!drawPending) requestAnimationFrame(draw);
  drawPending = true;
}

/**
 * Call after moving the camera, or to change what frames hold.
 * @param {Partial<typeof look>} changes
 */
export function updateLook(changes = {}) {
  Object.assign(look, changes);
  redraw();
  if (!lookPending) queueMicrotask(sendLook);
  lookPending = true;
}

function sendLook() {
  lookPending = false;
  tell("look", { ...look, window: camera.window() });
  button("follow").ariaPressed = String(look.follow);
  const cells = 1 / camera.scale;
  const rounded = cells < 1e4 ? grouped(Math.round(cells)) : `2^${Math.round(-camera.zoom)}`;
  say("scale", cells <= 1 ? `${Number(camera.scale.toFixed(1))}:1` : `1:${rounded}`);
  for (const listener of changeListeners) listener();
}

/**
 * @param {number} right
 * @param {number} down
 */
export function pan(right, down) {
  camera.pan(right, down);
  refit = undefined;
  updateLook({ follow: false });
}

/**
 * @param {number} steps
 * @param {Point} [about]
 */
export function zoom(steps, about) {
  refit = undefined;
  camera.zoomBy(steps, look.follow ? undefined : about);
  // Following would zoom straight out again.
  const losesSight =
    steps > 0 && !!status?.bounds && camera.zoom > camera.zoomToHold(toArea(status.bounds), FOLLOW_MARGIN);
  updateLook({ follow: look.follow && !losesSight });
}

/** Where the bars of buttons lie over the board. */
const bars = () =>
  all(".float")
    .filter((bar) => bar.offsetWidth > 0)
    .map(({ offsetLeft: left, offsetTop: top, offsetWidth, offsetHeight }) => {
      return { left, top, right: left + offsetWidth, bottom: top + offsetHeight };
    });

/**
 * @param {Area} area
 * @param {number} [margin]
 * @param {number} [closest]
 */
export function showArea(area, margin, closest) {
  refit = () => camera.fit(area, margin, closest, bars());
  refit();
  updateLook({ follow: false });
}

/**
 * @param {string} view As `camera.toString()` gives it.
 * @returns {boolean} Whether it was one.
 */
export function showView(view) {
  refit = undefined;
  updateLook({ follow: false });
  return camera.restore(view);
}

/** Keeps the zoom as it is when the board changes size. */
export const stopRefitting = () => (refit = undefined);

/** Shows the whole of a bounded board, or else all that lives. */
export function fit() {
  const area = status?.board.bounded ? status.board.area : status?.bounds;
  const margin = status?.board.bounded ? 16 : Math.min(camera.width, camera.height) / 8;
  const { follow } = look;
  showArea(area ? toArea(area) : { x: -20n, y: -15n, width: 40n, height: 30n }, margin);
  updateLook({ follow });
}

export const toggleFollow = () => updateLook({ follow: !look.follow });

/** Keeps the pattern in the middle and in view. The camera glides, as a ship's bounds move by fits and starts. */
function follow() {
  if (!look.follow || !status?.bounds) return;
  const bounds = toArea(status.bounds);
  const before = camera.toString();
  refit = undefined;
  camera.zoom = Math.min(camera.zoom, camera.zoomToHold(bounds, FOLLOW_MARGIN));
  const [left, top] = camera.toScreen(bounds, Number(bounds.width) / 2, Number(bounds.height) / 2);
  const right = left - camera.width / 2;
  const down = top - camera.height / 2;
  const distance = Math.hypot(right, down);
  if (distance > 40 + 3 * camera.scale || reducedMotion.matches) camera.centreOn(bounds);
  else if (distance > 0.5) camera.pan(right / 10, down / 10);
  if (camera.toString() !== before) updateLook();
}

function draw() {
  drawPending = false;
  if (!frame) return;
  follow();
  pen.setTransform(camera.pixelRatio, 0, 0, camera.pixelRatio, 0, 0);
  pen.fillStyle = (frame.spacetime ? look.theme : boardTheme()).dead;
  pen.fillRect(0, 0, camera.width + 1, camera.height + 1);
  if (!frame.spacetime) drawBoard(frame);
  else if (samples.shades.length > 0) pen.drawImage(samples.coloured(), 0, 0, camera.width, camera.height);
}

/** @param {Window} window */
const cornerOf = ({ x, y, level }) => ({ x: BigInt(x) << BigInt(level), y: BigInt(y) << BigInt(level) });

/** @param {Frame} frame */
function drawBoard({ window, overlay, status: { board } }) {
  const screen = new Path2D();
  screen.rect(0, 0, camera.width + 1, camera.height + 1);
  const inside = board.area ? camera.areaOutline(toArea(board.area), camera.hexagonal ? 0.2 : 0) : screen;
  if (board.area) {
    screen.addPath(inside);
    pen.fillStyle = "#80808c22";
    pen.fill(screen, "evenodd");
  }
  drawSamples(pen, camera, samples, cornerOf(window));
  if (overlay) drawSamples(pen, camera, floatingSamples, cornerOf(overlay));
  if (look.grid_lines) drawGrid(pen, camera, inside, boardTheme());
  if (board.area) {
    pen.save();
    pen.strokeStyle = `${boardTheme().live}99`;
    pen.lineWidth = board.edges === "dead" ? 3 : 1;
    pen.setLineDash(board.edges === "dead" ? [] : [5, 5]);
    pen.stroke(inside);
    pen.restore();
  }
  for (const drawOverlay of overlays) {
    pen.save();
    drawOverlay(pen);
    pen.restore();
  }
}

function measure() {
  const stage = element("stage").getBoundingClientRect();
  // The canvas takes whole device pixels, as a fraction of one would blur it all.
  canvas.width = Math.ceil(stage.width * devicePixelRatio);
  canvas.height = Math.ceil(stage.height * devicePixelRatio);
  const width = canvas.width / devicePixelRatio;
  const height = canvas.height / devicePixelRatio;
  Object.assign(canvas.style, { width: `${width}px`, height: `${height}px` });
  Object.assign(camera, { width, height, pixelRatio: devicePixelRatio });
  if (!look.follow) refit?.();
  draw();
  updateLook();
}

/** Moving the window to another screen can change the pixel ratio and nothing else. */
function watchPixelRatio() {
  measure();
  matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", watchPixelRatio, { once: true });
}

watchPixelRatio();
new ResizeObserver(measure).observe(element("stage"));
onWelcome(() => updateLook());
onFrame((latest) => {
  frame = latest;
  const count = latest.window.columns * latest.window.rows;
  samples.set(latest.window, latest.shades.subarray(0, count), latest.palette);
  if (latest.overlay)
    floatingSamples.set(latest.overlay, latest.shades.subarray(count), paletteOf(look.theme.grid, MARKER));
  if (camera.hexagonal !== latest.status.rule.hexagonal) {
    camera.hexagonal = latest.status.rule.hexagonal;
    updateLook();
  }
  redraw();
});
