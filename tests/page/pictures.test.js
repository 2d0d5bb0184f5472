// A PNG is as on the screen.

import assert from "node:assert/strict";
import { test } from "node:test";
import { ANIMATED, eventually, GLIDER, soup, usePage } from "./support.js";

const visit = usePage();
const SIDE = 24;

/** Runs in the page. The colour in the middle of each cell of the board, on the screen and in a picture of it. */
async function cellColours(png, side) {
  const { camera, canvas } = window.internals;
  const picture = await createImageBitmap(new Blob([new Uint8Array(png)]));
  const colours = (image, middleOf) => {
    const pen = new OffscreenCanvas(image.width, image.height).getContext("2d");
    pen.drawImage(image, 0, 0);
    const middles = Array.from({ length: side * side }, (_, at) => middleOf(at % side, Math.floor(at / side)));
    return middles.map(([x, y]) => pen.getImageData(x, y, 1, 1).data.join());
  };
  return [
    colours(canvas, (x, y) => camera.toScreen({ x: BigInt(x - side / 2), y: BigInt(y - side / 2) })),
    colours(picture, (x, y) => [x, y].map((place) => ((place + 0.5) * picture.width) / side)),
  ];
}

async function assertPictureIsScreen(tab, leastColours) {
  await tab.caughtUp();
  const [screen, picture] = await tab.page.evaluate(cellColours, [...(await tab.save("PNG"))], SIDE);
  assert.ok(new Set(screen).size >= leastColours, `only ${new Set(screen).size} colours`);
  assert.deepEqual(picture, screen);
}

test("a PNG has the screen's ages and trails, and its tint", async (t) => {
  const tab = await visit(t);
  await tab.open(soup(`${SIDE}x${SIDE}`, `B35/S236:T${SIDE},${SIDE}`));
  await tab.slider("Generations per frame").fill("2");
  await tab.click("Run");
  await eventually(async () => assert.ok((await tab.count("#generation")) > 60n));
  await tab.pause();
  await tab.click("Step");
  await assertPictureIsScreen(tab, 10);
  await tab.click("Why?");
  await tab.field(/Tint/).check();
  await assertPictureIsScreen(tab, 5);
});

test("with Space-time open, a PNG is of the stack", async (t) => {
  const tab = await visit(t, ANIMATED);
  await tab.open(GLIDER);
  await tab.goTo("20");
  await tab.click("Space-time");
  await tab.caughtUp();
  await eventually(async () =>
    assert.deepEqual(await tab.save("PNG"), await tab.download(() => tab.click("Download PNG"))),
  );
  assert.equal((await tab.save("PNG")).readUInt32BE(16), Math.round((await tab.find("#board").boundingBox()).width));
});
