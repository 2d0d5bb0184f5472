// Find and replace: marks on each copy of the selection, and the offer to put a paste in their place.

import { button, say } from "../dom.js";
import { ask, status, watch } from "../lab.js";
import { notify } from "../notices.js";
import { grouped } from "../numbers.js";
import { toArea } from "./area.js";
import { addOverlay, camera, MARKER, redraw } from "./view.js";
/** @import { WireArea } from "../protocol.js" */

/** @type {{count: number, areas: WireArea[], edition: number, generation: string} | null} */
let found = null;

/** Forgets what was found once the board has changed. */
function update() {
  if (found?.edition !== status?.edition || found?.generation !== status?.generation) found = null;
  say("replace-found", found && status?.selection?.floating === "pasted" ? `Replace ${grouped(found.count)}` : null);
  redraw();
}

export async function find() {
  const { value } = await ask("find");
  found = value.count > 0 ? value : null;
  update();
  notify(
    found
      ? `Found ${grouped(found.count)}, in any phase and orientation. Paste a pattern to put it in their place.`
      : "There is no copy that stands clear of other cells.",
  );
}

addOverlay((pen) => {
  pen.strokeStyle = MARKER;
  pen.lineWidth = 2;
  for (const area of found?.areas ?? []) pen.stroke(camera.areaOutline(toArea(area), camera.padding));
});
watch(({ edition, generation, selection }) => found && [edition, generation, selection?.floating], update);
button("replace-found").onclick = () => ask("replace_found");
