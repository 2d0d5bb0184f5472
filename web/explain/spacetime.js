// The controls of the space-time view. The lab draws it, just as `gliderlab render --spacetime` does.

import { camera, canvas, look, updateLook } from "../board/view.js";
import { setPace } from "../controls/time.js";
import { button, input, reducedMotion, say, showValue } from "../dom.js";
import { download, fileName } from "../files/save.js";
import { ask, onFrame, tell } from "../lab.js";
import { onPanel } from "./panel.js";
/** @import { Gesture } from "../board/tools.js" */

const MOST_PIXELS = 2.2e6;
const [depth, turn, tilt, zoom, stride] = ["depth", "turn", "tilt", "magnify", "stride"].map(input);

let strideBefore = 0;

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
onFrame((frame) => say("spacetime-note", frame.spacetime_note));
onPanel("spacetime", (open) => {
  if (open) {
    update();
    // The stack needs every generation, and with no past there is nothing to stack.
    strideBefore = stride.valueAsNumber;
    setPace({ power: 0 });
    if (!reducedMotion.matches) tell("override_run", { running: true });
  } else {
    tell("end_override");
    if (stride.valueAsNumber === 0) setPace({ power: strideBefore });
    updateLook({ spacetime: null });
  }
});
button("save-spacetime").onclick = async () =>
  download((await ask("export", { format: "png" })).bytes, fileName("spacetime.png"));
