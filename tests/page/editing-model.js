// A plain model of editing Life on a square torus, to check the page against. A board is a set of "x y" cells.

export const SIDE = 20;
const wrap = (place) => ((((place + SIDE / 2) % SIDE) + SIDE) % SIDE) - SIDE / 2;
const key = ([x, y]) => `${wrap(x)} ${wrap(y)}`;
const half = (length) => Math.trunc(length / 2);
const placesOf = (board) => [...board].map((cell) => cell.split(" ").map(Number));
const boxCells = ({ width, height }) =>
  Array.from({ length: width * height }, (_, at) => [at % width, Math.floor(at / width)]);

function boxAround(places) {
  const [xs, ys] = [0, 1].map((axis) => places.map((place) => place[axis]));
  const x = Math.min(...xs);
  const y = Math.min(...ys);
  return { x, y, width: Math.max(...xs) - x + 1, height: Math.max(...ys) - y + 1 };
}

function step(board) {
  const counts = new Map();
  for (const [x, y] of placesOf(board)) {
    const block = boxCells({ width: 3, height: 3 }).map(([dx, dy]) => key([x + dx - 1, y + dy - 1]));
    for (const cell of block) counts.set(cell, (counts.get(cell) ?? 0) + 1);
  }
  return new Set(
    [...counts.keys()].filter((cell) => counts.get(cell) === 3 || (counts.get(cell) === 4 && board.has(cell))),
  );
}

export class Model {
  /** A box `{x, y, width, height}`, or null. */
  selection = null;
  /** The selection's own cells and the rest, for as long as only the selection has been moved or turned. */
  #layers = null;
  #undos = [];
  #redos = [];
  #lastChange = null;

  constructor(cells) {
    this.state = { board: new Set(cells), generation: 0 };
  }

  get canUndo() {
    return this.#undos.length > 0;
  }

  get canRedo() {
    return this.#redos.length > 0;
  }

  /** The selected cells, counted from the corner of the box, and the board without them. */
  get layers() {
    const { x, y } = this.selection;
    const { board } = this.state;
    const own = boxCells(this.selection).filter(([dx, dy]) => board.has(key([x + dx, y + dy])));
    const taken = own.map(([dx, dy]) => key([x + dx, y + dy]));
    return this.#layers ?? { own, below: [...board].filter((cell) => !taken.includes(cell)) };
  }

  #record(change, state) {
    if (change !== "steps" || this.#lastChange !== "steps") this.#undos.push(this.state);
    this.state = state;
    this.#redos = [];
    this.#lastChange = change;
    this.#layers = null;
  }

  #edit(cells) {
    const board = new Set(cells);
    const isSame = board.size === this.state.board.size && cells.every((cell) => this.state.board.has(cell));
    if (!isSame) this.#record("edit", { ...this.state, board });
  }

  #place(box, { own, below }) {
    this.#edit([...below, ...own.map(([dx, dy]) => key([box.x + dx, box.y + dy]))]);
    this.selection = box;
    this.#layers = { own, below };
  }

  advance(generations, change) {
    let { board } = this.state;
    for (let done = 0; done < generations; done++) board = step(board);
    if (generations > 0) this.#record(change, { board, generation: this.state.generation + generations });
  }

  undo() {
    this.#travel(this.#undos, this.#redos);
  }

  redo() {
    this.#travel(this.#redos, this.#undos);
  }

  #travel(from, to) {
    to.push(this.state);
    this.state = from.pop();
    this.#lastChange = null;
    this.select(null);
  }

  /** Draws along a row, or erases if the first cell is alive. */
  draw([x, y], toX) {
    const box = boxAround([
      [x, y],
      [toX, y],
    ]);
    const line = boxCells(box).map(([dx]) => key([box.x + dx, y]));
    const cells = [...this.state.board];
    this.#edit(this.state.board.has(key([x, y])) ? cells.filter((cell) => !line.includes(cell)) : [...cells, ...line]);
  }

  select(places) {
    this.selection = places?.length ? boxAround(places) : null;
    this.#layers = null;
  }

  selectAll() {
    this.select(placesOf(this.state.board));
  }

  /** A drag with the Select tool moves the selection if it starts on it. */
  drag(from, to) {
    const box = this.selection;
    if (box && boxCells(box).some(([dx, dy]) => key([box.x + dx, box.y + dy]) === key(from)))
      this.move(to[0] - from[0], to[1] - from[1]);
    else this.select([from, to]);
  }

  move(dx, dy) {
    this.#place({ ...this.selection, x: this.selection.x + dx, y: this.selection.y + dy }, this.layers);
  }

  turn(how) {
    const { x, y, width, height } = this.selection;
    const { own, below } = this.layers;
    const image = {
      ">": ([dx, dy]) => [height - 1 - dy, dx],
      "<": ([dx, dy]) => [dy, width - 1 - dx],
      x: ([dx, dy]) => [width - 1 - dx, dy],
      y: ([dx, dy]) => [dx, height - 1 - dy],
    }[how];
    const turned = { x: x + half(width - height), y: y + half(height - width), width: height, height: width };
    this.#place("<>".includes(how) ? turned : this.selection, { own: own.map(image), below });
  }

  clear() {
    this.#edit(this.layers.below);
    this.#layers = null;
  }

  /** Puts cells down with their middle at a place. */
  paste(cells, [x, y]) {
    const box = boxAround(cells);
    const corner = { x: x - half(box.width) - box.x, y: y - half(box.height) - box.y };
    this.#place(corner, { own: cells, below: [...this.state.board] });
    this.select(null);
  }
}
