// The controls of the space-time view. The lab draws it, just as `gliderlab render --spacetime` does.

import { camera, canvas, look, updateLook } from "../board/view.js";
import { setPace } from "../controls/time.js";
import { button, input, reducedMotion, showValue } from "../dom.js";
import { download, fileName } from "../files/save.js";
import { ask, status, tell } from "../lab.js";
import { onPanel } from "./panel.js";
/** @import { Gesture } from "../board/tools.js" */

const MOST_PIXELS = 2.2e6;
const [depth, turn, tilt, zoom] = ["depth", "turn", "tilt", "magnify"].map(input);

function update() {
  showValue(depth, `${depth.value} generations`);
  showValue(turn, `${turn.value}°`);
  showValue(tilt, `${tilt.value}°`);
  showValue(zoom, `${(2 ** zoom.valueAsNumber).toFixed(1)}×`);
  const ratio = Math.min(camera.pixelRatio, Math.sqrt(MOST_PIXELS / (camera.width * camera.height)));
  const width = Math.round(camera.width * ratio);
  const height = Math.round(camera.height * ratio);
  const angles = { turn: turn.valueAsNumber, tilt: tilt.valueAsNumber };
  updateLook({ spacetime: { ...angles, depth: depth.valueAsNumber, zoom: 2 ** zoom.valueAsNumber, width, height } });
}

/**
 * @param {number} right In degrees.
 * @param {number} down
 */
export function orbit(right, down) {
  turn.valueAsNumber = ((turn.valueAsNumber - right + 540) % 360) - 180;
  tilt.valueAsNumber += down;
  update();
}

/** @param {number} steps */
export function magnify(steps) {
  zoom.valueAsNumber += steps;
  update();
}

/** @type {Gesture} */
export function orbiting(start) {
  let last = start;
  return {
    move(point) {
      const right = Math.round((point[0] - last[0]) / 3);
      const down = Math.round((point[1] - last[1]) / 3);
      last = [last[0] + 3 * right, last[1] + 3 * down];
      orbit(right, down);
    },
  };
}

for (const slider of [depth, turn, tilt, zoom]) slider.oninput = update;
new ResizeObserver(() => look.spacetime && update()).observe(canvas);
onPanel("spacetime", (open) => {
  if (!open) return updateLook({ spacetime: null });
  update();
  setPace({ power: 0 });
  // With no past there is nothing to stack.
  if (status?.past.position === 0 && !reducedMotion.matches) tell("run");
});
button("save-spacetime").onclick = async () =>
  download((await ask("export", { format: "spacetime" })).bytes, fileName("spacetime.png"));
