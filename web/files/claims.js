// A tab claims the autosave that it writes to, so that no other tab overwrites or deletes it.
// A browser without locks grants no claim. There an earlier board is opened as a copy, and so nothing is lost.

/** After a reload, the old page's claim may last a moment into the new page's life. */
const HANDOVER_MS = 300;

/**
 * @param {string} key
 * @returns {Promise<(() => void) | null>} What gives the claim up, or null if it was not granted.
 */
export function claim(key) {
  return new Promise((resolve) => {
    const hold = () => new Promise((release) => resolve(() => release(null)));
    const wait = () => navigator.locks.request(key, { signal: AbortSignal.timeout(HANDOVER_MS) }, hold);
    // One that is free is granted however busy the machine is.
    const request = navigator.locks?.request(key, { ifAvailable: true }, (lock) => (lock ? hold() : wait()));
    (request ?? Promise.reject()).catch(() => resolve(null));
  });
}

/** The keys that any tab has claimed. */
export async function claimedKeys() {
  const locks = await navigator.locks?.query().catch(() => null);
  return new Set(locks?.held?.map(({ name }) => name));
}
