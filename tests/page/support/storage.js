// Looks at the autosaves as a user does, and plants ones that were made at other times.

import assert from "node:assert/strict";
import { eventually } from "./waiting.js";

/** Each row of Earlier boards, as "name, generation 0, 5 cells". It leaves the dialog open. */
export async function earlierBoards(tab) {
  await tab.keys("Escape");
  await tab.find("#show-open").click();
  await tab.find("#recent").waitFor();
  return tab
    .find("#recent-list li")
    .evaluateAll((rows) => rows.map((row) => `${row.querySelector("input").value}, ${row.innerText.split("· ")[1]}`));
}

/** Waits until the list holds these boards, in any order. */
export const listsBoards = (tab, ...expected) =>
  eventually(async () => assert.deepEqual((await earlierBoards(tab)).sort(), expected.sort()));

/** Waits until the board has this population, and is kept. */
export async function isKept(tab, population) {
  await tab.shows("#population", population);
  await tab.shows("#kept", "Kept");
}

/** Writes straight to the database. The bytes of `board` (version 1) and `files` (version 2) are given as base 64. */
export function plantAutosaves(tab, autosaves) {
  return tab.page.evaluate(async (autosaves) => {
    const decoded = (text) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
    const opening = indexedDB.open("gliderlab");
    await new Promise((opened) => (opening.onsuccess = opened));
    const transaction = opening.result.transaction("autosaves", "readwrite");
    for (const autosave of autosaves) {
      if (autosave.board) autosave.board = decoded(autosave.board);
      if (autosave.files) autosave.files = new Blob([decoded(autosave.files)]);
      transaction.objectStore("autosaves").put(autosave);
    }
    await new Promise((done) => (transaction.oncomplete = done));
  }, autosaves);
}
