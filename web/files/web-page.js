// A board saved as a web page: a copy of the built page, which opens with it.

import { html } from "../dom.js";
import { Refusal } from "../lab.js";
import { ORIGINAL_PAGE } from "../mode.js";
import { randomKey } from "../numbers.js";
import { writeLink } from "./link.js";

export async function writeWebPage() {
  const fragment = await writeLink();
  if (!fragment) throw new Refusal("This pattern is too large for a web page. Save it as macrocell.");
  const page = /** @type {HTMLElement} */ (ORIGINAL_PAGE.cloneNode(true));
  for (const own of page.querySelectorAll("#held-board, #service-worker")) own.remove();
  // A fragment is percent-encoded, so nothing in it can end the element.
  const board = html("script", { type: "text/plain", id: "held-board" }, fragment);
  board.dataset.key = randomKey();
  page.querySelector("body")?.append(board);
  return new TextEncoder().encode(`<!doctype html>\n${page.outerHTML}\n`);
}

/**
 * The board of a saved web page, as a link's fragment. None of the page is run.
 * @param {File} file
 */
export async function boardOfWebPage(file) {
  const fragment = /id="held-board"[^>]*>(v=\d[^<]*)</.exec(await file.text().catch(() => ""))?.[1];
  if (!fragment) throw new Refusal(`“${file.name}” is a web page that holds no board of gliderlab’s.`);
  return fragment;
}
