/** The page: its views, and the pulse that keeps it in step with the disk and the server. */

import { api, Offline, Refused } from "./api.js";
import { balanceView } from "./balance.js";
import { drawSafety } from "./banners.js";
import { CardsView } from "./cards.js";
import { Documents } from "./documents.js";
import { button, byId, fill, message, toast } from "./dom.js";
import { Language } from "./language.js";
import { PlayView } from "./play.js";
import { reportsView, shareView } from "./share.js";
import { importSheet } from "./sheets.js";
import { on, send } from "./signals.js";
import { startScreen } from "./start.js";
import { StoriesView } from "./stories.js";
import { writeView } from "./write.js";

const PULSE_MILLISECONDS = 700;

addEventListener("unhandledrejection", (event) => {
  const { reason } = event;
  if (reason instanceof Refused || reason instanceof Offline) event.preventDefault();
  if (reason instanceof Offline) return;
  toast(message(reason?.problems?.[0]?.message ?? reason?.message ?? String(reason)));
});
// A file that misses its target must not take the browser away from the studio.
for (const name of ["dragover", "drop"]) addEventListener(name, (event) => event.preventDefault());

/** @param {File} [sheet] is one to import at once */
async function begin(sheet) {
  const state = await api("state");
  if (!state.pack) return fill(byId("main"), startScreen(state, begin));
  const documents = new Documents(state.pack.folder);
  const language = new Language(documents);
  await documents.recover();
  const play = new PlayView(documents);
  on("play", (card) => play.start(card));
  const show = drawViews({
    Write: await writeView(language, state.pack),
    Cards: new CardsView(documents),
    Stories: new StoriesView(),
    Play: play,
    Balance: balanceView(documents),
    Playtests: reportsView(documents),
    Share: shareView(documents),
  });
  keepInStep(language, state.pack.revision);
  show(sheet ? "Cards" : "Write");
  return sheet && importSheet(documents, sheet);
}

/** @param {Record<string, import("./signals.js").View>} views */
function drawViews(views) {
  let current = "";
  /** @param {string} name */
  const show = (name) => {
    if (name === current) return;
    current = name;
    for (const [each, view] of Object.entries(views)) view.element.hidden = each !== name;
    for (const tab of byId("views").children) tab.ariaCurrent = String(tab.textContent === name);
    views[name].refresh?.();
  };
  fill(byId("views"), ...Object.keys(views).map((name) => button(name, () => show(name))));
  fill(byId("main"), ...Object.values(views).map((view) => view.element));
  on("changed", () => views[current].refresh?.());
  on("goTo", () => show("Write"));
  on("play", () => show("Play"));
  return show;
}

/** @param {Language} language @param {string} revision */
async function keepInStep(language, revision) {
  const { documents } = language;
  let isOnline = true;
  const draw = () => drawSafety([...documents.open.values()], isOnline);
  on("documents", draw);
  for (;;) {
    try {
      const { pack } = await api("state");
      if (pack?.folder !== documents.folder) throw new Offline();
      isOnline = true;
      language.connect();
      send("listed", pack);
      await documents.follow(pack.files);
      if (pack.revision !== revision) send("changed");
      revision = pack.revision;
    } catch (error) {
      if (error instanceof Offline) isOnline = false;
      else toast(message(/** @type {Error} */ (error).message));
    }
    draw();
    await new Promise((resolve) => setTimeout(resolve, PULSE_MILLISECONDS));
  }
}

begin();
