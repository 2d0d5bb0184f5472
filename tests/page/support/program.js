// Runs gliderlab: as a command, and as the page's server.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { resolve } from "node:path";
import { createInterface } from "node:readline";

export const PROGRAM = resolve(process.env.GLIDERLAB ?? "target/debug/gliderlab");

export const cli = (args, input) => execFileSync(PROGRAM, args, { input, encoding: "utf8", stdio: "pipe" });

/** The live cells of a pattern file, as sorted "x y" lines. */
export function cellsOf(file, ...args) {
  const listed = cli(
    ["run", "-", "--out", "-", "--format", "life106", ...(args.length ? args : ["--gens", "0"])],
    file,
  );
  return listed
    .split("\n")
    .filter((line) => /^-?\d/.test(line))
    .sort();
}

/** The same soup each time, as RLE. */
export const soup = (size, rule) =>
  cli(["run", "--random", size, "--density", "0.3", "--rule", rule, "--gens", "0", "--out", "-", "--format", "rle"]);

export async function startServer(...args) {
  const port = args.includes("--port") ? [] : ["--port", "0"];
  const child = spawn(PROGRAM, ["--no-open", ...port, ...args], { stdio: ["ignore", "pipe", "ignore"] });
  const [url] = await once(createInterface(child.stdout), "line");
  const exited = once(child, "exit");
  return { url, port: new URL(url).port, stop: () => (child.kill("SIGKILL"), exited) };
}
