// Runs gliderlab: as a command, and as the page's server.

import { execFileSync, execSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { delimiter, dirname, join, resolve } from "node:path";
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

/** Cells, position, rule, grid, generation, name and comments, in one form whoever wrote the file. */
export const canonical = (file) => cli(["run", "-", "--gens", "0", "--out", "-", "--format", "mc"], file);

/** The cells that a line from "Copy as command" gives, when a shell runs it in a folder. */
export function cellsOfCommand(line, folder) {
  const PATH = dirname(PROGRAM) + delimiter + process.env.PATH;
  execSync(line, { cwd: folder, env: { ...process.env, PATH }, stdio: "pipe" });
  return cellsOf(readFileSync(join(folder, "board.rle")));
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
