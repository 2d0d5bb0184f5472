// Starts gliderlab and Chromium, and does in the page what a user would.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { after, before } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";

export const PROGRAM = resolve(process.env.GLIDERLAB ?? "target/debug/gliderlab");
export const GLIDER = "bo$2bo$3o!";
export const PHONE = { viewport: { width: 390, height: 844 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true };
const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 60000);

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

export function launchBrowser() {
  const places = process.env.PATH.split(delimiter).flatMap((folder) =>
    ["chromium", "chromium-browser", "google-chrome"].map((name) => join(folder, name)),
  );
  const executablePath = process.env.CHROMIUM ?? places.find(existsSync);
  assert.ok(executablePath, "these tests need Chromium on the PATH, or its place in CHROMIUM");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/** Tries a check until it passes, and fails with its last error if it never does. */
export async function eventually(check) {
  for (const started = Date.now(); ; await sleep(40)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() - started > PATIENCE_MS) throw error;
    }
  }
}

export class Tab {
  constructor(page) {
    this.page = page;
  }

  button = (name) => this.page.getByRole("button", { name, exact: typeof name === "string" });
  click = (name) => this.button(name).click();
  field = (label) => this.page.getByLabel(label, { exact: typeof label === "string" });
  slider = (name) => this.page.getByRole("slider", { name });
  text = (selector) => this.page.locator(selector).innerText();
  count = async (selector) => BigInt((await this.text(selector)).replaceAll(",", ""));

  shows(selector, expected) {
    const compare = typeof expected === "string" ? assert.equal : assert.match;
    return eventually(async () => compare(await this.text(selector), expected));
  }

  async press(...keys) {
    await this.page.locator("#board").focus();
    for (const key of keys) await this.page.keyboard.press(key);
  }

  ready() {
    return this.page.locator("#stage[aria-busy=false]").waitFor();
  }

  async pause() {
    await this.click("Pause");
    await this.button("Run").waitFor();
  }

  async open(text) {
    await this.page.locator("#show-open").click();
    await this.field(/Paste RLE/).fill(text);
    await this.page.locator("#open-typed").click();
    await this.page.locator("#open-dialog").waitFor({ state: "hidden" });
  }

  async setRule(text) {
    await this.field("Your own rule").fill(text);
    await this.page.keyboard.press("Enter");
  }

  async goTo(generation) {
    await this.field("Go to generation").fill(generation);
    await this.page.keyboard.press("Enter");
  }

  async download(act) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), act()]);
    return readFileSync(await download.path());
  }

  async save(format) {
    await this.click("Save");
    return this.download(() => this.click(new RegExp(`^${format}`)));
  }

  cells = async () => cellsOf(await this.save("RLE"));
  holds = (cells) => eventually(async () => assert.deepEqual(await this.cells(), [...cells].sort()));
  clipboard = () => this.page.evaluate(() => navigator.clipboard.readText());

  /** Waits until any change of layout or view has been to the server and back, and has been drawn. */
  caughtUp() {
    return this.page.evaluate(async () => {
      const drawn = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
      await drawn();
      await (await import("/lab.js")).ask("explain", { x: 0n, y: 0n });
      await drawn();
    });
  }

  /** The box, in CSS pixels of the window, round all that is drawn in a colour. It trusts nothing but the pixels. */
  async boxOf(colour) {
    await this.caughtUp();
    return this.page.evaluate((colour) => {
      const canvas = document.querySelector("#board");
      const { left, top, width } = canvas.getBoundingClientRect();
      const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
      copy.drawImage(canvas, 0, 0);
      const { data } = copy.getImageData(0, 0, canvas.width, canvas.height);
      const wanted = parseInt(colour.slice(1), 16);
      const box = { left: Infinity, top: Infinity, right: 0, bottom: 0 };
      let pixels = 0;
      for (let at = 0; at < data.length / 4; at++) {
        if (((data[4 * at] << 16) | (data[4 * at + 1] << 8) | data[4 * at + 2]) !== wanted) continue;
        const x = at % canvas.width;
        const y = Math.floor(at / canvas.width);
        box.left = Math.min(box.left, x);
        box.top = Math.min(box.top, y);
        box.right = Math.max(box.right, x + 1);
        box.bottom = Math.max(box.bottom, y + 1);
        pixels++;
      }
      const ratio = width / canvas.width;
      return pixels
        ? {
            x: left + ((box.left + box.right) / 2) * ratio,
            y: top + ((box.top + box.bottom) / 2) * ratio,
            width: (box.right - box.left) * ratio,
            height: (box.bottom - box.top) * ratio,
            pixels,
          }
        : null;
    }, colour);
  }

  /** Where the page has a cell on the screen. */
  async pointOf(x, y) {
    await this.caughtUp();
    return this.page.evaluate(
      async ([x, y]) => {
        const { camera, canvas } = await import("/board/view.js");
        const [left, top] = camera.toScreen({ x: BigInt(x), y: BigInt(y) });
        return [left + canvas.getBoundingClientRect().left, top + canvas.getBoundingClientRect().top];
      },
      [x, y],
    );
  }

  hover = async (x, y) => this.page.mouse.move(...(await this.pointOf(x, y)));
  clickCell = async (x, y) => this.page.mouse.click(...(await this.pointOf(x, y)));

  async drag(from, to) {
    await this.hover(...from);
    await this.page.mouse.down();
    await this.hover(...to);
    await this.page.mouse.up();
  }

  async assertAccessible() {
    await this.page.evaluate(readFileSync("node_modules/axe-core/axe.min.js", "utf8"));
    const { violations } = await this.page.evaluate(() => window.axe.run());
    const serious = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
    assert.deepEqual(
      serious.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target}`)),
      [],
    );
  }
}

/**
 * Sets up a server and a browser for a file of tests, and gives a function that opens a tab for one test.
 * The test fails if the page logs an error, or asks for anything from another server.
 */
export function usePage() {
  let browser, server;
  before(async () => ([browser, server] = await Promise.all([launchBrowser(), startServer()])));
  after(() => Promise.all([browser.close(), server.stop()]));
  return async (test, { url = server.url, fragment = "", context, expected, ...options } = {}) => {
    const own =
      context ??
      (await browser.newContext({
        viewport: { width: 1280, height: 800 },
        permissions: ["clipboard-read", "clipboard-write"],
        ...options,
      }));
    const page = await own.newPage();
    page.setDefaultTimeout(PATIENCE_MS);
    const errors = [];
    page.on(
      "console",
      (message) => message.type() === "error" && !expected?.test(message.text()) && errors.push(message.text()),
    );
    page.on("pageerror", (error) => errors.push(error.stack ?? String(error)));
    page.on(
      "request",
      (request) => /^http/.test(request.url()) && !request.url().startsWith(url) && errors.push(request.url()),
    );
    test.after(async () => {
      await own.close();
      assert.deepEqual(errors, []);
    });
    await page.goto(url + fragment);
    const tab = new Tab(page);
    await tab.ready();
    return tab;
  };
}
