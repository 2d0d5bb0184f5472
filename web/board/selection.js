// The selection, and the floating piece: a paste or a moved selection that has not been put down yet.
// The lab holds both. This shows them as of the latest frame, and passes on what the user means to do with them.

import { copyText } from "../clipboard.js";
import { density } from "../controls/density.js";
import { button, byId, element, say } from "../dom.js";
import { ask, status, tell, watch } from "../lab.js";
import { notify } from "../notices.js";
import { grouped, randomSeed } from "../numbers.js";
import { toArea } from "./area.js";
import { addOverlay, camera, canvas, fit, MARKER, showArea } from "./view.js";
/** @import { Reply, SelectionStatus, Source } from "../protocol.js" */
/** @import { Area, Cell } from "./area.js" */

/** @type {Area | null} */
export let selection = null;
/** A moved selection has no source. @type {{source?: Source} | null} */
export let floating = null;
/** The rectangles of the selection or the floating piece: several, if it wraps round an edge. @type {Area[]} */
export let outlines = [];

const pasteMode = byId("paste-mode", HTMLSelectElement);
/** @type {Source | undefined} */
let lastPasted;
let floatsUnanswered = 0;
let copiesUnderWay = 0;

/** Whether a piece floats, or may by the time that a request made now has its turn. */
export const mayFloat = () => !!floating || floatsUnanswered > 0;

/** Whether the clipboard has yet to get what was last copied. */
export const isCopying = () => copiesUnderWay > 0;

/** @param {Promise<Reply>} reply To a request that may leave a piece floating. */
function expectFloating(reply) {
  floatsUnanswered += 1;
  return reply.finally(() => (floatsUnanswered -= 1));
}

/** @param {SelectionStatus | null} latest */
function show(latest) {
  const area = latest && toArea(latest.area);
  const isPaste = latest?.floating === "pasted";
  selection = isPaste ? null : area;
  floating = latest?.floating ? { source: isPaste ? lastPasted : undefined } : null;
  outlines = latest?.outlines.map(toArea) ?? [];
  element("edit-bar").hidden = !area;
  element("selection-actions").hidden = !!floating;
  element("paste-actions").hidden = !floating;
  element("open-paste").hidden = !floating?.source;
  pasteMode.value = latest?.paste_mode ?? pasteMode.value;
  say("edit-size", area && `${grouped(area.width)} × ${grouped(area.height)}`);
}

export const fitSelection = () => (selection ? showArea(selection, 70) : fit());

/**
 * @param {Promise<Reply>} reply
 * @param {Source} [source]
 */
async function showPasted(reply, source) {
  const { value } = await expectFloating(reply);
  lastPasted = source;
  show(status?.selection ?? null);
  return value.other_rule;
}

/**
 * Makes a pattern the floating piece.
 * @param {Source} source
 * @param {Cell} centre
 * @returns {Promise<string | null>} The rule that it was made for, if that is not the board's.
 */
export function paste(source, centre = camera.middleCell) {
  const { bytes, ...name } = source;
  canvas.focus();
  return showPasted(ask("paste", { source: name, centre }, bytes), source);
}

/** @param {Cell} centre */
export const pasteCopied = (centre = camera.middleCell) => showPasted(ask("paste_copied", { centre }));

/** @param {Cell} centre Where a paste is to float. */
export function aim(centre) {
  if (mayFloat()) tell("aim", centre);
}

/**
 * Moves the floating piece.
 * @param {bigint} dx
 * @param {bigint} dy
 * @param {boolean} lift Whether to pick the selection up, if nothing floats.
 * @returns {Promise<boolean>} Whether there was anything to move.
 */
export const nudge = async (dx, dy, lift) => (await expectFloating(ask("nudge", { dx, dy, lift }))).value;

/**
 * Copies the selection, or else the whole pattern, as RLE.
 * @param {boolean} cut
 */
export async function copy(cut) {
  const text = ask("copy", { cut }).then(({ bytes }) => new TextDecoder().decode(bytes));
  copiesUnderWay += 1;
  if (await copyText(text, "The cells as RLE").finally(() => (copiesUnderWay -= 1))) notify("Copied as RLE.");
}

/** @param {CanvasRenderingContext2D} pen */
function draw(pen) {
  pen.fillStyle = `${MARKER}1c`;
  pen.strokeStyle = MARKER;
  pen.lineWidth = 1.5;
  pen.setLineDash(floating ? [6, 4] : []);
  for (const area of outlines) {
    const outline = camera.areaOutline(area);
    pen.fill(outline);
    pen.stroke(outline);
  }
}

addOverlay(draw);
watch((status) => status.selection, show);
button("fill").onclick = () => tell("fill", { density: density(), seed: randomSeed() });
pasteMode.onchange = () => (tell("paste_mode", { mode: pasteMode.value }), canvas.focus());
button("drop").onclick = () => tell("place");
button("deselect").onclick = () => tell("deselect");
