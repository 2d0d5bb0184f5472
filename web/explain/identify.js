// What the board holds: a report, a tally, and a label on each object.

import { ends, spanning, toArea } from "../board/area.js";
import { addOverlay, boardTheme, camera, fit, MARKER, redraw, showArea } from "../board/view.js";
import { all, button, element, html, say } from "../dom.js";
import { ask, Refusal, status, tell, watch } from "../lab.js";
import { grouped } from "../numbers.js";
import { showFigures, showPeriodMap } from "./figures.js";
import { overlap, placeLabels } from "./labels.js";
import { onPanel, openPanel } from "./panel.js";
/** @import { WireArea } from "../protocol.js" */
/** @import { PeriodRow } from "./figures.js" */

/**
 * @typedef {object} Report
 * @property {string} title
 * @property {string} summary
 * @property {string | null} apgcode
 * @property {[label: string, value: string][]} figures
 * @property {PeriodRow[]} periods The legend of the period map.
 * @property {number} edition
 * @property {WireArea | null} selection What was identified, if not the whole board.
 * @property {string} generation When the objects lie where `objects` says.
 * @property {boolean} lasting Whether they go on as they are from then on.
 * @property {string | null} settles_at
 * @property {{name: string, detail: string, count: number}[]} tally
 * @property {{row: number, area: WireArea, period: number, dx: number, dy: number, label: string}[]} objects
 */

const MOST_LABELS = 200;
const LABEL_SIZE = { letter: 6, margin: 12, height: 19 };
const REST_MS = 250;
const MOVED_ON = "The board has moved on. Pause, and it will be identified again.";
const ARROWS = "→↘↓↙←↖↑↗";

/** @type {Report | null} */
let report = null;
/** The row of the tally whose objects are picked out. @type {number | null} */
let chosen = null;
/** @type {number | undefined} */
let timer;
/** Whether the selection has changed since the last report was asked for. */
let isForOtherCells = false;
/** Counts the requests, so that only the latest is heeded. */
let round = 0;

/** @param {Report} found */
const isOfSelection = (found) => JSON.stringify(found.selection) === JSON.stringify(status?.selection?.area ?? null);

/** Whether the report's objects are on the board now. */
function isCurrent() {
  if (!report || !status || status.edition !== report.edition) return false;
  const elapsed = BigInt(status.generation) - BigInt(report.generation);
  return report.lasting ? elapsed >= 0n : elapsed === 0n;
}

/** The objects, with each ship where it has got to. */
function placedObjects() {
  if (!report || !status || !isCurrent()) return [];
  const elapsed = BigInt(status.generation) - BigInt(report.generation);
  const board = status.board.area && toArea(status.board.area);
  /** @type {(place: bigint, first?: bigint, length?: bigint) => bigint} */
  const wrapped = (place, first, length) =>
    first === undefined || !length ? place : first + ((((place - first) % length) + length) % length);
  return report.objects.map((object) => {
    const area = toArea(object.area);
    if (object.dx === 0 && object.dy === 0) return { ...object, area };
    area.x = wrapped(area.x + (elapsed * BigInt(object.dx)) / BigInt(object.period), board?.x, board?.width);
    area.y = wrapped(area.y + (elapsed * BigInt(object.dy)) / BigInt(object.period), board?.y, board?.height);
    return { ...object, area };
  });
}

/** @param {{label: string, dx: number, dy: number}} object */
function labelOf({ label, dx, dy }) {
  if (dx === 0 && dy === 0) return label;
  const angle = Math.atan2(dy * camera.rowHeight, (dx - dy * camera.lean) * camera.scale);
  return `${label} ${ARROWS.at(Math.round((angle * 4) / Math.PI))}`;
}

/** @param {CanvasRenderingContext2D} pen */
function drawLabels(pen) {
  pen.strokeStyle = chosen === null ? `${boardTheme().live}60` : MARKER;
  pen.lineWidth = chosen === null ? 1 : 2;
  pen.lineJoin = "round";
  const { screen, padding } = camera;
  const seen = placedObjects().flatMap((object) => {
    const [topLeft, topRight, bottomRight, bottomLeft] = camera.corners(object.area, padding);
    const box = { left: bottomLeft[0], top: topLeft[1], right: topRight[0], bottom: bottomRight[1] };
    if (!overlap(box, screen) || (chosen !== null && object.row !== chosen)) return [];
    pen.stroke(camera.areaOutline(object.area, padding));
    return { box, text: labelOf(object), row: object.row };
  });
  // The rarest objects have the first pick of the room.
  seen.sort((a, b) => b.row - a.row);
  const labels = placeLabels(seen.slice(0, MOST_LABELS), screen, LABEL_SIZE);
  const list = element("labels");
  while (list.children.length > labels.length) list.lastChild?.remove();
  labels.forEach(({ text, box }, index) => {
    const label = /** @type {HTMLElement} */ (list.children[index] ?? list.appendChild(html("span")));
    if (label.textContent !== text) label.textContent = text;
    label.style.translate = `calc(${Math.round((box.left + box.right) / 2)}px - 50%) ${Math.round(box.top) + 1}px`;
  });
}

/** @param {number} row */
function choose(row) {
  chosen = chosen === row ? null : row;
  all("#tally button").forEach((choice, index) => (choice.ariaPressed = String(index === chosen)));
  const areas = placedObjects().filter((object) => object.row === chosen);
  if (areas.length > 0) showArea(spanning(areas.flatMap(({ area }) => ends(area))), 70, 4);
  redraw();
}

/** Identifies again once the board has come to rest somewhere that the report does not cover, or the selection has. */
function identifyWhenDue() {
  if (isForOtherCells) return;
  clearTimeout(timer);
  if (report) say("report-stale", !isCurrent() && status?.running ? MOVED_ON : null);
  if (openPanel === "identify" && !isCurrent() && !status?.running) timer = setTimeout(identify, REST_MS);
}

function followSelection() {
  say("identify", status?.selection ? "Identify the selection" : "Identify the board");
  if (openPanel !== "identify") return;
  show(null);
  isForOtherCells = true;
  clearTimeout(timer);
  timer = setTimeout(identify, REST_MS);
}

/**
 * @param {Report | null} latest
 * @param {Uint8Array} [periodMap]
 */
function show(latest, periodMap) {
  report = latest;
  chosen = null;
  say("report-kind", report?.title);
  say("report-summary", report?.summary);
  say("report-code", report?.apgcode);
  showFigures(report?.figures ?? []);
  showPeriodMap(report?.periods ?? [], periodMap);
  const rows = (report?.tally ?? []).map(({ name, detail, count }, row) => {
    const parts = [html("b", {}, grouped(count)), " ", html("span", {}, name), " ", html("small", {}, detail)];
    return html("li", {}, html("button", { ariaPressed: "false", onclick: () => choose(row) }, ...parts));
  });
  const where = report?.selection ? "In the selection" : "On the board now";
  say("tally-title", rows.length > 0 ? where : null);
  element("tally").replaceChildren(...rows);
  say("report-go", report?.settles_at && `Go to generation ${grouped(report.settles_at)}, when it settles`);
  if (report) identifyWhenDue();
  else say("report-stale", null);
  redraw();
}

async function identify() {
  const mine = ++round;
  clearTimeout(timer);
  isForOtherCells = false;
  show(null);
  try {
    const { value, bytes } = await ask("identify");
    if (mine !== round || !isOfSelection(value)) return;
    isForOtherCells = false;
    show(value, bytes);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (mine === round) say("report-stale", `There is no report. ${error.message}`);
  }
}

addOverlay(drawLabels);
button("identify").onclick = identify;
button("report-go").onclick = async () => {
  await ask("go_to", { generation: report?.settles_at });
  fit();
};
watch(({ revision, running }) => [revision, running], identifyWhenDue);
watch(({ selection }) => selection?.area ?? null, followSelection);
onPanel("identify", (open) => {
  if (open) return identify();
  round += 1;
  clearTimeout(timer);
  tell("cancel", { kind: "identify" });
  show(null);
});
