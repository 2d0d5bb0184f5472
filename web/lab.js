// How the page uses its lab: requests out, replies and frames in, and reconnection.

import { say } from "./dom.js";
import { IS_STANDALONE } from "./mode.js";
import { clearErrors, clearNotices, notifyError, notify } from "./notices.js";
import { decode, encode } from "./protocol.js";
import { recall, remember } from "./tab-storage.js";
import { connectToProgram } from "./transport/socket.js";
import { connectToWorker } from "./transport/worker.js";
/** @import { Connection, Frame, Reply, Status, Welcome } from "./protocol.js" */

const RETRY_MS = 700;
const PALETTE_BYTES = 3 * 256;
/** The requests that put another board in the place of this one. */
const NEW_BOARDS = ["open", "soup", "restore"];

/** @type {Connection | undefined} */
let connection;
/** The name of this tab's lab. */
let world = recall("world");
let lastId = 0;
let largestMessage = Infinity;
/** @type {Map<number, {type: string, resolve: (reply: Reply) => void, reject: (error: Error) => void}>} */
const waiting = new Map();
/** @type {{line: Connection, header: {type: string, id?: number}, bytes?: Uint8Array | Blob}[]} */
const outbox = [];
/** @type {((welcome: Welcome) => void)[]} */
const welcomeListeners = [];
/** @type {((frame: Frame) => void)[]} */
const frameListeners = [];
/** @type {((type: string) => void)[]} */
const requestListeners = [];

/** The status of the latest frame. @type {Status | undefined} */
export let status;

/** A request that the lab turned down, or that was cancelled. */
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

/** The lab is gone, so nothing more can be asked of it. */
export class Disconnection extends Refusal {
  constructor() {
    super("There is no connection.", true);
  }
}

// So that callers need only handle the refusals that they have a better place for.
addEventListener("unhandledrejection", (event) => {
  if (!(event.reason instanceof Refusal)) return;
  event.preventDefault();
  if (!event.reason.cancelled) notifyError(event.reason.message);
});

/** @param {(welcome: Welcome) => void} listener Called each time a connection is made. */
export const onWelcome = (listener) => welcomeListeners.push(listener);

/** @param {(frame: Frame) => void} listener */
export const onFrame = (listener) => frameListeners.push(listener);

/** @param {(type: string) => void} listener Called before each request is sent, so what it asks for goes first. */
export const beforeRequest = (listener) => requestListeners.push(listener);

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
 * @param {Blob} blob
 * @param {number} id The request that is refused if it cannot be read.
 */
async function read(blob, id) {
  const contents = await blob.arrayBuffer().catch(() => null);
  if (contents) return new Uint8Array(contents);
  const reason =
    blob instanceof File
      ? `“${blob.name}” could not be read. Only files can be opened, and not folders.`
      : "The browser cannot read it.";
  waiting.get(id)?.reject(new Refusal(reason));
  waiting.delete(id);
  return null;
}

/**
 * Sends at once, unless a file is being read: what the user did after opening it must not overtake it.
 * @param {Connection} line
 * @param {{type: string, id?: number}} header
 * @param {Uint8Array | Blob} [bytes]
 */
async function send(line, header, bytes) {
  for (const listener of requestListeners) listener(header.type);
  if (outbox.push({ line, header, bytes }) > 1) return;
  for (; outbox.length > 0; outbox.shift()) {
    const { line, header, bytes } = outbox[0];
    const contents = bytes instanceof Blob ? await read(bytes, header.id ?? 0) : bytes;
    if (contents !== null && line.isOpen()) line.send(encode(header, contents));
  }
}

/**
 * Sends a request and expects no answer. The lab reports any failure as a notice.
 * @param {string} type
 * @param {object} fields
 */
export function tell(type, fields = {}) {
  if (connection?.isOpen()) send(connection, { type, ...fields });
}

/**
 * Sends a request. By the time that the answer comes, `status` shows its effect.
 * @param {string} type
 * @param {object} fields
 * @param {Uint8Array | Blob} [bytes]
 * @returns {Promise<Reply>}
 */
export function ask(type, fields = {}, bytes) {
  return new Promise((resolve, reject) => {
    if (!connection?.isOpen()) throw new Disconnection();
    checkSize(bytes instanceof Blob ? bytes.size : (bytes?.length ?? 0));
    waiting.set(++lastId, { type, resolve, reject });
    send(connection, { type, id: lastId, ...fields }, bytes);
  });
}

/** @param {number} bytes */
function checkSize(bytes) {
  if (bytes < largestMessage - 4096) return;
  throw new Refusal(
    `The page takes files of up to ${largestMessage >> 20} MiB. Compress this one with gzip, or open it with “gliderlab FILE”.`,
  );
}

/** @param {ArrayBuffer} message */
function receive(message) {
  const { header, bytes } = decode(message);
  if (header.type === "frame") {
    status = header.status;
    tell("seen");
    const frame = { ...header, palette: bytes.subarray(0, PALETTE_BYTES), shades: bytes.subarray(PALETTE_BYTES) };
    for (const listener of frameListeners) listener(frame);
  } else if (header.type === "reply") {
    settle(header, bytes);
  } else if (header.type === "welcome") {
    largestMessage = header.largest_message;
    world = header.world;
    remember("world", header.world);
    say("offline-reason", null);
    for (const listener of welcomeListeners) listener(header);
  }
}

/**
 * @param {{id: number | null, value: unknown, notes: string[], error: string | null, cancelled: boolean}} reply
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
function settle({ id, value, notes, error, cancelled }, bytes) {
  const request = waiting.get(id ?? 0);
  waiting.delete(id ?? 0);
  if (error === null && NEW_BOARDS.includes(request?.type ?? "")) clearNotices();
  for (const note of notes) notify(note);
  if (error === null) request?.resolve({ value, notes, bytes });
  else if (request) request.reject(new Refusal(error, cancelled));
  else if (!cancelled) notifyError(error);
}

/** Connects, to this tab's own lab if it is still there, and does so again whenever the connection is lost. */
export function connect() {
  const transport = IS_STANDALONE ? connectToWorker : connectToProgram;
  connection = transport(world, receive, (reason, mayRetry) => {
    say("offline-reason", reason);
    for (const { reject } of waiting.values()) reject(new Disconnection());
    waiting.clear();
    if (mayRetry) setTimeout(connect, RETRY_MS);
  });
}

// An error is about the board as it was. Its reply follows its frame, so it outlasts the change that came with it.
watch(({ edition, running }) => [edition, running], clearErrors);
