// A sweep of some rules, plotted as complexity against density.

import { density } from "../controls/density.js";
import { setRule } from "../controls/rule.js";
import { restart } from "../controls/soup.js";
import { element, html, svg } from "../dom.js";
import { ask, status } from "../lab.js";
import { axes, roundRange } from "./chart.js";
import { placeLabels } from "./labels.js";

/** @typedef {{rule: string, name: string | null, density: number, complexity: number}} Outcome */

/** @param {string[]} rules */
export async function compare(rules) {
  const { value } = await ask("sweep", { rules, density: density() });
  /** @type {Outcome[]} */
  const outcomes = value.outcomes;
  // The present rule is drawn last, on top of the others, and named first.
  outcomes.sort((a, b) => Number(a.rule === status?.rule.text) - Number(b.rule === status?.rule.text));
  const densities = roundRange(outcomes.map((outcome) => outcome.density));
  const complexities = roundRange(outcomes.map((outcome) => outcome.complexity));
  const { chart, x, y, frame } = axes({ name: "density", range: densities }, { range: complexities }, 260);
  const readout = html("p", { className: "readout" }, "Click a point to run that rule.");
  for (const outcome of outcomes) {
    const title = outcome.name ? `${outcome.rule} (${outcome.name})` : outcome.rule;
    const words = `${title}: density ${outcome.density.toFixed(3)}, complexity ${outcome.complexity.toFixed(3)} bits`;
    const centre = { cx: x(outcome.density), cy: y(outcome.complexity) };
    const point = svg("circle", { ...centre, r: 5, tabindex: 0, role: "button", "aria-label": words });
    point.classList.toggle("present", outcome.rule === status?.rule.text);
    const run = async () => {
      for (const other of chart.querySelectorAll("circle")) other.classList.toggle("present", other === point);
      await setRule(outcome.rule);
      await restart();
    };
    point.onclick = run;
    point.onkeydown = (event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      run();
    };
    for (const type of ["pointerenter", "focus"]) point.addEventListener(type, () => (readout.textContent = words));
    chart.append(point);
  }
  const dots = outcomes.toReversed().map(({ rule, density, complexity }) => {
    const left = x(density) - 5;
    const top = y(complexity) - 5;
    return { text: rule, box: { left, top, right: left + 10, bottom: top + 10 } };
  });
  for (const { text, box } of placeLabels(dots, frame, { letter: 5.8, margin: 4, height: 11 })) {
    const x = (box.left + box.right) / 2;
    chart.append(svg("text", { class: "name", x, y: box.bottom - 2, "text-anchor": "middle" }, text));
  }
  const figure = element("comparison");
  const method = html("p", { className: "hint" }, value.method);
  figure.replaceChildren(html("figcaption", {}, "Complexity, in bits"), chart, readout, method);
  figure.hidden = false;
  figure.scrollIntoView({ block: "nearest" });
}
