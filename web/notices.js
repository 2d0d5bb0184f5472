// Messages over the board.

import { element, html } from "./dom.js";
import { setIcon } from "./icons.js";

const MOST_NOTICES = 4;
const list = element("notices");

/** @typedef {{label: string, act: () => void}} Offer */

/**
 * @param {string} text
 * @param {string} className
 * @param {Offer} [offer]
 */
function post(text, className, offer) {
  const sentence = text.replace(/^[a-z](?=[a-z]* )/, (initial) => initial.toUpperCase());
  for (const old of [...list.children]) if (old.firstChild?.textContent === sentence) old.remove();
  const notice = html("div", { className }, html("span", {}, sentence));
  const dismiss = () => notice.remove();
  if (offer) {
    const accept = html("button", { onclick: offer.act }, offer.label);
    accept.addEventListener("click", dismiss);
    notice.append(accept);
  }
  const close = html("button", { className: "icon", ariaLabel: "Dismiss", onclick: dismiss });
  setIcon(close, "close");
  notice.append(close);
  list.append(notice);
  if (list.children.length > MOST_NOTICES) list.firstChild?.remove();
  return notice;
}

/**
 * Shows a note for long enough to read it.
 * @param {string} text
 * @param {Offer} [offer]
 */
export function notify(text, offer) {
  const notice = post(text, "notice", offer);
  // As one goes the others move, so none goes while the user is reaching for a button of any.
  const expire = () => (list.matches(":hover, :focus-within") ? setTimeout(expire, 1000) : notice.remove());
  setTimeout(expire, (offer ? 12000 : 2500) + 70 * text.length);
}

/**
 * Shows why something could not be done, until the user does something else.
 * @param {string} text
 */
export function notifyError(text) {
  clearErrors();
  post(text, "notice error");
}

/**
 * Shows a lasting trouble, until it is dismissed or its caller removes it.
 * @param {string} text
 * @param {Offer} [offer]
 */
export const warn = (text, offer) => post(text, "notice warning", offer);

/** @param {string} selector */
function removeAll(selector) {
  for (const notice of list.querySelectorAll(selector)) notice.remove();
}

/** Takes away what was said of the last board, as another takes its place. */
export const clearNotices = () => removeAll(".notice:not(.warning)");

export const clearErrors = () => removeAll(".error");

addEventListener("input", clearErrors);
