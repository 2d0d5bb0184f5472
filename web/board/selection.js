// The selection, and the floating piece: a paste or a moved selection that has not been put down yet.

import { copyText } from "../clipboard.js";
import { density } from "../controls/density.js";
import { button, element, say } from "../dom.js";
import { ask, onWelcome, status, tell } from "../lab.js";
import { notify } from "../notices.js";
import { grouped, randomSeed } from "../numbers.js";
import { toArea } from "./area.js";
import { drawSamples, plainPalette, Samples } from "./cells.js";
import { addOverlay, camera, canvas, fit, look, redraw, showArea } from "./view.js";
/** @import { Reply, Source } from "../protocol.js" */
/** @import { Area, Cell } from "./area.js" */

/** @typedef {"left" | "right" | "flip_x" | "flip_y"} Turn */

export const MARKER = "#f08c00";

/** @type {Area | null} */
export let selection = null;

/**
 * `area` is where the piece would land. A moved selection has no source.
 * @type {{area: Area, samples: Samples, source?: Source} | null}
 */
export let floating = null;

function changed() {
  const area = floating?.area ?? selection;
  element("edit-bar").hidden = !area;
  element("selection-actions").hidden = !!floating;
  element("paste-actions").hidden = !floating?.source;
  say("edit-size", area && `${grouped(area.width)} × ${grouped(area.height)}`);
  say("identify", selection ? "Identify the selection" : "Identify the board");
  redraw();
}

/** @param {Area | null} area */
export function select(area) {
  selection = area;
  changed();
}

export const selectAll = () => select(status?.bounds ? toArea(status.bounds) : null);

export const fitSelection = () => (selection ? showArea(selection, 70) : fit());

/** Puts away the floating piece if there is one, or else the selection. */
export function deselect() {
  if (floating) floating = null;
  else selection = null;
  changed();
}

export function deselectAll() {
  floating = null;
  select(null);
}

/**
 * @param {Reply} reply
 * @param {Cell} centre
 * @param {Source} [source]
 */
function showFloating({ value, bytes }, centre, source) {
  const samples = new Samples().set(value.window, bytes, plainPalette(MARKER));
  floating = { area: { x: 0n, y: 0n, width: BigInt(value.width), height: BigInt(value.height) }, samples, source };
  centreFloating(centre);
  changed();
}

/** @param {Area} area */
export const centreOf = ({ x, y, width, height }) => ({ x: x + width / 2n, y: y + height / 2n });

/** @param {Cell} centre */
export function centreFloating({ x, y }) {
  if (!floating) return;
  const { width, height } = floating.area;
  floating.area = { x: x - width / 2n, y: y - height / 2n, width, height };
  redraw();
}

/**
 * Makes a pattern the floating piece.
 * @param {Source} source
 * @param {Cell} centre
 * @returns {Promise<string | undefined>} The rule that it was made for, if that is not the board's.
 */
export async function paste(source, centre = camera.cellAt([camera.width / 2, camera.height / 2])) {
  const reply = await ask("float", { library: source.library }, source.bytes);
  selection = null;
  showFloating(reply, centre, source);
  canvas.focus();
  return reply.value.other_rule;
}

/** Picks the selected cells up. They stay on the board until they are put down. */
export async function lift() {
  const area = selection;
  if (area) showFloating(await ask("lift", { area }), centreOf(area));
}

export function drop() {
  if (!floating) return;
  const { area, source } = floating;
  tell("drop", { x: area.x, y: area.y });
  floating = null;
  select(source ? null : area);
}

/** @param {Turn} turn Applied to the floating piece, or else the selection, or else the whole pattern. */
export async function turn(turn) {
  if (floating) {
    const reply = await ask("turn_floating", { turn });
    if (floating) showFloating(reply, centreOf(floating.area), floating.source);
    return;
  }
  const { value } = await ask("turn", { turn, area: selection });
  if (selection) select(toArea(value));
}

/** @param {boolean} outside */
export function clear(outside) {
  if (selection) tell("clear", { area: selection, outside });
}

/** Copies the selection, or else the whole pattern, as RLE. */
export async function copy() {
  const text = ask("export", { format: "rle", area: selection }).then(({ bytes }) => new TextDecoder().decode(bytes));
  if (await copyText(text, "The cells as RLE")) notify("Copied as RLE.");
}

export async function cut() {
  const area = selection;
  if (!area) return;
  await copy();
  tell("clear", { area, outside: false });
}

/** @param {CanvasRenderingContext2D} pen */
function draw(pen) {
  if (floating && !floating.source && selection) {
    pen.fillStyle = `${look.theme.dead}cc`;
    pen.fill(camera.areaOutline(selection));
  }
  const area = floating?.area ?? selection;
  if (!area) return;
  const outline = camera.areaOutline(area);
  pen.fillStyle = `${MARKER}1c`;
  pen.fill(outline);
  if (floating) {
    pen.setLineDash([6, 4]);
    drawSamples(pen, camera, floating.samples, area);
  }
  pen.strokeStyle = MARKER;
  pen.lineWidth = 1.5;
  pen.stroke(outline);
}

addOverlay(draw);
onWelcome(deselectAll);
button("fill").onclick = () => tell("fill", { area: selection, density: density(), seed: randomSeed() });
button("deselect").onclick = deselect;
