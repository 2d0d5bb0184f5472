// `jump.js FILE GENERATIONS` prints the seconds that the page takes to open a file and jump, and the population.
// `bench/race.py --browser` calls it.

import { readFileSync } from "node:fs";
import { visit } from "./visit.js";

const [file, generation] = process.argv.slice(2);

/**
 * Runs in the page.
 * @param {string} text
 * @param {string} generation
 */
async function openAndJump(text, generation) {
  const { ask, onFrame } = window.internals;
  const bytes = new TextEncoder().encode(text);
  let population;
  onFrame(({ status }) => (population = status.population));
  const start = performance.now();
  await Promise.all([ask("open", { file: true }, bytes), ask("go_to", { generation })]);
  return `${(performance.now() - start) / 1000} ${population}`;
}

const text = readFileSync(file, "utf8");
console.log(await visit({ reducedMotion: "reduce" }, (page) => page.evaluate(openAndJump, text, generation)));
