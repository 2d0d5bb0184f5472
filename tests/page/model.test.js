// Hundreds of random edits, runs, undos and redos, with replies delayed at random, end with the cells of a model.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Model, SIDE } from "./editing-model.js";
import { cellsOf, soup, usePage } from "./support.js";

const visit = usePage();
const SEED = Number(process.env.SEED ?? 1970);
const ACTIONS = 400;
const MOST_DELAY_MS = 150;

/** Gives a function that draws whole numbers below a limit. */
function randomFrom(seed) {
  let state = seed;
  return (limit) => (state = (state * 48271) % 2147483647) % limit;
}

test(`a random session with slow replies ends as the model does (seed ${SEED})`, async (t) => {
  const tab = await visit(t);
  const start = soup(`${SIDE}x${SIDE}`, `B3/S23:T${SIDE},${SIDE}`);
  const model = new Model(cellsOf(start));
  const random = randomFrom(SEED);
  const oneOf = (choices) => choices[random(choices.length)];
  const anyPlace = () => [random(SIDE) - SIDE / 2, random(SIDE) - SIDE / 2];
  await tab.open(start);
  // The board is kept small and clear of the bars, so that each cell stays at one point of the screen.
  await tab.press("[");
  const [left, top] = await tab.pointOf(0, 0);
  const side = (await tab.pointOf(1, 0))[0] - left;
  const { mouse } = tab.page;
  const pointAt = ([x, y]) => mouse.move(left + x * side, top + y * side);
  async function drag(tool, from, to) {
    await tab.keys(tool);
    await pointAt(from);
    await mouse.down();
    await pointAt(to);
    await mouse.up();
  }

  const always = {
    async draw() {
      const from = anyPlace();
      const [toX] = anyPlace();
      model.draw(from, toX);
      await drag("d", from, [toX, from[1]]);
    },
    async drag() {
      const from = anyPlace();
      const to = anyPlace();
      if (String(from) === String(to)) return;
      model.drag(from, to);
      await drag("s", from, to);
    },
    selectAll: () => (model.selectAll(), tab.keys("Control+a")),
    step: () => (model.advance(1, "steps"), tab.keys("Space")),
    async jump() {
      model.advance(1 + random(6), "jump");
      await tab.keys("Shift+N", ...String(model.state.generation), "Enter");
    },
    // How far a run gets is the one thing that does depend on time, so the model is told.
    async run() {
      await tab.keys("Enter", "Enter");
      await tab.caughtUp();
      model.advance(Number(await tab.count("#generation")) - model.state.generation, "run");
    },
    undo: () => model.canUndo && (model.undo(), tab.keys("Control+z")),
    redo: () => model.canRedo && (model.redo(), tab.keys("Control+y")),
  };
  const withSelection = {
    async turn() {
      const how = oneOf([">", "<", "x", "y"]);
      model.turn(how);
      await tab.keys(how);
    },
    async nudge() {
      const [arrow, dx, dy] = oneOf([
        ["Left", -1, 0],
        ["Right", 1, 0],
        ["Up", 0, -1],
        ["Down", 0, 1],
      ]);
      const presses = 1 + random(4);
      const isKept = random(4) > 0;
      model.move(isKept ? dx * presses : 0, isKept ? dy * presses : 0);
      await tab.keys(`Shift+Arrow${arrow}`, ...Array(presses - 1).fill(`Arrow${arrow}`), isKept ? "Enter" : "Escape");
    },
    async cutAndPaste() {
      const { own } = model.layers;
      const place = anyPlace();
      if (own.length === 0) return;
      model.clear();
      model.paste(own, place);
      await tab.keys("Control+x", "Control+v");
      await drag("d", place, place);
    },
    deselect: () => (model.select(null), tab.keys("Escape")),
  };
  const { draw, undo, redo } = always;
  const { turn, nudge } = withSelection;
  const common = [...Object.values(always), draw, draw, always.drag, undo, redo];
  const done = [];
  async function check() {
    await tab.caughtUp();
    const seen = [await tab.cells(), Number(await tab.count("#generation"))];
    assert.deepEqual(seen, [[...model.state.board].sort(), model.state.generation], `after ${done.slice(-50)}`);
    await tab.press();
  }

  await tab.delayReplies(MOST_DELAY_MS, SEED);
  while (done.length < ACTIONS) {
    const act = oneOf(model.selection ? [...common, ...Object.values(withSelection), turn, turn, nudge] : common);
    await act();
    if (done.push(act.name) % 50 === 0) await check();
  }
  // The history is the model's too, all the way back.
  while (model.canUndo) await undo();
  await check();
  assert.deepEqual(await tab.cells(), cellsOf(start));
  assert.ok(await tab.button("Undo opening a pattern").isVisible());
});
