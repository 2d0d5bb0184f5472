// The rule: by name, as text, or a count at a time.

import { byId, element, html, input, say } from "../dom.js";
import { onWelcome, Refusal, status, tell } from "../lab.js";
import { suggestDensity } from "./density.js";
import { refocusRefused } from "./focus.js";
import { mirror, showInField } from "./mirror.js";
/** @import { RuleStatus, Welcome } from "../protocol.js" */

const HALVES = /** @type {const} */ (["birth", "survival"]);
const menu = byId("named-rule", HTMLSelectElement);
const field = input("rule-text");
/** @type {Welcome["rules"]} */
let named = [];
/** The text of the rule that was last shown. */
let shownRule = "";

/** @param {RuleStatus} rule */
function show(rule) {
  const entry = named.find(({ text }) => text === rule.text);
  menu.value = entry?.text ?? "";
  menu.title = entry?.about ?? "";
  if (rule.text !== shownRule) showText(rule.text);
  shownRule = rule.text;
  say("rule-words", rule.words);
  for (const half of HALVES) {
    for (const [count, toggle] of element(half).querySelectorAll("button").entries()) {
      toggle.ariaPressed = String(rule[half]?.includes(count) ?? false);
      toggle.disabled = !rule[half] || count > rule.neighbours;
    }
  }
}

/** @param {string | null} message */
function showError(message) {
  say("rule-error", message);
  field.ariaInvalid = String(message !== null);
}

/** @param {string} text */
function showText(text) {
  showInField(field, text);
  showError(null);
}

const request = mirror(({ rule }) => rule, show);

/** @param {string} text If it is refused, what was typed stays in the field to be mended. */
export async function setRule(text) {
  const typed = field.value;
  try {
    await request("rule", { text });
    if (field.value === typed) showText(shownRule);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (field.value !== typed || error.cancelled) return;
    showError(error.message);
    refocusRefused(field);
  }
}

for (const half of HALVES) {
  for (let count = 0; count <= 8; count++) {
    const ariaLabel = `${half === "birth" ? "Born" : "Survives"} with ${count}`;
    const onclick = () => tell("toggle", { birth: half === "birth", count });
    element(half).append(html("button", { ariaLabel, title: `${ariaLabel} live neighbours`, onclick }, String(count)));
  }
}
onWelcome(({ rules }) => {
  named = rules;
  const options = rules.map(({ name, text, about }) => html("option", { value: text, title: about }, name));
  menu.replaceChildren(html("option", { value: "", disabled: true }, "Your own"), ...options);
  if (status) show(status.rule);
});
menu.onchange = () => {
  suggestDensity(named[menu.selectedIndex - 1].density);
  setRule(menu.value);
};
field.oninput = () => showError(null);
field.onchange = () => setRule(field.value);
element("rule-form").onsubmit = (event) => event.preventDefault();
