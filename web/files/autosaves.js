// Autosaves, kept in the browser's own database: one for each tab, and the latest few of tabs now closed.

import { VERSION } from "./snapshot.js";
/** @import { Snapshot } from "./snapshot.js" */

/** @typedef {Snapshot & {version: number, world: string, time: number, title: string, worked: boolean}} Autosave */

const MOST_AUTOSAVES = 24;

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
const finished = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** @type {Promise<IDBDatabase> | undefined} */
let database;

/** @param {IDBTransactionMode} mode */
async function store(mode) {
  if (!database) {
    const opening = indexedDB.open("gliderlab");
    opening.onupgradeneeded = () => opening.result.createObjectStore("autosaves", { keyPath: "world" });
    database = finished(opening);
  }
  return (await database).transaction("autosaves", mode).objectStore("autosaves");
}

/**
 * Makes a change, and waits until it is on the disk. A full disk is found only then, after the request has succeeded.
 * @param {(table: IDBObjectStore) => unknown} edit
 */
async function change(edit) {
  const table = await store("readwrite");
  edit(table);
  await new Promise((resolve, reject) => {
    table.transaction.oncomplete = resolve;
    table.transaction.onabort = () => reject(table.transaction.error);
  });
}

/** @param {Omit<Autosave, "version" | "time">} autosave */
export const putAutosave = (autosave) =>
  change((table) => table.put({ ...autosave, version: VERSION, time: Date.now() }));

/** @param {string} world */
export const deleteAutosave = (world) => change((table) => table.delete(world));

/** @returns {Promise<Autosave[]>} The latest first. None, if the browser forbids storage. */
export async function autosaves() {
  /** @type {Autosave[]} */
  const kept = await store("readonly")
    .then((table) => finished(table.getAll()))
    .catch(() => []);
  return kept.filter(({ version }) => version === VERSION).sort((a, b) => b.time - a.time);
}

/** Deletes the oldest autosaves. Soups that nobody has touched go before anyone's work. */
export async function pruneAutosaves() {
  const kept = (await autosaves()).sort((a, b) => Number(b.worked) - Number(a.worked));
  const recent = Date.now() - 24 * 3600 * 1000;
  for (const { world, time } of kept.slice(MOST_AUTOSAVES)) if (time < recent) await deleteAutosave(world);
}
