// Puts the page together. The lab holds the cells and does all the Life; the page shows and asks.
// Each module wires up its own controls as it loads. Overlays on the board are drawn in the order of loading.

import "./board/pointer.js";
import "./controls/colours.js";
import "./controls/keys.js";
import "./controls/rule.js";
import "./controls/status.js";
import "./explain/why.js";
import "./explain/identify.js";
import "./explain/graphs.js";
import "./explain/spacetime.js";
import "./explain/explorer.js";
import "./explain/tour.js";
import "./files/earlier.js";
import "./files/library.js";
// Last, so that the controls are filled in before a welcome starts to restore them.
import "./files/session.js";
import { all, element } from "./dom.js";
import { connect } from "./lab.js";

for (const dialog of document.querySelectorAll("dialog")) {
  dialog.onpointerdown = (event) => {
    const { left, right, top, bottom } = dialog.getBoundingClientRect();
    const outside = event.x < left || event.x > right || event.y < top || event.y > bottom;
    if (event.target === dialog && outside) dialog.close();
  };
}
for (const close of all("[data-close]")) close.onclick = () => close.closest("dialog")?.close();

// Where a panel shares a column with the settings, it opens at the top.
new MutationObserver(() => element("side").scrollTo(0, 0)).observe(document.body, { attributeFilter: ["data-open"] });

connect();
