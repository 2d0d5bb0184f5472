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

const chosenTheme = () => themes.get(menu.value === "auto" ? (dark.matches ? "night" : "paper") : menu.value);

/** The colours as links and autosaves hold them. */
export function savedColours() {
  const { live, dead, grid, accent } = look.theme;
  const colours = [live, dead, grid, accent].map((colour) => colour.slice(1)).join("-");
  const show = [...SWITCHES, "grid-lines"].filter((part) => input(part).checked).join();
  return { theme: menu.value, colours, show };
}

/** @param {Record<string, string | undefined>} saved */
export function restoreColours({ theme = "", colours = "", show }) {
  if (!/^[0-9a-f]{6}(-[0-9a-f]{6}){3}$/.test(colours) || show === undefined) return;
  const [live, dead, grid, accent] = colours.split("-").map((digits) => `#${digits}`);
  menu.value = [...menu.options].some(({ value }) => value === theme) ? theme : "";
  const shown = show.split(",");
  input("grid-lines").checked = shown.includes("grid-lines");
  apply({ live, dead, grid, accent, ...chosenTheme(), age: shown.includes("age"), trails: shown.includes("trails") });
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
    // Whoever picks a colour for live cells expects to see it, and not the colours of youth.
    apply(part === "live" ? { live: picker.value, accent: picker.value, age: false } : { [part]: picker.value });
  };
}
for (const part of SWITCHES) input(part).onchange = () => apply({ [part]: input(part).checked });
input("grid-lines").onchange = () => apply();
