// Running, stepping, the past, and speed.

import { button, element, fillTrack, input, showValue } from "../dom.js";
import { setIcon, setName } from "../icons.js";
import { ask, onFrame, onWelcome, tell, watch } from "../lab.js";
import { grouped } from "../numbers.js";
import { refocusRefused } from "./focus.js";
import { mirror } from "./mirror.js";

const fps = input("fps");
/** Generations for each frame, as a power of two. The last stop is a stride that keeps doubling. */
const stride = input("stride");
const guard = input("flash-guard");
const scrubber = input("scrubber");
const FPS_STOPS = [1, 2, 5, 10, 20, 30, 60];

function sendPace() {
  const doubling = stride.value === stride.max;
  const generations = doubling ? 1 : 2 ** stride.valueAsNumber;
  showValue(fps, fps.value);
  showValue(stride, doubling ? "ever more" : grouped(generations));
  tell("pace", { fps: fps.valueAsNumber, stride: generations, doubling, guard: guard.checked });
}

/** @param {{fps?: number, power?: number}} pace */
export function setPace(pace) {
  fps.valueAsNumber = pace.fps ?? fps.valueAsNumber;
  stride.valueAsNumber = pace.power ?? stride.valueAsNumber;
  sendPace();
}

/** Shows more frames while it can, and after that skips generations. */
export function faster() {
  const next = FPS_STOPS.find((stop) => stop > fps.valueAsNumber);
  setPace(next ? { fps: next } : { power: stride.valueAsNumber + 1 });
}

export function slower() {
  const next = FPS_STOPS.findLast((stop) => stop < fps.valueAsNumber);
  setPace(stride.valueAsNumber > 0 ? { power: stride.valueAsNumber - 1 } : { fps: next });
}

/** @param {{position: number, last: number}} past */
function showPast({ position, last }) {
  for (const id of ["back", "to-start"]) button(id).disabled = position === 0;
  scrubber.max = String(last);
  scrubber.valueAsNumber = position;
  fillTrack(scrubber);
}

button("play").onclick = () => tell("toggle_running");
const moveInPast = mirror(({ past }) => past, showPast);
scrubber.oninput = () => moveInPast("scrub", { position: scrubber.valueAsNumber });
scrubber.onpointerdown = () => tell("pause");
element("go-form").onsubmit = async (event) => {
  event.preventDefault();
  const field = input("go-to");
  const generation = field.value;
  await ask("go_to", { generation }).catch((error) => {
    if (!error.cancelled) refocusRefused(field);
    throw error;
  });
  if (field.value === generation && field !== document.activeElement) field.value = "";
};
for (const control of [fps, stride, guard]) control.oninput = sendPace;
onWelcome(sendPace);
watch(
  ({ running }) => running,
  (running) => {
    setIcon(button("play"), running ? "pause" : "play");
    setName(button("play"), running ? "Pause" : "Run");
  },
);
onFrame(({ status }) => (scrubber.ariaValueText = `Generation ${grouped(status.generation)}`));
