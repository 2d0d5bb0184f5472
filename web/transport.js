// Carries messages to a lab and back. No other module knows how: here it is a WebSocket to the program.

/** @typedef {{isOpen: () => boolean, send: (message: Uint8Array<ArrayBuffer>) => void}} Connection */

/**
 * @param {string | null} name The lab to go back to, if it is still there.
 * @param {(message: ArrayBuffer) => void} onMessage The first is the welcome.
 * @param {(reason: string) => void} onClose Called once, with words for the user.
 * @returns {Connection}
 */
export function openConnection(name, onMessage, onClose) {
  const socket = new WebSocket(`ws://${location.host}/socket/${encodeURIComponent(name ?? "new")}?protocol=2`);
  socket.binaryType = "arraybuffer";
  // Until the welcome, the page cannot know that this is the lab that it had.
  let isWelcomed = false;
  socket.onmessage = ({ data }) => {
    isWelcomed = true;
    onMessage(data);
  };
  socket.onclose = ({ reason }) =>
    onClose(reason || "The connection to gliderlab is lost. The page will reconnect by itself.");
  return { isOpen: () => isWelcomed && socket.readyState === WebSocket.OPEN, send: (message) => socket.send(message) };
}
