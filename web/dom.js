// Small helpers over the DOM. Text only ever enters the page as text nodes, never as markup.

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function byId(id, type) {
  const found = document.getElementById(id);
  if (found instanceof type) return found;
  throw new Error(`the page has no ${type.name} called ${id}`);
}

/** @param {string} id */
export const element = (id) => byId(id, HTMLElement);
/** @param {string} id */
export const button = (id) => byId(id, HTMLButtonElement);
/** @param {string} id */
export const input = (id) => byId(id, HTMLInputElement);
/** @param {string} id */
export const dialog = (id) => byId(id, HTMLDialogElement);

/** @param {string} selector */
export const all = (selector) => /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Partial<HTMLElementTagNameMap[K]>} properties
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[K]}
 */
export function html(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {...(Node | string)} children
 */
export function svg(tag, attributes = {}, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/**
 * Sets an element's text, and hides it while it has none. Unchanged text is left alone, so it can be selected.
 * @param {string} id
 * @param {string | null | undefined} text
 */
export function say(id, text) {
  const target = element(id);
  if (target.textContent !== (text ?? "")) target.textContent = text ?? "";
  if (target.hidden !== !text) target.hidden = !text;
}

/**
 * Shows a slider's value beside it, and tells screen readers the same.
 * @param {HTMLInputElement} slider
 * @param {string} text
 */
export function showValue(slider, text) {
  if (!slider.previousElementSibling) slider.before(html("b", { id: `${slider.id}-value`, ariaHidden: "true" }));
  say(`${slider.id}-value`, text);
  slider.ariaValueText = text;
  fillTrack(slider);
}

/** @param {HTMLInputElement} slider */
export function fillTrack(slider) {
  const share = (slider.valueAsNumber - Number(slider.min)) / (Number(slider.max) - Number(slider.min));
  slider.style.setProperty("--filled", String(share || 0));
}

/** @param {string} name The name of a group of radio buttons. */
export const radios = (name) => /** @type {HTMLInputElement[]} */ (all(`input[name=${name}]`));

/** @param {HTMLCanvasElement} canvas */
export function context(canvas) {
  const found = canvas.getContext("2d");
  if (!found) throw new Error("this browser cannot draw on a canvas");
  return found;
}

export const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** @param {EventTarget | null} target */
export const takesText = (target) =>
  target instanceof Element && !!target.closest("dialog, textarea, select, input:is([type=text], [type=number])");
