// The keyboard. One table drives the keys, the buttons that have a key, and the sheet that lists them.

import { arrow, endDrag, hideCursor, tapCursor, toggleCursor } from "../board/cursor.js";
import { find } from "../board/find.js";
import { copy, fitSelection, isCopying, pasteCopied } from "../board/selection.js";
import { chooseTool, pointed } from "../board/tools.js";
import { look, toggleFollow, zoom } from "../board/view.js";
import { all, button, dialog, element, html, input, takesText } from "../dom.js";
import { togglePanel } from "../explain/panel.js";
import { magnify } from "../explain/spacetime.js";
import { ask, tell } from "../lab.js";
import { IS_EMBEDDED } from "../mode.js";
import "./focus.js";
import { restart } from "./soup.js";
import { faster, slower } from "./time.js";

/** @typedef {[keys: string[], meaning: string, act: (key: string) => unknown]} Binding */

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
/** An embedded board is only played and looked at. */
const EMBEDDED_KEYS = ["Enter", "Space", "B", "R", "+", "-", "[", "]", "F", "Shift+F", ...Object.keys(ARROWS)];

/** @param {number} steps */
const zoomEither = (steps) => (look.spacetime ? magnify(steps / 2) : zoom(steps));

let slowActsUnderWay = 0;

/** @param {Promise<unknown>} done Until then, a key that is held down does not repeat. */
function withoutRepeats(done) {
  slowActsUnderWay += 1;
  return done.finally(() => (slowActsUnderWay -= 1));
}

/** @type {Record<string, Binding[]>} */
const BINDINGS = {
  Time: [
    [["Enter"], "Run or pause; place a paste", () => tell("place_or_run")],
    [["Space"], "One generation", () => withoutRepeats(ask("step", { big: false }))],
    [["\\"], "A big step", () => withoutRepeats(ask("step", { big: true }))],
    [["B", "Backspace"], "Step back", () => withoutRepeats(ask("back"))],
    [["R"], "Back to the start", () => tell("to_start")],
    [["+", "-"], "Faster, slower", (key) => (key === "+" ? faster() : slower())],
    [["Shift+N"], "Go to a generation", () => (input("go-to").focus(), input("go-to").select())],
    [["N"], "Restart with a new soup", () => withoutRepeats(restart())],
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
    [["Ctrl+Z"], "Undo", () => tell("undo")],
    [["Ctrl+Shift+Z", "Ctrl+Y"], "Redo", () => tell("redo")],
    [["Ctrl+A"], "Select all", () => tell("select_all")],
    [["Ctrl+X", "Ctrl+C"], "Cut, copy", (key) => copy(key === "Ctrl+X")],
    [["Ctrl+V"], "Paste", () => pasteCopied(pointed ?? undefined)],
    [[">", "<"], "Turn right, left", (key) => tell("turn", { turn: key === ">" ? "right" : "left" })],
    [["X", "Y"], "Flip", (key) => tell("turn", { turn: key === "X" ? "flip_x" : "flip_y" })],
    [
      [".", ","],
      "Advance, rewind the selection or paste",
      (key) => withoutRepeats(ask("advance_piece", { back: key === "," })),
    ],
    [["Q"], "Find every copy of the selection", find],
    [["Delete", "Shift+Delete"], "Clear inside, outside", (key) => tell("clear", { outside: key !== "Delete" })],
    [["Esc"], "Let go of a paste, selection or cursor", () => (tell("deselect"), hideCursor())],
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
 * Whether the focused control, or the browser, has its own use for a key.
 * @param {EventTarget | null} target
 * @param {string} key
 */
function belongsToControl(target, key) {
  if (takesText(target)) return true;
  if (key === "Ctrl+C") return !!getSelection()?.toString();
  // The browser pastes, unless its clipboard is still waiting for what was just copied.
  if (key === "Ctrl+V") return !isCopying();
  if (!(target instanceof Element)) return false;
  if (key in ARROWS) return target.matches("input, p");
  if (key === "Space") return target.matches("button, [role=button], input:not([type=range])");
  return key === "Enter" && target.matches("a, button, [role=button], input[type=color]");
}

/** @param {string} key */
function actionOf(key) {
  if (IS_EMBEDDED && !EMBEDDED_KEYS.includes(key)) return undefined;
  const listed = key.replace(/^Shift\+[←→↑↓]$/, "Shift+arrow");
  const bindings = Object.values(BINDINGS).flat();
  return bindings.find(([keys]) => keys.includes(listed))?.[2];
}

addEventListener("keydown", (event) => {
  const key = nameOf(event);
  const act = actionOf(key);
  if (!act || belongsToControl(event.target, key)) return;
  event.preventDefault();
  // A key that is held down must not pile up steps or soups, which would go on after it is let go.
  if (event.repeat && slowActsUnderWay > 0) return;
  act(key);
});
addEventListener("keyup", (event) => event.key === "Shift" && endDrag());

// A button does what its key does, unless its own module has said otherwise.
for (const control of all("button[data-key]")) {
  const key = control.dataset.key ?? "";
  control.onclick ??= () => actionOf(key)?.(key);
}

/** @param {Binding} binding */
function sheetRow([keys, meaning]) {
  const command = /Mac|iP/.test(navigator.platform) ? "Cmd" : "Ctrl";
  const caps = keys.map((key) => html("kbd", {}, key.replace("Ctrl", command)));
  return html("div", { className: "heading" }, html("dt", {}, meaning), html("dd", {}, ...caps));
}

for (const [title, bindings] of Object.entries(BINDINGS)) {
  element("key-sheet").append(html("section", {}, html("h3", {}, title), html("dl", {}, ...bindings.map(sheetRow))));
}
