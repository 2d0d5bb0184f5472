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

/** @param {Omit<Autosave, "version" | "time">} autosave */
export const keep = async (autosave) =>
  finished((await store("readwrite")).put({ ...autosave, version: VERSION, time: Date.now() }));

/** @param {string} world */
export const forget = async (world) => finished((await store("readwrite")).delete(world));

/** @returns {Promise<Autosave[]>} The latest first. None, if the browser forbids storage. */
export async function autosaves() {
  /** @type {Autosave[]} */
  const kept = await store("readonly")
    .then((table) => finished(table.getAll()))
    .catch(() => []);
  return kept.filter(({ version }) => version === VERSION).sort((a, b) => b.time - a.time);
}

/** Forgets the oldest autosaves. Soups that nobody has touched go before anyone's work. */
export async function prune() {
  const kept = (await autosaves()).sort((a, b) => Number(b.worked) - Number(a.worked));
  const recent = Date.now() - 24 * 3600 * 1000;
  for (const { world, time } of kept.slice(MOST_AUTOSAVES)) if (time < recent) await forget(world);
}
