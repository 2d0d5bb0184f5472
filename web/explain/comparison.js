// A sweep of some rules, plotted as complexity against density.

import { setRule } from "../controls/rule.js";
import { density, restart } from "../controls/soup.js";
import { element, html, svg } from "../dom.js";
import { ask, status } from "../lab.js";
import { axes, roundRange } from "./chart.js";

/** @typedef {{rule: string, name: string | null, density: number, complexity: number}} Outcome */

/** @param {string[]} rules */
export async function compare(rules) {
  const { value } = await ask("sweep", { rules, density: density() });
  /** @type {Outcome[]} */
  const outcomes = value.outcomes;
  const { chart, x, y, nameAcross } = axes(
    roundRange(outcomes.map((outcome) => outcome.density)),
    roundRange(outcomes.map((outcome) => outcome.complexity)),
    220,
  );
  nameAcross("density");
  const readout = html("p", { className: "readout" }, "Click a point to run that rule.");
  for (const outcome of outcomes) {
    const title = outcome.name ? `${outcome.rule} (${outcome.name})` : outcome.rule;
    const words = `${title}: density ${outcome.density.toFixed(3)}, complexity ${outcome.complexity.toFixed(3)} bits`;
    const point = svg("circle", {
      cx: x(outcome.density),
      cy: y(outcome.complexity),
      r: 5,
      tabindex: 0,
      role: "button",
      "aria-label": words,
    });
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
    point.onpointerenter = point.onfocus = () => (readout.textContent = words);
    chart.append(point);
  }
  const figure = element("comparison");
  figure.replaceChildren(
    html("figcaption", {}, "Complexity, in bits"),
    chart,
    readout,
    html("p", { className: "hint" }, value.method),
  );
  figure.hidden = false;
  figure.scrollIntoView({ block: "nearest" });
}
