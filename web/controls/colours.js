// Themes and colour pickers.

import { look, updateLook } from "../board/view.js";
import { byId, element, html, input } from "../dom.js";
import { onWelcome } from "../lab.js";
/** @import { Theme } from "../protocol.js" */

const PICKERS = /** @type {const} */ (["live", "dead", "grid"]);
const SWITCHES = /** @type {const} */ (["age", "trails"]);
const menu = byId("theme", HTMLSelectElement);
const dark = matchMedia("(prefers-color-scheme: dark)");
/** @type {Map<string, Theme>} */
let themes = new Map();

/** @param {Partial<Theme>} [changes] */
function apply(changes) {
  const theme = { ...look.theme, ...changes };
  for (const part of PICKERS) input(`${part}-colour`).value = theme[part];
  for (const part of SWITCHES) input(part).checked = theme[part];
  element("stage").style.background = theme.dead;
  updateLook({ theme, grid_lines: input("grid-lines").checked });
}

/** @param {string} name As in the menu. */
const themeCalled = (name) => themes.get(name === "auto" ? (dark.matches ? "night" : "paper") : name);
const chosenTheme = () => themeCalled(menu.value);

/** @param {Theme | undefined} theme */
const coloursOf = (theme) =>
  theme ? [theme.live, theme.dead, theme.grid, theme.accent].map((colour) => colour.slice(1)).join("-") : "";

/** The colours as links and autosaves hold them. */
export function savedColours() {
  const show = [...SWITCHES, "grid-lines"].filter((part) => input(part).checked).join();
  return { theme: menu.value, colours: coloursOf(look.theme), show };
}

/** @param {Record<string, string | undefined>} saved The name of a theme, if there is one, wins over the colours. */
export function restoreColours({ theme = "", colours = "", show }) {
  if (!/^[0-9a-f]{6}(-[0-9a-f]{6}){3}$/.test(colours) || show === undefined) return;
  const [live, dead, grid, accent] = colours.split("-").map((digits) => `#${digits}`);
  const match = ["auto", ...themes.keys()].find((name) => coloursOf(themeCalled(name)) === colours);
  menu.value = themeCalled(theme) ? theme : (match ?? "");
  const shown = show.split(",");
  input("grid-lines").checked = shown.includes("grid-lines");
  apply({ live, dead, grid, accent, ...chosenTheme(), age: shown.includes("age"), trails: shown.includes("trails") });
}

/**
 * The colour halfway between two, all as `#rrggbb`.
 * @param {string} one
 * @param {string} other
 */
function halfway(one, other) {
  /** @param {number} at */
  const channel = (at) => (parseInt(one.slice(at, at + 2), 16) + parseInt(other.slice(at, at + 2), 16)) >> 1;
  return `#${[1, 3, 5].map((at) => channel(at).toString(16).padStart(2, "0")).join("")}`;
}

onWelcome((welcome) => {
  if (themes.size > 0) return;
  themes = new Map(welcome.themes);
  menu.append(
    html("option", { value: "auto" }, "Automatic"),
    ...welcome.themes.map(([name]) => html("option", { value: name }, name[0].toUpperCase() + name.slice(1))),
    html("option", { value: "", disabled: true }, "Your own"),
  );
  apply(chosenTheme());
});
menu.onchange = () => apply(chosenTheme());
dark.onchange = () => apply({ ...chosenTheme(), age: look.theme.age, trails: look.theme.trails });
for (const part of PICKERS) {
  const picker = input(`${part}-colour`);
  picker.oninput = () => {
    menu.value = "";
    if (part !== "live") return apply({ [part]: picker.value });
    // Whoever picks a colour for live cells expects to see it on them all, and on no dying cell.
    apply({ live: picker.value, accent: halfway(picker.value, look.theme.dead), age: false });
  };
}
for (const part of SWITCHES) input(part).onchange = () => apply({ [part]: input(part).checked });
input("grid-lines").onchange = () => apply();
