// The lessons of the tour.

/**
 * @typedef {object} Lesson
 * @property {string} title
 * @property {string} text
 * @property {string} task What to try.
 * @property {string} [rle] The board; or else
 * @property {string} [library] a pattern of the library; or else
 * @property {string} [soup] a rule to run on a soup.
 * @property {{x: number, y: number, outcome: string}} [mark] The cell to explain, and what one step did to it.
 * @property {[number, number, number, number]} view The cells to show: x, y, width and height.
 * @property {number} fps
 */

/** @type {(cells: string, rule?: string, position?: string) => string} */
const rle = (cells, rule = "B3/S23", position = "0,0") =>
  `#CXRLE Pos=${position}\nx = 0, y = 0, rule = ${rule}\n${cells}`;

const GLIDER = "bo$2bo$3o!";

/** @type {Lesson[]} */
export const LESSONS = [
  {
    title: "Rule 1: loneliness",
    text: "Each square is a cell, alive or dead, with eight neighbours. A live cell with fewer than two live neighbours dies.",
    task: "The marked cell has only one. Press Step, and watch it go.",
    rle: rle("2o!"),
    mark: { x: 0, y: 0, outcome: "Died of loneliness" },
    view: [-4, -4, 10, 9],
    fps: 1,
  },
  {
    title: "Rule 2: survival",
    text: "A live cell with two or three live neighbours lives on.",
    task: "The marked cell has two. Press Step: it stays, while its lonely neighbours go.",
    rle: rle("o$bo$2bo!"),
    mark: { x: 1, y: 1, outcome: "Survived" },
    view: [-3, -3, 9, 9],
    fps: 1,
  },
  {
    title: "Rule 3: overcrowding",
    text: "A live cell with more than three live neighbours dies.",
    task: "The marked cell has four. Press Step.",
    rle: rle("bo$3o$bo!"),
    mark: { x: 1, y: 1, outcome: "Died of overcrowding" },
    view: [-3, -3, 9, 9],
    fps: 1,
  },
  {
    title: "Rule 4: birth",
    text: "A dead cell with exactly three live neighbours comes to life. There are no more rules, and all cells obey them at the same moment.",
    task: "The marked cell has three. Press Step.",
    rle: rle("2o$o!"),
    mark: { x: 1, y: 1, outcome: "Was born" },
    view: [-4, -4, 10, 10],
    fps: 1,
  },
  {
    title: "Still lifes: block and beehive",
    text: "In these two, every live cell has two or three neighbours and no dead cell has three. So nothing ever changes.",
    task: "Press Run. Then click to add one cell beside them, and see what it does.",
    rle: rle("7b2o$2o4bo2bo$2o5b2o!"),
    view: [-5, -6, 20, 15],
    fps: 4,
  },
  {
    title: "Oscillators: blinker and toad",
    text: "These come back to their first shape every two generations. They have period 2.",
    task: "Press Step twice, then Run.",
    rle: rle("8b3o$3o4b3o!"),
    view: [-4, -6, 19, 14],
    fps: 2,
  },
  {
    title: "The glider",
    text: "After four generations the glider has its first shape again, one cell further along the diagonal. No cell moves, and yet the pattern does.",
    task: "Press Step four times, then Run.",
    rle: rle(GLIDER),
    view: [-4, -4, 24, 24],
    fps: 6,
  },
  {
    title: "The gun",
    text: "Conway offered a prize for a pattern that grows for ever. In 1970 Bill Gosper’s group won it with this gun, which fires a glider every 30 generations.",
    task: "Press Run. Then go to generation 10^12, and read the population.",
    library: "gosper-gun",
    view: [-6, -6, 64, 48],
    fps: 20,
  },
  {
    title: "A soup",
    text: "Cells thrown down at random boil for a while, and then settle into the same few things that you have just met.",
    task: "Press Run. Can you find a block, a beehive, a blinker and a glider?",
    soup: "B3/S23",
    view: [-14, -12, 84, 72],
    fps: 30,
  },
  {
    title: "Walls",
    text: "A board can have edges. Beyond a wall every cell is dead, always.",
    task: "Press Run, and see what is left of the glider.",
    rle: rle(GLIDER, "B3/S23:P16,16", "-3,-3"),
    view: [-9, -9, 18, 18],
    fps: 10,
  },
  {
    title: "Wrap-around",
    text: "Here each edge is joined to the one opposite, so the board has no end.",
    task: "Press Run. The same glider is back where it began every 64 generations.",
    rle: rle(GLIDER, "B3/S23:T16,16", "-3,-3"),
    view: [-9, -9, 18, 18],
    fps: 10,
  },
  {
    title: "HighLife’s replicator",
    text: "Change one thing, so that six neighbours give birth too, and the rule is HighLife. In it, this pattern makes a copy of itself in 12 generations.",
    task: "Press Run. Then press Again, switch off Birth 6, and try it in Life.",
    rle: rle("2b3o$bo2bo$o3bo$o2bo$3o!", "B36/S23"),
    view: [-24, -24, 53, 53],
    fps: 8,
  },
  {
    title: "Hex Life",
    text: "Cells need not be squares. A hexagon has six neighbours; here two give birth, and three or four keep a cell alive.",
    task: "Press Run, and look for the oscillators that are left.",
    soup: "B2/S34H",
    view: [14, 8, 28, 32],
    fps: 8,
  },
];
