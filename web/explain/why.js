// Why a cell lives or dies: its neighbours marked and counted, and its fate in words.

import { toCell } from "../board/area.js";
import { chooseTool, onPoint, tool } from "../board/tools.js";
import { addOverlay, camera, look, updateLook, onLookChange, zoom } from "../board/view.js";
import { element, html, input, say } from "../dom.js";
import { onWelcome, status, tell, watch } from "../lab.js";
import { clamp, counted } from "../numbers.js";
import { onPanel, openPanel } from "./panel.js";
/** @import { Why } from "../protocol.js" */

/** Cells of 2^this pixels have room for a numeral. */
const READABLE_ZOOM = 4.5;
const TOOLS_WIDTH = 60;

/** @param {CanvasRenderingContext2D} pen */
function markNeighbours(pen) {
  const why = status?.why;
  if (!why || !look.probe || camera.level > 0) return;
  const { live, dead } = look.theme;
  pen.font = `600 ${camera.scale * 0.55}px system-ui, sans-serif`;
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  let count = 0;
  for (const neighbour of why.neighbours) {
    const outline = camera.cellOutline(toCell(neighbour));
    pen.fillStyle = `${why.colour}30`;
    pen.strokeStyle = `${why.colour}90`;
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
  pen.strokeStyle = why.colour;
  pen.lineWidth = 3;
  pen.stroke(camera.cellOutline(toCell(why)));
  placeTip(why);
}

/** @param {Why} why */
function placeTip(why) {
  const tip = element("why-tip");
  const [left, top] = camera.toScreen(toCell(why));
  const clearance = 1.5 * camera.scale + 10;
  const above = top - clearance - tip.offsetHeight;
  const x = clamp(left - tip.offsetWidth / 2, TOOLS_WIDTH, camera.width - tip.offsetWidth - 4);
  tip.style.translate = `${Math.round(x)}px ${Math.round(above > 56 ? above : top + clearance)}px`;
}

/** @param {Why | null} why */
function show(why) {
  say("why-fate", why?.fate ?? "Point at a cell.");
  say("why-reason", why?.reason ?? "Its live neighbours are counted, and the rule says what becomes of it.");
  say("why-tip", why && `${why.fate} · ${counted(why.neighbours.filter(({ alive }) => alive).length, "neighbour")}`);
  element("why-tip").style.setProperty("--mark", why?.colour ?? "");
}

let earlierTool = tool;
addOverlay(markNeighbours);
watch(({ why }) => why, show);
onPoint((cell) => openPanel === "why" && cell && updateLook({ probe: camera.level === 0 ? cell : null }));
onLookChange(() => (element("tint-hint").hidden = !look.tint || camera.level === 0));
input("tint").onchange = () => updateLook({ tint: input("tint").checked });
onWelcome(({ fates }) => {
  const rows = fates.map(([name]) => html("li", {}, name));
  fates.forEach(([, colour], index) => rows[index].style.setProperty("--mark", colour));
  element("tint-legend").replaceChildren(...rows);
});
onPanel("why", (open) => {
  updateLook({ probe: null, tint: open && input("tint").checked });
  if (!open) return tool === "pan" && chooseTool(earlierTool);
  // A fate can only be read while it holds still, and a tap should ask about a cell, not change it.
  earlierTool = tool;
  chooseTool("pan");
  tell("pause");
  if (camera.zoom < READABLE_ZOOM && camera.level === 0) zoom(READABLE_ZOOM - camera.zoom);
});
