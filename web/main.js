// Puts the page together. The lab holds the cells and does all the Life; the page shows and asks.

import { setUpPointer } from "./board/pointer.js";
import { setUpSelection } from "./board/selection.js";
import { setUpTools } from "./board/tools.js";
import { setUpView } from "./board/view.js";
import { setUpColours } from "./controls/colours.js";
import { setUpDensity } from "./controls/density.js";
import { setUpKeys } from "./controls/keys.js";
import { setUpRule } from "./controls/rule.js";
import { setUpSoup } from "./controls/soup.js";
import { setUpStatus } from "./controls/status.js";
import { setUpTime } from "./controls/time.js";
import { all } from "./dom.js";
import { setUpExplorer } from "./explain/explorer.js";
import { setUpGraphs } from "./explain/graphs.js";
import { setUpIdentify } from "./explain/identify.js";
import { setUpPanel } from "./explain/panel.js";
import { setUpSpaceTime } from "./explain/spacetime.js";
import { setUpTour } from "./explain/tour.js";
import { setUpWhy } from "./explain/why.js";
import { setUpLibrary } from "./files/library.js";
import { setUpOpening } from "./files/open.js";
import { setUpSaving } from "./files/save.js";
import { setUpSession } from "./files/session.js";
import { setUpSharing } from "./files/share.js";
import { decorateButtons } from "./icons.js";
import { connect } from "./lab.js";

decorateButtons();
for (const dialog of document.querySelectorAll("dialog")) {
  dialog.onpointerdown = (event) => {
    const { left, right, top, bottom } = dialog.getBoundingClientRect();
    const outside = event.x < left || event.x > right || event.y < top || event.y > bottom;
    if (event.target === dialog && outside) dialog.close();
  };
}
for (const close of all("[data-close]")) close.onclick = () => close.closest("dialog")?.close();

setUpView();
setUpSelection();
setUpTools();
setUpPointer();

setUpStatus();
setUpRule();
setUpSoup();
setUpDensity();
setUpTime();
setUpColours();
setUpKeys();

setUpPanel();
setUpWhy();
setUpIdentify();
setUpGraphs();
setUpSpaceTime();
setUpExplorer();
setUpTour();

setUpOpening();
setUpSaving();
setUpLibrary();
setUpSharing();
setUpSession();

connect();
