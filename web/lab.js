// The page's end of the socket: requests out, replies and frames in, and reconnection.

import { element } from "./dom.js";
import { complain, notify } from "./notices.js";
import { decode, encode } from "./protocol.js";
/** @import { Frame, Reply, Status, Welcome } from "./protocol.js" */

const RETRY_MS = 700;
const PALETTE_BYTES = 3 * 256;

/** @type {WebSocket | undefined} */
let socket;
let lastId = 0;
let largestMessage = Infinity;
/** @type {Map<number, {resolve: (reply: Reply) => void, reject: (error: Error) => void}>} */
const waiting = new Map();
/** @type {((welcome: Welcome) => void)[]} */
const welcomeListeners = [];
/** @type {((frame: Frame) => void)[]} */
const frameListeners = [];

/** The latest word from the server. @type {Status | undefined} */
export let status;

/** A request that the server turned down, or that was cancelled. */
export class Refusal extends Error {
  /**
   * @param {string} message
   * @param {boolean} cancelled
   */
  constructor(message, cancelled = false) {
    super(message);
    this.cancelled = cancelled;
  }
}

// So that callers need only handle the refusals that they have a better place for.
addEventListener("unhandledrejection", (event) => {
  if (!(event.reason instanceof Refusal)) return;
  event.preventDefault();
  if (!event.reason.cancelled) complain(event.reason.message);
});

/** @param {(welcome: Welcome) => void} listener Called each time a connection is made. */
export const onWelcome = (listener) => welcomeListeners.push(listener);

/** @param {(frame: Frame) => void} listener */
export const onFrame = (listener) => frameListeners.push(listener);

/**
 * Calls `show` whenever a part of the status changes.
 * @template T
 * @param {(status: Status) => T} part
 * @param {(part: T) => void} show
 */
export function watch(part, show) {
  let shown = "";
  onFrame((frame) => {
    const value = part(frame.status);
    const text = JSON.stringify(value);
    if (text !== shown) show(value);
    shown = text;
  });
}

/**
 * Sends a request and expects no answer. The server reports any failure as a notice.
 * @param {string} type
 * @param {object} fields
 */
export function tell(type, fields = {}) {
  if (socket?.readyState === WebSocket.OPEN) socket.send(encode({ type, ...fields }));
}

/**
 * Sends a request. By the time that the answer comes, `status` shows its effect.
 * @param {string} type
 * @param {object} fields
 * @param {Uint8Array} [bytes]
 * @returns {Promise<Reply>}
 */
export function ask(type, fields = {}, bytes) {
  return new Promise((resolve, reject) => {
    if (socket?.readyState !== WebSocket.OPEN) throw new Refusal("There is no connection.", true);
    checkSize(bytes?.length ?? 0);
    waiting.set(++lastId, { resolve, reject });
    socket.send(encode({ type, id: lastId, ...fields }, bytes));
  });
}

/** @param {number} bytes */
export function checkSize(bytes) {
  if (bytes < largestMessage - 4096) return;
  throw new Refusal(
    `The page takes files of up to ${largestMessage >> 20} MiB. Compress this one with gzip, or open it with “gliderlab FILE”.`,
  );
}

/** @param {MessageEvent<ArrayBuffer>} event */
function receive(event) {
  const { header, bytes } = decode(event.data);
  if (header.type === "frame") {
    status = header.status;
    tell("seen");
    const frame = { ...header, palette: bytes.subarray(0, PALETTE_BYTES), shades: bytes.subarray(PALETTE_BYTES) };
    for (const listener of frameListeners) listener(frame);
  } else if (header.type === "reply") {
    settle(header, bytes);
  } else if (header.type === "welcome") {
    largestMessage = header.largest_message;
    element("offline").hidden = true;
    for (const listener of welcomeListeners) listener(header);
  }
}

/**
 * @param {{id: number | null, value: unknown, notes: string[], error: string | null, cancelled: boolean}} reply
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
function settle({ id, value, notes, error, cancelled }, bytes) {
  const asker = waiting.get(id ?? 0);
  waiting.delete(id ?? 0);
  for (const note of notes) notify(note);
  if (error === null) asker?.resolve({ value, notes, bytes });
  else if (asker) asker.reject(new Refusal(error, cancelled));
  else if (!cancelled) complain(error);
}

/** Connects, to this tab's own world if the server still has it, and does so again whenever the line drops. */
export function connect() {
  socket = new WebSocket(
    `ws://${location.host}/socket/${encodeURIComponent(sessionStorage.getItem("world") ?? "new")}`,
  );
  socket.binaryType = "arraybuffer";
  socket.onmessage = receive;
  socket.onclose = ({ reason }) => {
    element("offline").textContent =
      reason || "The connection to gliderlab is lost. Your work is kept, and the page will reconnect by itself.";
    element("offline").hidden = false;
    for (const { reject } of waiting.values()) reject(new Refusal("The connection was lost.", true));
    waiting.clear();
    setTimeout(connect, RETRY_MS);
  };
}

onWelcome(({ world }) => sessionStorage.setItem("world", world));
