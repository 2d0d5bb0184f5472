// Does in the page what a user would.

import assert from "node:assert/strict";
import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { Control } from "./control.js";
import { cellsOf } from "./program.js";
import { eventually } from "./waiting.js";

export class Tab {
  /** `downloads` is the folder that the browser saves files in. */
  constructor(page, downloads) {
    this.page = page;
    this.downloads = downloads;
    /** The kinds of question that the browser has asked, each of which was answered yes. */
    this.questions = [];
  }

  find = (selector, name) => new Control(this.page, selector, name);
  button = (name) => this.find("button, [role=button]", name);
  click = (name) => this.button(name).click();
  field = (label) => this.find("input, select, textarea", label);
  slider = (name) => this.find("[type=range]", name);
  text = (selector) => this.find(selector).innerText();
  value = (label) => this.field(label).inputValue();
  count = async (selector) => BigInt((await this.text(selector)).replaceAll(",", ""));

  shows(selector, expected) {
    const compare = typeof expected === "string" ? assert.equal : assert.match;
    return eventually(async () => compare(await this.text(selector), expected));
  }

  /** Presses keys, such as "Control+Shift+z", wherever the focus is. */
  async keys(...chords) {
    for (const chord of chords) {
      const keys = chord.split(/(?<=\w)\+/).map((key) => (key === "Space" ? " " : key));
      for (const key of keys) await this.page.keyboard.down(key);
      for (const key of keys.reverse()) await this.page.keyboard.up(key);
    }
  }

  /** Presses keys with the focus on the board. */
  async press(...chords) {
    await this.find("#board").focus();
    await this.keys(...chords);
  }

  /** From now on each message of the lab is late: by so many milliseconds or, given a seed, by up to so many. */
  delayReplies = (most, seed = null) =>
    this.page.evaluate((most, seed) => window.slowLine.delay(most, seed), most, seed);

  /** Nothing that the lab sends arrives until the function that this gives is called. */
  async holdReplies() {
    await this.page.evaluate(() => window.slowLine.hold(true));
    return () => this.page.evaluate(() => window.slowLine.hold(false));
  }

  /** Sends the Worker what is no message, which it does not survive. */
  killWorker = () => this.page.evaluate(() => window.slowLine.line.postMessage(null));

  async copyLink() {
    await this.click("Share");
    await this.click(/^Copy link/);
  }

  ready() {
    return this.find("#stage[aria-busy=false]").waitFor();
  }

  async reload() {
    await this.page.reload();
    await this.ready();
  }

  async pause() {
    await this.click("Pause");
    await this.button("Run").waitFor();
  }

  async open(text) {
    await this.find("#show-open").click();
    await this.field(/Paste RLE/).fill(text);
    await this.find("#open-typed").click();
    await this.find("#open-dialog").waitFor({ state: "hidden" });
  }

  async setRule(text) {
    await this.field("Your own rule").fill(text);
    await this.page.keyboard.press("Enter");
  }

  async goTo(generation) {
    await this.field("Go to generation").fill(generation);
    await this.page.keyboard.press("Enter");
  }

  /** The name and bytes of the file that `act` downloads. */
  async downloadFile(act) {
    await act();
    return eventually(() => {
      const names = readdirSync(this.downloads);
      assert.ok(names.length === 1 && !/^\.|\.(part|crdownload)$/.test(names[0]), `one download is due: [${names}]`);
      const bytes = readFileSync(join(this.downloads, names[0]));
      assert.ok(bytes.length > 0);
      rmSync(join(this.downloads, names[0]));
      return { name: names[0], bytes };
    });
  }

  download = async (act) => (await this.downloadFile(act)).bytes;

  /** Opens a file through the Open dialog, which stays open if the file is refused. */
  async openFile(path) {
    await this.find("#show-open").click();
    await (await this.page.$("#open-file")).uploadFile(resolve(path));
  }

  async paste(text) {
    await this.page.evaluate((text) => navigator.clipboard.writeText(text), text);
    await this.press("Control+v");
  }

  /** Drops a file on the board. */
  dropFile(name, bytes) {
    return this.page.evaluate(
      (name, bytes) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
        document.querySelector("#board").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
      },
      name,
      [...bytes],
    );
  }

  async save(format) {
    await this.click("Save");
    return this.download(() => this.click(new RegExp(`^${format}`)));
  }

  /** The text that Save would download, without the cost of a dialog and a download. */
  exported = (format) =>
    this.page.evaluate(
      async (format) => new TextDecoder().decode((await window.internals.ask("export", { format })).bytes),
      format,
    );

  cells = async () => cellsOf(await this.exported("rle"));
  holds = (cells) => eventually(async () => assert.deepEqual(await this.cells(), [...cells].sort()));
  clipboard = () => this.page.evaluate(() => navigator.clipboard.readText());

  /** Waits until any change of layout or view has been to the server and back, and has been drawn. */
  caughtUp() {
    return this.page.evaluate(async () => {
      const drawn = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
      await drawn();
      await window.internals.ask("explain", { x: 0n, y: 0n });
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

  /** Waits until what is drawn in a colour fills a box, to within a pixel. */
  showsInPlace(colour, expected) {
    return eventually(async () => {
      const box = await this.boxOf(colour);
      for (const part of ["x", "y", "width", "height"]) assert.ok(Math.abs(box[part] - expected[part]) <= 1, part);
    });
  }

  /** Where the page has a cell on the screen. */
  async pointOf(x, y) {
    await this.caughtUp();
    return this.page.evaluate(
      ([x, y]) => {
        const { camera, canvas } = window.internals;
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
    if (!(await this.page.evaluate(() => "axe" in window)))
      await this.page.evaluate(readFileSync("node_modules/axe-core/axe.min.js", "utf8") + ";0");
    // Every rule is run, but axe is spared describing each element that passes.
    const violations = JSON.parse(
      await this.page.evaluate(async () =>
        JSON.stringify((await window.axe.run({ resultTypes: ["violations"] })).violations),
      ),
    );
    const serious = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
    assert.deepEqual(
      serious.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target}`)),
      [],
    );
  }
}
