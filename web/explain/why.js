// Why a cell lives or dies: its neighbours marked and counted, and its fate in words.

import { toCell } from "../board/area.js";
import { chooseTool, onPoint, tool } from "../board/tools.js";
import { addOverlay, boardTheme, camera, look, MARKER, updateLook, onLookChange, zoom } from "../board/view.js";
import { element, html, input, say } from "../dom.js";
import { onFrame, onWelcome, status, tell } from "../lab.js";
import { clamp, counted } from "../numbers.js";
import { onPanel, openPanel } from "./panel.js";
/** @import { Cell } from "../board/area.js" */
/** @import { Why } from "../protocol.js" */

/** Cells of 2^this pixels have room for a numeral. */
const READABLE_ZOOM = 4.5;
const TOOLS_WIDTH = 60;

/**
 * @typedef {{cell: Cell, outcome: string, edition: number}} Mark
 *   A lesson's cell, and what one step did to it on that edition of the board.
 */

/** @type {Mark | null} */
let mark = null;
/** What the panel changed as it opened, and is to put back. */
let changed = { tool, zoomFrom: 0, zoomTo: 0 };

/** @param {Mark | null} latest It is explained whenever the panel is not asking about other cells. */
export function markCell(latest) {
  mark = latest;
  if (openPanel !== "why") updateLook({ probe: mark?.cell ?? null });
}

/** What the tip says. Once the lesson's step has been made, that is what happened, and not what will happen next. */
function tip() {
  const why = status?.why;
  if (!status || !why || !look.probe || camera.level > 0) return null;
  if (openPanel !== "why" && mark?.edition === status.edition && status.generation !== "0")
    return status.generation === "1" ? { why, text: mark.outcome, colour: MARKER, neighbours: [] } : null;
  const text = `${why.fate} · ${counted(why.live_neighbours, "neighbour")}`;
  return { why, text, colour: why.colour, neighbours: why.neighbours };
}

/** @param {CanvasRenderingContext2D} pen */
function markNeighbours(pen) {
  const shown = tip();
  if (!shown) return;
  const { why, colour, neighbours } = shown;
  const { live, dead } = boardTheme();
  pen.font = `600 ${camera.scale * 0.55}px system-ui, sans-serif`;
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  let count = 0;
  for (const neighbour of neighbours) {
    const outline = camera.cellOutline(toCell(neighbour));
    pen.fillStyle = `${colour}30`;
    pen.strokeStyle = `${colour}90`;
    if (!neighbour.alive) pen.fill(outline);
    pen.stroke(outline);
    if (!neighbour.alive) continue;
    count += 1;
    if (camera.scale < 12) continue;
    const [left, top] = camera.toScreen(toCell(neighbour));
    pen.fillStyle = live;
    pen.beginPath();
    pen.arc(left, top, camera.scale * 0.38, 0, 2 * Math.PI);
    pen.fill();
    pen.fillStyle = dead;
    pen.fillText(String(count), left, top + camera.scale * 0.03);
  }
  pen.strokeStyle = colour;
  pen.lineWidth = 3;
  pen.stroke(camera.cellOutline(toCell(why)));
  placeTip(why);
}

/** @param {Why} why */
function placeTip(why) {
  const label = element("why-tip");
  const [left, top] = camera.toScreen(toCell(why));
  const clearance = 1.5 * camera.scale + 10;
  const above = top - clearance - label.offsetHeight;
  const x = clamp(left - label.offsetWidth / 2, TOOLS_WIDTH, camera.width - label.offsetWidth - 4);
  label.style.translate = `${Math.round(x)}px ${Math.round(above > 56 ? above : top + clearance)}px`;
}

function show() {
  const shown = tip();
  const isTooFine = camera.level > 0;
  const hint = isTooFine
    ? "Cells are smaller than a pixel here."
    : "Its live neighbours are counted, and the rule says what becomes of it.";
  const prompt = isTooFine ? "Zoom in to ask about a cell." : "Point at a cell.";
  say("why-fate", shown?.why.fate ?? prompt);
  say("why-reason", shown?.why.reason ?? hint);
  say("why-tip", shown?.text);
  element("why-tip").style.setProperty("--mark", shown?.colour ?? "");
  element("tint-hint").hidden = !look.tint || !isTooFine;
}

/** A fate can only be read while it holds still and is large enough, and a tap should ask about a cell, not change it. */
function open() {
  const zoomFrom = camera.zoom;
  if (zoomFrom < READABLE_ZOOM && camera.level === 0 && !look.follow) zoom(READABLE_ZOOM - zoomFrom);
  changed = { tool, zoomFrom, zoomTo: camera.zoom };
  chooseTool("pan");
  tell("override_run", { running: false });
  updateLook({ probe: null, tint: input("tint").checked });
}

/** What the user has chosen since the panel opened stays. */
function close() {
  if (camera.zoom === changed.zoomTo && changed.zoomTo !== changed.zoomFrom) zoom(changed.zoomFrom - camera.zoom);
  if (tool === "pan") chooseTool(changed.tool);
  tell("end_override");
  updateLook({ probe: mark?.cell ?? null, tint: false });
}

addOverlay(markNeighbours);
onFrame(show);
onPoint((cell) => openPanel === "why" && cell && updateLook({ probe: camera.level === 0 ? cell : null }));
onLookChange(show);
input("tint").onchange = () => updateLook({ tint: input("tint").checked });
onWelcome(({ fates }) => {
  const rows = fates.map(([name]) => html("li", {}, name));
  fates.forEach(([, colour], index) => rows[index].style.setProperty("--mark", colour));
  element("tint-legend").replaceChildren(...rows);
});
onPanel("why", (isOpen) => (isOpen ? open() : close()));
