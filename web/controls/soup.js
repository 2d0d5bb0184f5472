// The board's size and edges, and new soups.

import { camera, fit, showArea, stopRefitting } from "../board/view.js";
import { input, radios, reducedMotion, say } from "../dom.js";
import { ask, status } from "../lab.js";
import { randomSeed } from "../numbers.js";
import { density } from "./density.js";
import { mirror, showInField } from "./mirror.js";
/** @import { Status } from "../protocol.js" */

const sides = [input("width"), input("height")];

function size() {
  const [width, height] = sides.map((side) => side.valueAsNumber);
  return sides.every((side) => side.reportValidity()) ? { width, height } : null;
}

/** @param {Status["board"]} board */
function showBoard({ edges, area, bounded, words }) {
  for (const radio of radios("edges")) radio.checked = radio.value === edges;
  say("size-name", bounded ? "Size" : "Soup size");
  say("board-words", words);
  if (!area || !bounded) return;
  showInField(sides[0], area.width);
  showInField(sides[1], area.height);
}

const request = mirror(({ board }) => board, showBoard);
const chosenEdges = () => radios("edges").find((radio) => radio.checked)?.value;

async function reshape() {
  const edges = chosenEdges();
  const board = size();
  if (edges && board) await request("edges", { edges, ...board });
  else for (const radio of radios("edges")) radio.checked = radio.value === status?.board.edges;
  if (status?.board.bounded) fit();
}

export async function restart() {
  const board = size();
  if (!board) return;
  await ask("soup", { ...board, density: density(), seed: randomSeed(), run: !reducedMotion.matches });
  if (status?.board.area) fit();
  else {
    showArea({ x: 0n, y: 0n, width: BigInt(board.width), height: BigInt(board.height) }, 0);
    stopRefitting();
  }
}

/** Chooses a size of soup that fills the screen with cells large enough to watch. */
export function sizeToScreen() {
  const cell = camera.width < 600 ? 8 : 10;
  for (const [axis, pixels] of [camera.width, camera.height].entries())
    sides[axis].valueAsNumber = Math.max(16, 2 * Math.floor(pixels / cell / 2));
}

for (const radio of radios("edges")) radio.onchange = reshape;
for (const side of sides) side.onchange = () => chosenEdges() !== "none" && reshape();
