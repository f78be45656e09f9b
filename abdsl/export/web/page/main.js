/** Starts the page. The front can be read and filled in while Python is still starting. */

import { arrived, box, CutShort, words } from "./box.js";
import { button, byId, el, fill } from "./dom.js";
import { Hall } from "./hall.js";
import { ignoreSecondTaps, listenToKeys } from "./input.js";
import { drawnPage } from "./text.js";
import { showLicences } from "./tools.js";

const FILES_SHARE = 0.2;

const loading = byId("loading");
const bar = /** @type {HTMLProgressElement} */ (loading.querySelector("progress"));
const hall = new Hall();

fill(byId("introduction"), ...drawnPage(box.introduction));
byId("imprint").append(` · ${words.unofficial} `, button("link", showLicences, words.licences));
ignoreSecondTaps();
listenToKeys();
hall.enter();

const ticker = setInterval(() => {
  bar.value = FILES_SHARE * arrived() + (1 - FILES_SHARE) * hall.python.progress;
}, 100);
try {
  await hall.ready;
  loading.hidden = true;
} catch (error) {
  const why = error instanceof CutShort ? words.cutShort : words.cannotStart;
  fill(loading, el("p", { className: "alarm", role: "alert" }, why), el("pre", {}, String(error)));
  byId("setup").hidden = true;
}
clearInterval(ticker);
