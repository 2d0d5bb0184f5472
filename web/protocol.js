// What the page and the lab say to each other; src/lab/wire.rs is the other half.
// The protocol is private: it may change in any release.

/**
 * @typedef {{x: string, y: string, width: string, height: string}} WireArea
 * @typedef {{x: string, y: string, level: number, columns: number, rows: number}} Window
 *   A grid of samples, each 2^level cells wide. x and y count samples.
 * @typedef {{live: string, dead: string, grid: string, accent: string, age: boolean, trails: boolean}} Theme
 * @typedef {{turn: number, tilt: number, zoom: number, depth: number, width: number, height: number}} SpaceTime
 *
 * @typedef {object} RuleStatus
 * @property {string} text
 * @property {string | null} name
 * @property {string} words
 * @property {boolean} hexagonal
 * @property {number} neighbours
 * @property {number[] | null} birth
 * @property {number[] | null} survival
 * @property {{name: string | null, colour: string}[]} states
 * @property {{dead: string, live: string, grid: string} | null} board_colours For a rule with colours of its own.
 *
 * @typedef {object} RandomUpdate
 * @property {number} synchrony
 * @property {number} noise
 * @property {string} update_seed
 * @property {boolean} takes_synchrony Whether the board's rule and edges allow it.
 * @property {boolean} takes_noise
 *
 * @typedef {object} Why
 * @property {string} x
 * @property {string} y
 * @property {string} fate
 * @property {string} colour
 * @property {string} reason
 * @property {{x: string, y: string, alive: boolean}[]} neighbours Empty if they are too many to draw.
 * @property {number} live_neighbours
 *
 * @typedef {"population" | "births" | "deaths" | "density" | "complexity"} Series
 * @typedef {Record<Series, (number | null)[]> & {generation: number[], first_generation: string, last_generation: string}} Graph
 *   Its points hold the least and greatest values of each stretch. `generation` is counted from the first.
 * @typedef {{area: WireArea, outlines: WireArea[], floating: "pasted" | "lifted" | null, paste_mode: string}} SelectionStatus
 *   `outlines` are the parts into which the edges of a torus cut the area.
 * @typedef {{kind: string, label: string, fraction: number | null}} Task
 *
 * @typedef {object} Status
 * @property {string} generation
 * @property {string} population
 * @property {boolean} background_alive
 * @property {WireArea | null} bounds
 * @property {RuleStatus} rule
 * @property {{edges: string, area: WireArea | null, bounded: boolean, words: string | null}} board
 * @property {RandomUpdate} random_update
 * @property {string | null} name
 * @property {string} comments
 * @property {boolean} running
 * @property {string | null} guard
 * @property {{position: number, last: number}} past
 * @property {string | null} undo
 * @property {string | null} redo
 * @property {number} revision Changes whenever the cells, rule or generation do.
 * @property {number} edition Changes when they do so for any reason but the passing of time.
 * @property {number} own_revision The revision of the user's own board, which is not the one shown during the tour.
 * @property {boolean} touring
 * @property {string | null} made_by Says so if the cells were computed under another rule or on another grid.
 * @property {SelectionStatus | null} selection
 * @property {Task[]} tasks
 * @property {Why | null} why
 * @property {Graph | null} graph
 *
 * @typedef {object} Frame
 * @property {Status} status
 * @property {Window} window
 * @property {boolean} spacetime Whether the shades are a finished picture, and not samples of the board.
 * @property {Uint8Array} palette Red, green and blue for each of the 256 shades.
 * @property {string | null} spacetime_note Why some or all of that picture is missing.
 * @property {Window | null} overlay The samples of a floating piece: 2 for its cells, and 1 for those it has vacated.
 * @property {Uint8Array} shades Those of the window, and then those of the overlay.
 *
 * @typedef {object} Welcome
 * @property {string} world The name of the lab, and of its autosave.
 * @property {"resumed" | "given" | "empty"} start
 * @property {number} largest_message
 * @property {{name: string, text: string, about: string, density: number}[]} rules
 * @property {[name: string, theme: Theme][]} themes
 * @property {[name: string, colour: string][]} fates
 *
 * @typedef {{library?: string, bytes?: Uint8Array | Blob, file?: boolean, member?: string}} Source
 *   A pattern of the library, or the contents of a file, or text that may also be a name.
 * @typedef {{value: any, notes: string[], bytes: Uint8Array<ArrayBuffer>}} Reply
 *
 * @typedef {{isOpen: () => boolean, send: (message: Uint8Array<ArrayBuffer>) => void}} Connection
 */

/**
 * @callback Transport
 * @param {string | null} name The lab to go back to, if it is still there.
 * @param {(message: ArrayBuffer) => void} onMessage The first is the welcome.
 * @param {(reason: string, mayRetry: boolean) => void} onClose Called once, with words for the user.
 * @returns {Connection}
 */

/**
 * Every message is the length of a JSON header, the header, and then any bytes.
 * @param {object} header
 * @param {Uint8Array} [bytes]
 */
export function encode(header, bytes = new Uint8Array()) {
  const text = JSON.stringify(header, (_, value) => (typeof value === "bigint" ? String(value) : value));
  const json = new TextEncoder().encode(text);
  const message = new Uint8Array(4 + json.length + bytes.length);
  new DataView(message.buffer).setUint32(0, json.length, true);
  message.set(json, 4);
  message.set(bytes, 4 + json.length);
  return message;
}

/** @param {ArrayBuffer} message */
export function decode(message) {
  const length = new DataView(message).getUint32(0, true);
  const header = JSON.parse(new TextDecoder().decode(new Uint8Array(message, 4, length)));
  return { header, bytes: new Uint8Array(message, 4 + length) };
}
