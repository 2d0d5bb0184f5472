// Counts arrive as decimal strings, and are never rounded on their way to the screen.

/** @param {string | bigint | number} count */
export const grouped = (count) => BigInt(count).toLocaleString("en");

/** @type {(count: string | number, noun: string) => string} */
export const counted = (count, noun) => `${grouped(count)} ${noun}${String(count) === "1" ? "" : "s"}`;

/**
 * A short, rounded form for the axes of graphs.
 * @param {number} value
 */
export function brief(value) {
  if (Math.abs(value) >= 1e15) return value.toExponential(1).replace("e+", "e");
  return value.toLocaleString("en", {
    notation: value >= 1e4 ? "compact" : "standard",
    maximumSignificantDigits: value >= 1e3 && value < 1e4 ? 4 : 3,
  });
}

/** @type {(value: number, least: number, most: number) => number} */
export const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

/** Short enough to type again on a command line. */
export const randomSeed = () => Math.floor(Math.random() * 1e6);
