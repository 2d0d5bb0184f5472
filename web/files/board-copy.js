// Copies the user's board out of the lab, in the form that an autosave holds.

import { ask, Refusal, status } from "../lab.js";
import { counted, grouped } from "../numbers.js";
import { AUTOSAVE_VERSION } from "./autosaves.js";
/** @import { Autosave, Moment } from "./autosaves.js" */

/**
 * @typedef {Moment & {revision: number, content: Omit<Autosave, "world" | "time" | "settings">, isLater?: boolean}} Copy
 *   The board as it was at one moment. `isLater` means that the user has since gone back into its past.
 */

/** How long the last copy took. */
export let lastCostMs = 0;

/** @returns {Promise<Copy>} */
export async function copyBoard() {
  const started = performance.now();
  const edition = status?.edition;
  const { value, bytes } = await ask("snapshot", { automatic: true });
  if (value.too_large) throw new Refusal("it is too large");
  lastCostMs = performance.now() - started;
  const { revision, lineage, generation, handmade, lengths, thumbnail } = value;
  const { columns, rows } = thumbnail.window;
  const end = bytes.length - columns * rows;
  const content = {
    version: AUTOSAVE_VERSION,
    title: value.name ?? value.rule,
    facts: `generation ${grouped(generation)}, ${counted(value.population, "cell")}`,
    handmade,
    files: new Blob([bytes.subarray(0, end)]),
    lengths,
    thumbnail: { columns, rows, shades: bytes.slice(end), hexagonal: thumbnail.hexagonal },
  };
  return { revision, edition, lineage, generation, startKept: value.start_kept, content };
}

/**
 * A copy ends at the present. So while the user only looks at the time before an edit, the last copy is the better one.
 * @param {Copy} copy
 * @param {Copy | undefined} last
 * @returns {Copy}
 */
export function fullerOf(copy, last) {
  if (!status || last?.lineage !== copy.lineage || !last.content.handmade || !last.startKept) return copy;
  const isLookingBack = status.past.position < status.past.last && BigInt(copy.generation) < BigInt(last.generation);
  return isLookingBack && status.edition !== last.edition ? { ...last, revision: copy.revision, isLater: true } : copy;
}
