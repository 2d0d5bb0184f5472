// Measures the built site: its size, its start, its frame rate, and how long a Pause waits in each kind of job.
// The exit status is 1 if a target is missed.

import { readdirSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { visit } from "./visit.js";

const VISITS = 5;
const LIFE = "B3/S23";
/** Life settles, and then has little to compute. This rule never does. */
const CHAOS = "B35/S236";

/**
 * @param {string} name
 * @param {number} value
 * @param {boolean} isMet
 */
function report(name, value, isMet) {
  console.log(`| ${name} | ${value.toFixed(1)} |${isMet ? "" : " MISSED"}`);
  if (!isMet) process.exitCode = 1;
}

/** @param {number[]} values */
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** Runs in the page, before its scripts. */
function noteFirstGeneration() {
  new MutationObserver(() => {
    if (Number(document.getElementById("generation")?.textContent) > 0) window.firstGenerationAt ??= performance.now();
  }).observe(document, { subtree: true, childList: true, characterData: true });
}

/**
 * Runs in the page. Makes a soup as a user does, which fits it to the window.
 * @param {string} text The rule, with its grid.
 * @param {number} side
 */
async function makeSoup(text, side) {
  const { ask } = window.internals;
  await ask("blank");
  await ask("rule", { text });
  await ask("soup", { width: side, height: side, density: 0.5, seed: 1 });
  document.getElementById("fit")?.click();
}

/** Runs in the page. Gives the lesser of two rates: of new generations, and of the browser's painting. */
async function framesEachSecond() {
  const { ask, onFrame } = window.internals;
  const seconds = 10;
  await ask("pace", { fps: 60, stride: 1, doubling: false, guard: true });
  await ask("run");
  const generations = new Set();
  onFrame(({ status }) => generations.add(status.generation));
  let paintings = 0;
  for (const end = performance.now() + 1000 * seconds; performance.now() < end; paintings++)
    await new Promise(requestAnimationFrame);
  return Math.min(generations.size, paintings) / seconds;
}

/**
 * Runs in the page. Gives the longest wait for an answer during a job. A Pause would end a jump at the first try, so
 * it asks again and again with a request that takes the same way, and pauses only at the end.
 * @param {string} type
 * @param {object} fields
 */
async function longestWait(type, fields) {
  const { ask } = window.internals;
  const file = type === "open" ? (await ask("export", { format: "rle" })).bytes : undefined;
  await new Promise((rested) => setTimeout(rested, 2000));
  let isOver = false;
  const job = ask(type, fields, file).finally(() => (isOver = true));
  job.catch(() => {});
  const end = performance.now() + 3000;
  const waitFor = async (/** @type {string} */ type) => {
    const start = performance.now();
    await ask(type);
    return performance.now() - start;
  };
  let longest = 0;
  while (!isOver && performance.now() < end) longest = Math.max(longest, await waitFor("seen"));
  if (isOver && type !== "run") await job;
  return Math.max(longest, await waitFor("pause"));
}

const files = readdirSync("dist").filter((name) => name !== "gliderlab.html");
const kilobytes = files.reduce((sum, name) => sum + gzipSync(readFileSync(`dist/${name}`)).length / 1000, 0);
report("The site, gzipped, kB", kilobytes, kilobytes <= 1200);

const starts = [];
while (starts.length < VISITS)
  starts.push(await visit({ prepare: noteFirstGeneration }, (page) => page.evaluate(() => window.firstGenerationAt)));
report("From the first request to a running board, ms", median(starts), median(starts) <= 1000);

for (const rule of [`${LIFE}:T1024,1024`, LIFE]) {
  const rate = await visit({ reducedMotion: "reduce" }, async (page) => {
    await page.evaluate(makeSoup, rule, 1024);
    return page.evaluate(framesEachSecond);
  });
  report(`Frames a second, ${rule}`, rate, rate >= 58);
}

const JUMP = ["go_to", { generation: "10^30" }];
const SIDE = Number(process.argv[2] ?? 1024);
for (const [name, rule, type, fields] of [
  ["a jump on the plane", CHAOS, ...JUMP],
  ["a jump on a torus", `${CHAOS}:T${SIDE},${SIDE}`, ...JUMP],
  ["a jump in Life", LIFE, ...JUMP],
  ["Identify", LIFE, "identify", {}],
  ["comparing rules", LIFE, "sweep", { rules: [LIFE, CHAOS, "B36/S23", "B2/S"], density: 0.5 }],
  ["making a soup", LIFE, "soup", { width: SIDE, height: SIDE, density: 0.3, seed: 2 }],
  ["opening RLE", LIFE, "open", { file: true }],
  ["an autosave", LIFE, "snapshot", { automatic: true }],
  ...["rle", "mc", "png", "svg", "gif"].map((format) => [`saving ${format}`, LIFE, "export", { format, frames: 100 }]),
]) {
  const wait = await visit({ reducedMotion: "reduce" }, async (page) => {
    await page.evaluate(makeSoup, rule, SIDE);
    return page.evaluate(longestWait, type, fields);
  });
  report(`Longest wait in ${name}, ms`, wait, wait <= 50);
}
