// Puts the page together. The lab holds the cells and does all the Life; the page shows and asks.
// Each module wires up its own controls as it loads. Overlays on the board are drawn in the order of loading.

import { IS_EMBEDDED } from "./mode.js";
import "./board/pointer.js";
import "./controls/colours.js";
import "./controls/keys.js";
import "./controls/random-update.js";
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
import "./files/share.js";
import { camera, canvas } from "./board/view.js";
import { all, element } from "./dom.js";
import { autosaves } from "./files/autosaves.js";
import { beginEmbedded } from "./files/embedded.js";
import { beginSession, followNewLink } from "./files/session.js";
import { currentSettings } from "./files/snapshot.js";
import { ask, connect, onFrame, onWelcome } from "./lab.js";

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

// Last, so that the controls are filled in before a welcome starts to restore them.
onWelcome(IS_EMBEDDED ? beginEmbedded : beginSession);
addEventListener("hashchange", IS_EMBEDDED ? beginEmbedded : followNewLink);

// Only the site has one. Where it is refused, as without HTTPS, the site still works while it can be reached.
const serviceWorker = document.getElementById("service-worker")?.getAttribute("href");
if (serviceWorker && !IS_EMBEDDED) navigator.serviceWorker?.register(serviceWorker).catch(() => {});

// For the page's own tests and benchmarks, which cannot import from a bundle.
Object.assign(window, { internals: { ask, onFrame, camera, canvas, autosaves, currentSettings } });

if (!element("starting").matches(".unsupported")) {
  element("starting").remove();
  connect();
}
