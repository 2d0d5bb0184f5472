// The Worker's event loop. Its first message starts a lab, and every later one is a request.
// An error is left uncaught, as the module cannot go on after one. The page then starts another Worker.

import { attach, nextTurn, suspendable } from "#host";
import load, { exchange, receive, start } from "#lab";

/** @param {string} packed The module, gzipped and in base 64. */
function unpack(packed) {
  const text = atob(packed);
  const bytes = new Uint8Array(text.length).map((_, at) => text.charCodeAt(at));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream, { headers: { "Content-Type": "application/wasm" } });
}

/** @param {{name: string, memory: number, module: string}} first */
async function serve({ name, memory, module }) {
  const exports = await load({ module_or_path: unpack(module) });
  attach(exports);
  const work = suspendable(exports.work);
  let isWorking = false;
  /** @type {(value?: unknown) => void} */
  let wake = () => {};
  onmessage = ({ data }) => {
    receive(data);
    // Otherwise, a burst of messages is answered with one frame.
    if (isWorking) exchange();
    wake();
  };
  start(name, memory);
  for (;;) {
    const delay = exchange();
    if (delay > 0) {
      let timer;
      await new Promise((resolve) => (timer = setTimeout((wake = resolve), Math.ceil(delay))));
      clearTimeout(timer);
    }
    await nextTurn();
    exchange();
    isWorking = true;
    await work();
    isWorking = false;
  }
}

onmessage = ({ data }) => serve(data).catch(reportError);
