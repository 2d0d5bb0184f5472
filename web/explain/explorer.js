// The present rule beside every rule one toggle away, all running the same soup.

import { preview } from "../board/cells.js";
import { look, onLookChange } from "../board/view.js";
import { setRule } from "../controls/rule.js";
import { density } from "../controls/density.js";
import { button, element, html, input, reducedMotion } from "../dom.js";
import { ask, onWelcome, status, tell, watch } from "../lab.js";
import { randomSeed } from "../numbers.js";
import { compare } from "./comparison.js";
import { onPanel, openPanel } from "./panel.js";

const FRAME_MS = 90;
/** How far the soups are run when they are not animated. */
const STILL_GENERATIONS = 40;

/** @type {{rule: string, picture: HTMLCanvasElement}[]} */
let tiles = [];
/** The samples of all the thumbnails, end to end. */
let allShades = new Uint8Array();
/** The rules that the user has left out of the comparison. @type {Set<string>} */
const unticked = new Set();
let side = 0;
let seed = randomSeed();
/** Counts the sets of thumbnails, so that the loop which animates an old set ends. */
let round = 0;

/** @param {{rule: string, change: string, name: string | null}} neighbour */
function makeTile({ rule, change, name }) {
  const picture = html("canvas", { width: 144, height: 144, ariaHidden: "true" });
  const title = name ? `${rule} (${name})` : rule;
  const open = html("button", { title, ariaLabel: `${change}: ${title}`, onclick: () => setRule(rule) }, picture);
  const tick = html("input", { type: "checkbox", checked: !unticked.has(rule), ariaLabel: `Compare ${rule}` });
  tick.onchange = () => (tick.checked ? unticked.delete(rule) : unticked.add(rule));
  const label = html("label", { title, className: "row" }, tick, change);
  element("thumbnails").append(html("div", {}, open, label));
  return { rule, picture };
}

function paint() {
  const hexagonal = status?.rule.hexagonal ?? false;
  tiles.forEach(({ picture }, index) => {
    const shades = allShades.subarray(index * side * side, (index + 1) * side * side);
    preview(picture, { columns: side, rows: side, shades, hexagonal }, look.theme);
  });
}

async function explore() {
  const mine = ++round;
  if (openPanel !== "explorer") return;
  const { value } = await ask("explore", { density: density(), seed });
  if (mine !== round) return;
  // Tiles that are right stay, as one may have the focus or be under the pointer.
  if (tiles[0]?.rule !== value.neighbours[0].rule) {
    element("thumbnails").replaceChildren();
    tiles = value.neighbours.map(makeTile);
  }
  side = value.side;
  allShades = new Uint8Array();
  const animate = input("animate-thumbnails");
  do {
    const { bytes } = await ask("thumbnails", { generations: animate.checked ? 1 : STILL_GENERATIONS });
    if (mine !== round) return;
    allShades = bytes;
    paint();
    await new Promise((resume) => setTimeout(() => requestAnimationFrame(resume), FRAME_MS));
  } while (mine === round && animate.checked);
}

input("animate-thumbnails").checked = !reducedMotion.matches;
input("animate-thumbnails").onchange = () => input("animate-thumbnails").checked && explore();
button("replay-thumbnails").onclick = () => {
  seed = randomSeed();
  explore();
};
button("compare").onclick = () => {
  const ticked = tiles.map(({ rule }) => rule).filter((rule) => !unticked.has(rule));
  // A rule that starts with its range has commas of its own, so only a semicolon ends it.
  const typed = input("more-rules").value.match(/\s*R\d+,[^;]*|[^,;]+/gi) ?? [];
  return compare([...ticked, ...typed.map((rule) => rule.trim()).filter(Boolean)]);
};
watch(({ rule }) => rule.text, explore);
onWelcome(explore);
onLookChange(() => openPanel === "explorer" && !input("animate-thumbnails").checked && paint());
onPanel("explorer", (open) => {
  if (!open) tell("cancel", { kind: "sweep" });
  explore();
});
