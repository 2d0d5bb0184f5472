// A guided tour on the real board. The lab puts the user's own work aside meanwhile, undo history and all.

import { deselectAll } from "../board/selection.js";
import { showArea, updateLook } from "../board/view.js";
import { setPace } from "../controls/time.js";
import { button, byId, element, html, say } from "../dom.js";
import { setIcon } from "../icons.js";
import { textSource } from "../files/open.js";
import { currentSettings, restoreSettings } from "../files/snapshot.js";
import { ask, onWelcome, tell } from "../lab.js";
import { LESSONS } from "./lessons.js";
import { onPanel, openPanel, showPanel } from "./panel.js";

const SOUP = { width: 56, height: 48, density: 0.35, seed: 1 };

let place = 0;
/** @type {Record<string, string>} */
let ownSettings = {};

/** @param {string} words The name of a button is given its icon, as the button shows nothing else. */
function withIcon(words) {
  if (words !== "Step" && words !== "Run") return words;
  const name = html("b", {}, words);
  setIcon(name, words === "Step" ? "step" : "play");
  return name;
}

/** @param {number} index */
async function showLesson(index) {
  if (index === LESSONS.length) {
    place = 0;
    return showPanel(null);
  }
  place = index;
  const { title, text, task, rle, library, soup, probe, view, fps } = LESSONS[index];
  await ask("open", { library }, library ? undefined : textSource(rle ?? `x = 0, y = 0, rule = ${soup}\n!`).bytes);
  if (soup && openPanel === "tour") await ask("soup", SOUP);
  if (openPanel !== "tour" || place !== index) return;
  say("lesson-title", title);
  say("lesson-text", text);
  element("lesson-task").replaceChildren(...task.split(/\b(Step|Run)\b/).map(withIcon));
  Object.assign(byId("tour-progress", HTMLProgressElement), { max: LESSONS.length, value: index + 1 });
  button("lesson-back").disabled = index === 0;
  say("lesson-next", index === LESSONS.length - 1 ? "Finish" : "Next");
  const [x, y, width, height] = view.map(BigInt);
  deselectAll();
  showArea({ x, y, width, height }, 10, 6);
  updateLook({ probe: probe ? { x: BigInt(probe[0]), y: BigInt(probe[1]) } : null });
  setPace({ fps, power: 0 });
}

button("lesson-back").onclick = () => showLesson(place - 1);
button("lesson-again").onclick = () => showLesson(place);
button("lesson-next").onclick = () => showLesson(place + 1);
onWelcome(() => openPanel === "tour" && showPanel(null));
onPanel("tour", (open) => {
  tell("tour", { on: open });
  if (open) {
    ownSettings = currentSettings();
    sessionStorage.setItem("settings", JSON.stringify(ownSettings));
    return showLesson(place);
  }
  deselectAll();
  updateLook({ probe: null });
  restoreSettings(ownSettings);
});
