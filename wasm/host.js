// What the module imports. src/platform/worker.rs is the other side.

/** JavaScript Promise Integration. In a browser without it, each message waits for the end of the slice. */
const { Suspending, promising } = /** @type {any} */ (WebAssembly);

/** Timers are held back by 4 ms or more, and a message to oneself is not. */
const { port1: toSelf, port2: fromSelf } = new MessageChannel();

/** @type {{memory: WebAssembly.Memory, __indirect_function_table: WebAssembly.Table}} */
let lab;

/** @param {typeof lab} exports */
export const attach = (exports) => (lab = exports);

/** Lets the page's messages in. Only one caller may wait at a time. */
export function nextTurn() {
  toSelf.postMessage(null);
  return new Promise((resolve) => (fromSelf.onmessage = resolve));
}

/** The module calls this in a long slice. */
export const suspend = Suspending ? new Suspending(nextTurn) : () => {};

/**
 * @param {() => void} exported One of the module's own functions, and not a binding to it.
 * @returns {() => Promise<void> | void}
 */
export const suspendable = (exported) => promising?.(exported) ?? exported;

/**
 * Compiles a module that the lab has written, and gives the address by which the lab can call its function.
 * That is 0 if the browser will not compile it.
 * @param {number} address
 * @param {number} length
 */
export function install(address, length) {
  try {
    const module = new WebAssembly.Module(new Uint8Array(lab.memory.buffer, address >>> 0, length));
    const { run } = new WebAssembly.Instance(module, { lab: { memory: lab.memory } }).exports;
    return lab.__indirect_function_table.grow(1, run);
  } catch (error) {
    // A module that is not valid is our own fault, and must not pass unseen.
    if (error instanceof WebAssembly.CompileError) console.error(error);
    return 0;
  }
}
