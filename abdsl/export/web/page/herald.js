/** News that is shown over the table for a moment: a new round, a revealed card, one's own roll. */

import { flash } from "./dialogs.js";
import { cube } from "./dice.js";
import { div, el } from "./dom.js";
import { logLines } from "./log.js";
import { picture } from "./pictures.js";

/** @param {import("./shapes.js").LogEntry[]} news @param {import("./shapes.js").Snapshot} table */
export function herald(news, table) {
  const isNewRound = news.some(({ kind }) => kind === "round");
  const rollsIn = (/** @type {(typeof news)[0]} */ { changes }) =>
    changes.filter(({ kind, seat }) => kind === "roll" && seat === table.seat);
  const shown = news.filter(
    (entry) => ["income", "reveal"].includes(entry.kind) || rollsIn(entry).length,
  );
  if (!isNewRound && !shown.length) return;
  const cards = shown.map(({ kind, key }) => kind === "reveal" && picture("faces", key));
  const dice = shown.flatMap(rollsIn).map(({ amount }) => cube(amount));
  const title = isNewRound && el("h2", {}, table.title);
  // A screen reader is told the whole log.
  flash("banner", title, div("shown", ...cards, ...dice), logLines(shown)).ariaHidden = "true";
}
