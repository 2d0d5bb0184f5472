// A guided tour, on a board of its own. The lab sets the user's board aside meanwhile, and this the settings.

import { chooseTool, tool } from "../board/tools.js";
import { fit, look, showArea, updateLook } from "../board/view.js";
import { setPace } from "../controls/time.js";
import { button, byId, element, html, say } from "../dom.js";
import { setIcon } from "../icons.js";
import { textSource } from "../files/open.js";
import { currentSettings, restoreSettings } from "../files/snapshot.js";
import { ask, onWelcome, status } from "../lab.js";
import { notify } from "../notices.js";
import { LESSONS } from "./lessons.js";
import { closePanel, isTouring, onPanel, togglePanel } from "./panel.js";
import { markCell } from "./why.js";
/** @import { Reply } from "../protocol.js" */

const SOUP = { width: 56, height: 48, density: 0.35, seed: 1 };
const SOUP_SETTINGS = { width: String(SOUP.width), height: String(SOUP.height), density: String(100 * SOUP.density) };

let place = 0;
/** The reply to the opening of the latest lesson's board. @type {Promise<Reply> | undefined} */
let lessonBoard;
/** @type {{settings: Record<string, string>, tool: string, follow: boolean} | null} */
let before = null;

/** The user's own settings, while those of a lesson are in their place. */
export const settingsBeforeTour = () => before?.settings ?? null;

/** @param {string} words The name of a button is given its icon, as the button shows nothing else. */
function withIcon(words) {
  if (words !== "Step" && words !== "Run") return words;
  const name = html("b", {}, words);
  setIcon(name, words === "Step" ? "step" : "play");
  return name;
}

/** @param {number} index */
async function showLesson(index) {
  place = index < LESSONS.length ? Math.max(index, 0) : 0;
  if (index === LESSONS.length) return closePanel("tour");
  const { title, text, task, rle, library, soup, mark, view, fps } = LESSONS[place];
  const { bytes } = textSource(rle ?? `x = 0, y = 0, rule = ${soup}\n!`);
  const opened = ask("open", { library }, library ? undefined : bytes);
  const board = soup ? Promise.all([opened, ask("soup", SOUP)]).then(([, filled]) => filled) : opened;
  lessonBoard = board;
  setPace({ fps, power: 0 });
  const { edition } = (await board).value;
  if (!isTouring || lessonBoard !== board) return;
  say("lesson-title", title);
  say("lesson-text", text);
  element("lesson-task").replaceChildren(...task.split(/\b(Step|Run)\b/).map(withIcon));
  Object.assign(byId("tour-progress", HTMLProgressElement), { max: LESSONS.length, value: place + 1 });
  button("lesson-back").disabled = place === 0;
  say("lesson-next", place === LESSONS.length - 1 ? "Finish" : "Next");
  if (!status?.board.bounded) restoreSettings({ ...currentSettings(), ...SOUP_SETTINGS });
  const [x, y, width, height] = view.map(BigInt);
  showArea({ x, y, width, height }, 10, 6);
  markCell(mark ? { cell: { x: BigInt(mark.x), y: BigInt(mark.y) }, outcome: mark.outcome, edition } : null);
}

async function enter() {
  before ??= { settings: currentSettings(), tool, follow: look.follow };
  chooseTool("draw");
  await Promise.all([ask("tour", { on: true }), showLesson(place)]);
}

async function leave() {
  const own = before;
  if (!own) return;
  markCell(null);
  chooseTool(own.tool);
  restoreSettings(own.settings);
  const replies = Promise.all([ask("tour", { on: false }), lessonBoard]);
  const [left, opened] = await replies.finally(() => {
    if (isTouring) return;
    // Frames of the lesson that were still on their way have written its size into the controls.
    restoreSettings({ ...currentSettings(), width: own.settings.width, height: own.settings.height });
    updateLook({ follow: own.follow });
    before = null;
  });
  if (isTouring || !opened || left.value === opened.value.edition) return;
  const act = () => ask("keep_tour_board").then(fit);
  notify("Your own board is back. What you made in the tour is not kept.", { label: "Keep it", act });
}

button("lesson-back").onclick = () => showLesson(place - 1);
button("lesson-again").onclick = () => showLesson(place);
button("lesson-next").onclick = () => showLesson(place + 1);
button("lesson-leave").onclick = () => closePanel("tour");
onPanel("tour", (open) => (open ? enter() : leave()));
// A lab leaves the tour when it loses its page.
onWelcome(() => {
  lessonBoard = undefined;
  if (isTouring) togglePanel("tour");
});
