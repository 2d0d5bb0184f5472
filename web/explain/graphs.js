// Graphs of the run so far. Each frame brings the whole of them, so they are right after any undo or step back.

import { updateLook } from "../board/view.js";
import { button, element, html, svg } from "../dom.js";
import { download, fileName } from "../files/save.js";
import { ask, onFrame } from "../lab.js";
import { brief, grouped } from "../numbers.js";
import { axes, roundRange } from "./chart.js";
import { onPanel } from "./panel.js";
/** @import { Graph, Series, Status } from "../protocol.js" */

/** @type {Series[][]} */
const CHARTS = [["population"], ["births", "deaths"], ["density"], ["complexity"]];

/**
 * @param {Series} series
 * @param {Graph} graph
 * @param {Status} status
 */
function reading(series, graph, status) {
  const value = graph[series].at(-1) ?? null;
  if (series === "population") return grouped(status.population);
  if (value === null) return "–";
  if (series === "density") return `${(100 * value).toFixed(1)}%`;
  if (series === "complexity") return `${value.toFixed(3)} bits`;
  return Number.isSafeInteger(value) ? grouped(value) : `about ${brief(value)}`;
}

/**
 * The labels of the first and last generations: exact if there is room, and else the second as a distance.
 * @param {bigint} first
 * @param {bigint} last
 */
function timeLabels(first, last) {
  if (last < 1e10) return [first, last].map(grouped);
  return [brief(Number(first)), `${first > 0n ? "+" : ""}${brief(Number(last - first))}`];
}

/** @param {number} share */
const percent = (share) => `${brief(100 * share)}%`;

/**
 * @param {Series[]} shown
 * @param {Graph} graph
 * @param {Status} status
 */
function figure(shown, graph, status) {
  const times = graph.generation;
  const values = shown.flatMap((series) => graph[series]).filter((value) => value !== null);
  const ends = timeLabels(BigInt(graph.first_generation), BigInt(graph.last_generation));
  const { chart, x, y } = axes(
    { name: "generation", range: [times[0], times[times.length - 1]], ends },
    { range: roundRange(values), label: shown.includes("density") ? percent : brief },
    116,
  );
  chart.ariaHidden = "true";
  const caption = html("figcaption");
  for (const series of shown) {
    const points = graph[series].flatMap((value, index) =>
      value === null ? [] : `${x(times[index]).toFixed(1)} ${y(value).toFixed(1)}`,
    );
    if (points.length > 0) chart.append(svg("path", { class: `line ${series}`, d: `M${points.join("L")}h0` }));
    const name = series[0].toUpperCase() + series.slice(1);
    caption.append(html("span", { className: series }, `${name} `, html("b", {}, reading(series, graph, status))), " ");
  }
  return html("figure", {}, caption, chart);
}

onPanel("graphs", (open) => updateLook({ graph: open }));
onFrame(({ status }) => {
  const { graph, board } = status;
  if (!graph) return;
  element("graphs").replaceChildren(
    ...CHARTS.slice(0, board.bounded ? 4 : 2).map((shown) => figure(shown, graph, status)),
  );
  element("graphs-hint").hidden = board.bounded;
});
button("save-graphs").onclick = async () => download((await ask("graph_csv")).bytes, fileName("csv"));
