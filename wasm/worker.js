// The Worker's event loop. Its first message starts a lab, and every later one is a request.
// An error is left uncaught, as the module cannot go on after one. The page then starts another Worker.

import load, { Host } from "#lab";

/** Timers are held back by 4 ms or more, and a message to oneself is not. Both let the page's messages in first. */
const { port1: toSelf, port2: fromSelf } = new MessageChannel();

/** @param {string} packed The module, gzipped and in base 64. */
function unpack(packed) {
  const bytes = Uint8Array.from(atob(packed), (letter) => letter.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream, { headers: { "Content-Type": "application/wasm" } });
}

/** @param {{name: string, memory: number, module: string}} start */
async function serve({ name, memory, module }) {
  await load({ module_or_path: unpack(module) });
  const host = new Host(name, memory);
  /** @type {number | undefined} */
  let timer;
  let isDue = false;

  function workSoon() {
    clearTimeout(timer);
    if (!isDue) toSelf.postMessage(null);
    isDue = true;
  }

  fromSelf.onmessage = () => {
    isDue = false;
    const delay = host.work();
    if (delay > 0) timer = setTimeout(workSoon, Math.ceil(delay));
    else workSoon();
  };
  onmessage = ({ data }) => {
    host.receive(data);
    workSoon();
  };
}

onmessage = ({ data }) => serve(data).catch(reportError);
