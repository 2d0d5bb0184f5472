// Carries messages to a lab in the program, and back.

/** @import { Transport } from "../protocol.js" */

/** @type {Transport} */
export function connectToProgram(name, onMessage, onClose) {
  const socket = new WebSocket(`ws://${location.host}/socket/${encodeURIComponent(name ?? "new")}?protocol=2`);
  socket.binaryType = "arraybuffer";
  // Until the welcome, the page cannot know that this is the lab that it had.
  let isWelcomed = false;
  socket.onmessage = ({ data }) => {
    isWelcomed = true;
    onMessage(data);
  };
  socket.onclose = ({ reason }) =>
    onClose(reason || "The connection to gliderlab is lost. The page will reconnect by itself.", true);
  return { isOpen: () => isWelcomed && socket.readyState === WebSocket.OPEN, send: (message) => socket.send(message) };
}
