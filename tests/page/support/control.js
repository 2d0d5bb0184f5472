// Finds a part of the page as a user would, by its name, and works it once it can be reached.

import assert from "node:assert/strict";
import { eventually } from "./waiting.js";

/** Runs in the page. A named element counts only while it is shown, and not behind a dialog. */
function findAll({ selector, name, pattern, index }) {
  const textOf = (node) =>
    node.nodeType === Node.TEXT_NODE
      ? node.data
      : node.matches?.(":not([aria-hidden=true], [hidden], select, textarea)")
        ? [...node.childNodes].map(textOf).join("")
        : "";
  const nameOf = (element) =>
    (element.getAttribute("aria-label") ?? textOf(element.labels?.[0] ?? element)).replace(/\s+/g, " ").trim();
  const isNamed = (element) => (pattern ? new RegExp(...pattern).test(nameOf(element)) : nameOf(element) === name);
  const found =
    name || pattern
      ? [...(document.querySelector("dialog[open]") ?? document).querySelectorAll(selector)].filter(
          (element) => isNamed(element) && element.checkVisibility({ visibilityProperty: true }),
        )
      : [...document.querySelectorAll(selector)];
  return index === undefined ? found : found.slice(index, index + 1);
}

/** Runs in the page. Gives the middle of an element, once it is still, enabled and not covered. */
async function reach(element) {
  element.scrollIntoView({ block: "nearest", inline: "nearest" });
  const before = element.getBoundingClientRect();
  await new Promise(requestAnimationFrame);
  const { x, y, width, height } = element.getBoundingClientRect();
  if (x !== before.x || y !== before.y) throw new Error("it is moving");
  if (element.disabled) throw new Error("it is disabled");
  const middle = [x + width / 2, y + height / 2];
  const hit = document.elementFromPoint(...middle);
  if (element.contains(hit) || hit?.closest("label")?.control === element) return middle;
  element.scrollIntoView({ block: "center" });
  throw new Error(`it is hidden, or behind ${hit?.outerHTML.slice(0, 80)}`);
}

/** Runs in the page. Text goes in as a paste does, and so is committed only by Enter or by leaving the field. */
function enter(field, value) {
  if (field.disabled) throw new Error("it is disabled");
  field.focus();
  if (field.matches("select, [type=range], [type=color]")) {
    field.value = value;
    for (const type of ["input", "change"]) field.dispatchEvent(new Event(type, { bubbles: true }));
  } else {
    field.select();
    document.execCommand(value ? "insertText" : "delete", false, value);
  }
}

export class Control {
  /** `name` is a string, which must be the whole name, or a regular expression. */
  constructor(page, selector, name, index) {
    this.page = page;
    this.query = { selector, index, ...(name instanceof RegExp ? { pattern: [name.source, name.flags] } : { name }) };
    this.name = name;
  }

  toString = () => String(this.name ?? this.query.selector);

  /** Calls a function in the page, with all that match now. The argument must be JSON. */
  evaluateAll(act, argument) {
    return this.page.evaluate(`(${act})((${findAll})(${JSON.stringify(this.query)}), ${JSON.stringify(argument)})`);
  }

  /** Calls a function in the page with the one match, until there is one and the function does not throw. */
  evaluate(act, argument) {
    const withOne = `(found, argument) => {
      if (found.length !== 1) throw new Error(found.length + " match");
      return (${act})(found[0], argument);
    }`;
    return eventually(() =>
      this.evaluateAll(withOne, argument).catch(({ message }) => assert.fail(`${this}: ${message}`)),
    );
  }

  count = () => this.evaluateAll((all) => all.length);
  nth = (index) => new Control(this.page, this.query.selector, this.name, index);
  all = async () => Array.from({ length: await this.count() }, (_, index) => this.nth(index));
  allInnerTexts = () => this.evaluateAll((all) => all.map((element) => element.innerText));
  innerText = () => this.evaluate((element) => element.innerText);
  inputValue = () => this.evaluate((field) => field.value);
  getAttribute = (name) => this.evaluate((element, name) => element.getAttribute(name), name);
  boundingBox = () => this.evaluate((element) => element.getBoundingClientRect().toJSON());
  isChecked = () => this.evaluate((field) => field.checked);
  isDisabled = () => this.evaluate((control) => control.disabled);
  isVisible = () => this.evaluateAll((all) => all.some((one) => one.checkVisibility({ visibilityProperty: true })));
  middle = () => this.evaluate(reach);
  focus = () => this.evaluate((element) => element.focus());
  fill = (value) => this.evaluate(enter, value);
  hover = async () => this.page.mouse.move(...(await this.middle()));
  click = async (options) => this.page.mouse.click(...(await this.middle()), options);
  check = async () => (await this.isChecked()) || this.click();
  uncheck = async () => (await this.isChecked()) && this.click();

  async selectOption({ label }) {
    await this.fill(await this.evaluate((menu, label) => [...menu].find(({ text }) => text === label).value, label));
  }

  waitFor({ state = "visible" } = {}) {
    return eventually(async () => assert.equal(await this.isVisible(), state === "visible", `${this} is not ${state}`));
  }
}
