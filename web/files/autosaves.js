// Autosaves, kept in the browser's own database.

/** @import { Settings } from "./snapshot.js" */

/** Autosaves of this version and every earlier one must open for good. */
export const AUTOSAVE_VERSION = 2;

/**
 * @typedef {object} Autosave
 * @property {number} version
 * @property {string} world Its key. In version 1 that was the name of a lab.
 * @property {number} time
 * @property {string} [name] What the user has called it.
 * @property {string} title The name of the pattern, or else of the rule.
 * @property {string} facts The generation and the population, in words.
 * @property {boolean} handmade False for a blank board, and for a soup or library pattern that has only been run.
 * @property {Settings} settings
 * @property {Blob} files As in a snapshot. A browser reads a blob only on demand, so a long list stays quick.
 * @property {number[]} lengths
 * @property {{columns: number, rows: number, shades: Uint8Array, hexagonal: boolean}} [thumbnail]
 * @property {Moment & {lab: string}} [source] By this a tab knows after a reload that no other has written here.
 *
 * @typedef {object} Moment Which of a lab's boards was saved, and when.
 * @property {number} lineage
 * @property {number | undefined} edition
 * @property {string} generation
 * @property {boolean} startKept
 */

/**
 * Brings what was read up to date. The stored one stays as it is until its board is next saved.
 * @param {any} stored
 * @returns {Autosave}
 */
function migrated(stored) {
  if (stored?.version !== 1) return stored;
  const { board, worked, title: words, ...same } = stored;
  const [, title = words, facts = ""] = /^(.*), (generation .*)$/.exec(words) ?? [];
  return { ...same, version: 2, title, facts, handmade: worked, files: new Blob([board]), lengths: [board.length] };
}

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

/** @type {IDBDatabase | undefined} */
let database;
/** Its `close` event means that the autosaves may be gone, as when the user clears the site's data. */
export const storage = new EventTarget();

/** @param {IDBTransactionMode} mode */
async function store(mode) {
  if (!database) {
    const opening = indexedDB.open("gliderlab");
    opening.onupgradeneeded = () => opening.result.createObjectStore("autosaves", { keyPath: "world" });
    database = await finished(opening);
    database.onclose = () => {
      database = undefined;
      storage.dispatchEvent(new Event("close"));
    };
  }
  return database.transaction("autosaves", mode).objectStore("autosaves");
}

/**
 * Changes one autosave, and waits until that is on the disk. A full disk is found only then.
 * @param {string} key
 * @param {(table: IDBObjectStore, stored: Autosave | undefined) => unknown} edit
 */
async function change(key, edit) {
  const table = await store("readwrite");
  edit(table, await finished(table.get(key)));
  await new Promise((resolve, reject) => {
    table.transaction.oncomplete = resolve;
    table.transaction.onabort = () => reject(table.transaction.error);
  });
}

/** @param {Autosave} autosave It keeps any name that the stored one has. */
export const putAutosave = (autosave) =>
  change(autosave.world, (table, stored) => table.put({ ...autosave, name: (stored ?? autosave).name }));

/** @type {(key: string, name: string | undefined) => Promise<void>} */
export const renameAutosave = (key, name) => change(key, (table, stored) => stored && table.put({ ...stored, name }));

/** @param {string} key */
export const deleteAutosave = (key) => change(key, (table) => table.delete(key));

/** @param {Autosave} autosave Whether the user has drawn it, brought it or named it. */
export const isUsersOwn = ({ handmade, name }) => handmade || name !== undefined;

/** @returns {Promise<Autosave[]>} The latest first. None, if the browser forbids storage. */
export async function autosaves() {
  const stored = await store("readonly")
    .then((table) => finished(table.getAll()))
    .catch(() => []);
  return stored.map(migrated).sort((a, b) => b.time - a.time);
}

/** @param {string} key */
export const findAutosave = async (key) => migrated(await finished((await store("readonly")).get(key)));

/**
 * Another tab may have written to an autosave since it was read.
 * @param {Autosave} autosave
 */
export const latestOf = async (autosave) => (await findAutosave(autosave.world)) ?? autosave;
