/** The bar above the table, and what its buttons open. */

import { box, words } from "./box.js";
import { closing, dialog } from "./dialogs.js";
import { button, div, el, span } from "./dom.js";
import { logLines } from "./log.js";
import { sign } from "./pictures.js";
import { noteSheet, scoreCards } from "./sheets.js";
import { drawnPage } from "./text.js";

/** @import { Game } from "./game.js" */
/** @import { Page, Scores } from "./shapes.js" */

/** @param {Game} game */
export function tools(game) {
  const actions = {
    undo: () => game.undo(),
    hint: () => game.askHint(),
    log: () =>
      dialog("", words.log, logLines(game.log)).querySelector("li:last-child")?.scrollIntoView(),
    rules: async () => {
      const page = /** @type {Page | undefined} */ (await game.look("rules"));
      if (!page) return;
      const [first, ...others] = page;
      const help = [words.howToTouch, words.keys].map((text) =>
        el("p", { className: "quiet" }, text),
      );
      dialog("", words.rules, ...drawnPage([{ ...first, title: "" }, ...others]), ...help);
    },
    scores: async () => {
      const scores = /** @type {Scores | undefined} */ (await game.look("scores"));
      if (scores?.finished) game.showEnd();
      else if (scores) dialog("", scores.title, scoreCards(scores));
    },
    note: () => noteSheet(game),
    save: () => game.save(),
    menu: () =>
      dialog(
        "narrow",
        words.menu,
        div(
          "list",
          closing(words.rules, actions.rules, "rules"),
          closing(words.scores, actions.scores, "scores"),
          closing(words.log, actions.log, "log"),
          closing(words.save, actions.save, "save"),
          closing(words.leave, () => game.hall.leave(), "leave"),
          closing(words.licences, showLicences, "link licences"),
        ),
      ),
  };
  const names = /** @type {(keyof typeof actions)[]} */ (Object.keys(actions));
  const drawn = names.map((name) =>
    button(`tool ${name}`, actions[name], sign(name), span("", words[name])),
  );
  return div("tools", ...drawn);
}

export function showLicences() {
  dialog("", words.licences, ...box.notices.map((notice) => el("pre", {}, notice)));
}
