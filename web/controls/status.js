// The counts, the pattern's name, and the progress of long tasks.

import { button, element, html, say } from "../dom.js";
import { onFrame, tell, watch } from "../lab.js";
import { grouped } from "../numbers.js";
/** @import { Task } from "../protocol.js" */

/** @type {Map<string, {row: HTMLElement, label: HTMLElement, bar: HTMLProgressElement}>} */
const shownTasks = new Map();

/** @param {string} kind */
function addTask(kind) {
  const label = html("span");
  const bar = html("progress", { ariaLabel: "Progress" });
  const cancel = html("button", { onclick: () => tell("cancel", { kind }) }, "Cancel");
  const parts = { row: html("div", { className: "notice" }, label, bar, cancel), label, bar };
  element("tasks").append(parts.row);
  shownTasks.set(kind, parts);
  return parts;
}

/** @param {Task[]} tasks */
function showTasks(tasks) {
  for (const [kind, { row }] of shownTasks) {
    if (tasks.some((task) => task.kind === kind)) continue;
    row.remove();
    shownTasks.delete(kind);
  }
  for (const task of tasks) {
    const { label, bar } = shownTasks.get(task.kind) ?? addTask(task.kind);
    label.textContent = task.label;
    if (task.fraction === null) bar.removeAttribute("value");
    else bar.value = task.fraction;
  }
}

/**
 * A long count breaks between its groups of digits, never inside one.
 * @param {string} id
 * @param {string} count
 */
function showCount(id, count) {
  const text = grouped(count);
  if (element(id).textContent === text) return;
  element(id).replaceChildren(...text.split(/(?<=,)/).flatMap((group) => [group, html("wbr")]));
}

onFrame(({ status }) => {
  showCount("generation", status.generation);
  showCount("population", status.population);
  say("population-name", status.background_alive ? "Dead cells in a live plane" : "Population");
  say("guard", status.guard);
  say("made-by", status.made_by);
  element("counts").classList.toggle("long", status.generation.length + status.population.length > 24);
});
watch((status) => status.tasks, showTasks);
watch(
  ({ name, comments }) => ({ name, comments }),
  ({ name, comments }) => {
    for (const id of ["about", "show-about"]) element(id).hidden = !name && !comments;
    say("brief-name", name);
    say("brief-comments", comments);
    say("pattern-name", name);
    say("pattern-comments", comments);
    document.title = name ? `${name} · gliderlab` : "gliderlab";
  },
);
button("show-about").onclick = () => element("about").scrollIntoView({ block: "nearest" });
