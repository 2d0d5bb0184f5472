// Finds room for labels beside the things that they name.

/** @import { Box } from "../board/camera.js" */

/** @type {(a: Box, b: Box) => boolean} */
export const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

/** @type {(inner: Box, outer: Box) => boolean} */
const within = (inner, outer) =>
  inner.left >= outer.left && inner.right <= outer.right && inner.top >= outer.top && inner.bottom <= outer.bottom;

/**
 * Puts each label above, below or beside its thing, where it covers nothing. One with no such place is left out.
 * @param {{box: Box, text: string}[]} things In order of importance.
 * @param {Box} frame
 * @param {{letter: number, margin: number, height: number}} size
 */
export function placeLabels(things, frame, { letter, margin, height }) {
  const taken = things.map(({ box }) => box);
  return things.flatMap(({ box: { left, top, right, bottom }, text }) => {
    const width = letter * text.length + margin;
    const centred = (left + right - width) / 2;
    const level = (top + bottom - height) / 2;
    const places = [
      ...[centred, left, right - width].flatMap((x) => [
        [x, top - height - 1],
        [x, bottom + 1],
      ]),
      [right + 1, level],
      [left - width - 1, level],
    ];
    const box = places
      .map(([x, y]) => ({ left: x, top: y, right: x + width, bottom: y + height }))
      .find((place) => within(place, frame) && !taken.some((other) => overlap(place, other)));
    if (!box) return [];
    taken.push(box);
    return { box, text };
  });
}
