// Counts arrive as decimal strings, and are never rounded on their way to the screen.

/** @param {string | bigint | number} count */
export const grouped = (count) => BigInt(count).toLocaleString("en");

/** @type {(count: string | number, noun: string) => string} */
export const counted = (count, noun) => `${grouped(count)} ${noun}${String(count) === "1" ? "" : "s"}`;

/**
 * A short form for the axes of graphs: grouped digits, or from a million up a rounded power of ten.
 * @param {number} value
 */
export function brief(value) {
  if (Math.abs(value) < 1e6) return value.toLocaleString("en", { maximumSignificantDigits: 6 });
  return value.toExponential(2).replace(/\.?0*e\+/, "e");
}

/** @type {(value: number, least: number, most: number) => number} */
export const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

/** Short enough to type again on a command line. */
export const randomSeed = () => Math.floor(Math.random() * 1e6);

/** A name that no other lab or autosave has. */
export const randomKey = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(16);
