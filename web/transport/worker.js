// Carries messages to a lab in a Worker, and back. The built page holds the Worker's script and its module.

import { element } from "../dom.js";
import { randomKey } from "../numbers.js";
/** @import { Transport } from "../protocol.js" */

/** An eighth of the device's memory: at most 1 GiB, as a 32-bit heap also holds what has been freed. */
function memoryBudget() {
  // A phone closes a tab long before its memory is full. Only some browsers say how much that is.
  const most = matchMedia("(pointer: coarse)").matches ? 3 : 8;
  const gibibytes = "deviceMemory" in navigator ? Math.min(Number(navigator.deviceMemory), most) : most;
  return gibibytes * 2 ** 27;
}

/** @type {Transport} */
export function connectToWorker(_name, onMessage, onClose) {
  const script = URL.createObjectURL(new Blob([element("lab-worker").textContent], { type: "text/javascript" }));
  const worker = new Worker(script);
  let isOpen = false;
  worker.onmessage = ({ data }) => {
    isOpen = true;
    onMessage(data.buffer);
  };
  worker.onerror = (event) => {
    event.preventDefault();
    worker.onmessage = null;
    worker.onerror = null;
    worker.terminate();
    URL.revokeObjectURL(script);
    const hadStarted = isOpen;
    isOpen = false;
    if (hadStarted) onClose("gliderlab’s engine has stopped, and is being started again.", true);
    else onClose(`This browser could not start gliderlab’s engine (${event.message ?? "it is not allowed"}).`, false);
  };
  worker.postMessage({ name: randomKey(), memory: memoryBudget(), module: element("lab-module").textContent });
  return { isOpen: () => isOpen, send: (message) => worker.postMessage(message, [message.buffer]) };
}
