// The keyboard. One table drives the keys, the buttons that have a key, and the sheet that lists them.

import { arrow, endDrag, hideCursor, tapCursor, toggleCursor } from "../board/cursor.js";
import { clear, copy, cut, drop, fitSelection, floating, deselect, selectAll, turn } from "../board/selection.js";
import { chooseTool, undoOrRedo } from "../board/tools.js";
import { canvas, look, toggleFollow, zoom } from "../board/view.js";
import { all, button, dialog, element, html, input, takesText } from "../dom.js";
import { togglePanel } from "../explain/panel.js";
import { magnify } from "../explain/spacetime.js";
import { tell } from "../lab.js";
import { restart } from "./soup.js";
import { faster, slower, togglePlay } from "./time.js";

/** @typedef {[keys: string[], meaning: string, act?: (key: string) => unknown]} Binding */

/** @type {Record<string, [number, number]>} */
const ARROWS = { "←": [-1, 0], "→": [1, 0], "↑": [0, -1], "↓": [0, 1] };
/** @type {Record<string, string>} */
const KEY_NAMES = {
  " ": "Space",
  Escape: "Esc",
  ArrowLeft: "←",
  ArrowRight: "→",
  ArrowUp: "↑",
  ArrowDown: "↓",
  "=": "+",
  _: "-",
};
/** @type {Record<string, string>} */
const TOOLS = { D: "draw", E: "erase", S: "select", H: "pan" };

/** @param {number} steps */
const zoomEither = (steps) => (look.spacetime ? magnify(steps / 2) : zoom(steps));

/** @type {Record<string, Binding[]>} */
const BINDINGS = {
  Time: [
    [["Enter"], "Run or pause; place a paste", () => (floating ? drop() : togglePlay())],
    [["Space"], "One generation", () => tell("step", { big: false })],
    [["\\"], "A big step", () => tell("step", { big: true })],
    [["B", "Backspace"], "Step back", () => tell("back")],
    [["R"], "Back to the start", () => tell("to_start")],
    [["+", "-"], "Faster, slower", (key) => (key === "+" ? faster() : slower())],
    [["Shift+N"], "Go to a generation", () => (input("go-to").focus(), input("go-to").select())],
    [["N"], "Restart with a new soup", restart],
  ],
  View: [
    [["]", "["], "Zoom in, out; or use the wheel", (key) => zoomEither(key === "]" ? 1 : -1)],
    [Object.keys(ARROWS), "Pan; or right-drag", (key) => arrow(...ARROWS[key], false)],
    [["F"], "Fit the pattern, or the selection", fitSelection],
    [["Shift+F"], "Follow the pattern", toggleFollow],
    [["G"], "Grid lines", () => input("grid-lines").click()],
    [["W"], "Why does a cell live or die?", () => togglePanel("why")],
    [["I"], "Identify", () => togglePanel("identify")],
    [["L"], "Library", () => button("show-library").click()],
    [["?"], "This sheet", () => dialog("keys-dialog").showModal()],
  ],
  Edit: [
    [Object.keys(TOOLS), "Draw, erase, select, pan", (key) => chooseTool(TOOLS[key])],
    [["Ctrl+Z"], "Undo", () => undoOrRedo("undo")],
    [["Ctrl+Shift+Z", "Ctrl+Y"], "Redo", () => undoOrRedo("redo")],
    [["Ctrl+A"], "Select all", selectAll],
    [["Ctrl+X", "Ctrl+C"], "Cut, copy", (key) => (key === "Ctrl+X" ? cut() : copy())],
    [["Ctrl+V"], "Paste"],
    [[">", "<"], "Turn right, left", (key) => turn(key === ">" ? "right" : "left")],
    [["X", "Y"], "Flip", (key) => turn(key === "X" ? "flip_x" : "flip_y")],
    [["Delete", "Shift+Delete"], "Clear inside, outside", (key) => clear(key !== "Delete")],
    [["Esc"], "Let go of a paste, selection or cursor", () => (deselect(), hideCursor())],
  ],
  "Without a mouse": [
    [["K"], "Show a cursor that the arrows move", toggleCursor],
    [["T"], "Use the tool on the cursor’s cell", tapCursor],
    [["Shift+arrow"], "Drag with the tool, or move the selection", (key) => arrow(...ARROWS[key.slice(-1)], true)],
  ],
};

/** @param {KeyboardEvent} event */
function nameOf(event) {
  const key = KEY_NAMES[event.key] ?? (event.key.length === 1 ? event.key.toUpperCase() : event.key);
  // Shift is a part of symbols such as ">", and AltGr of "[" on many keyboards.
  if (key.length === 1 && !/[A-Z←→↑↓]/.test(key)) return event.metaKey || (event.ctrlKey && !event.altKey) ? "" : key;
  return event.altKey ? "" : `${event.ctrlKey || event.metaKey ? "Ctrl+" : ""}${event.shiftKey ? "Shift+" : ""}${key}`;
}

/**
 * Whether the focused control has its own use for a key.
 * @param {EventTarget | null} target
 * @param {string} key
 */
function belongsToControl(target, key) {
  if (takesText(target)) return true;
  if (key === "Ctrl+C") return !!getSelection()?.toString();
  if (!(target instanceof Element)) return false;
  if (key in ARROWS) return target.matches("input, p");
  if (key === "Space") return target.matches("button, [role=button], input:not([type=range])");
  return key === "Enter" && target.matches("button, [role=button], input[type=color]");
}

/** @param {string} key */
function actionOf(key) {
  const listed = key.replace(/^Shift\+[←→↑↓]$/, "Shift+arrow");
  const bindings = Object.values(BINDINGS).flat();
  return bindings.find(([keys]) => keys.includes(listed))?.[2];
}

addEventListener("keydown", (event) => {
  const key = nameOf(event);
  const act = actionOf(key);
  if (!act || belongsToControl(event.target, key)) return;
  event.preventDefault();
  act(key);
});
addEventListener("keyup", (event) => event.key === "Shift" && endDrag());

// A button does what its key does, unless its own module has said otherwise.
for (const control of all("button[data-key]")) {
  const key = control.dataset.key ?? "";
  control.onclick ??= () => actionOf(key)?.(key);
}

// After a click on a control, Space and Enter should go on meaning step and run.
addEventListener("click", ({ detail, target }) => {
  const clicked = target instanceof Element && target.closest("button, [type=checkbox]");
  if (detail > 0 && clicked && !document.querySelector("dialog[open]")) canvas.focus({ preventScroll: true });
});
let byPointer = false;
addEventListener("pointerdown", () => (byPointer = true));
addEventListener("keydown", () => (byPointer = false));
addEventListener("change", ({ target }) => {
  if (byPointer && target instanceof HTMLSelectElement) canvas.focus({ preventScroll: true });
});

/** @param {Binding} binding */
function sheetRow([keys, meaning]) {
  const command = /Mac|iP/.test(navigator.platform) ? "Cmd" : "Ctrl";
  const caps = keys.map((key) => html("kbd", {}, key.replace("Ctrl", command)));
  return html("div", { className: "heading" }, html("dt", {}, meaning), html("dd", {}, ...caps));
}

for (const [title, bindings] of Object.entries(BINDINGS)) {
  element("key-sheet").append(html("section", {}, html("h3", {}, title), html("dl", {}, ...bindings.map(sheetRow))));
}
