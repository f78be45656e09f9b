/** The middle of the table: rows, decks, reputation, and what is shared. */

import { filled, words } from "./box.js";
import { cardBack, cardRow, drawnCard, drawnPile, figure } from "./cards.js";
import { div, el, group, span, tagged } from "./dom.js";
import { icon } from "./pictures.js";
import { rich } from "./text.js";

/** @import { Deck, Snapshot } from "./shapes.js" */

/** @param {Snapshot} table */
export function drawnMarket(table) {
  const rowOf = (/** @type {Deck} */ deck) => table.rows.find((row) => row.key === deck.key);
  const rows = table.rows.filter((row) => !table.decks.some((deck) => deck.key === row.key));
  const drawnDecks = (/** @type {Deck[]} */ decks) =>
    decks.map((deck) => drawnDeck(deck, rowOf(deck)?.cards ?? []));
  const [caves, ...decks] = table.decks;
  const inPlay = decks.filter((deck) => deck.showing || rowOf(deck));
  rows.sort((a, b) => Number(b.key === "villagers") - Number(a.key === "villagers"));
  const drawn = rows.map((row) => group("row", row.title, cardRow(row.cards)));
  const goals = table.goals.map((goal) =>
    el("li", {}, ...rich(goal.label), el("br"), ...rich(goal.text)),
  );
  return el(
    "section",
    { id: "market", ariaLabel: words.market },
    goals.length > 0 && group("row words", words.goals, el("ul", {}, ...goals)),
    table.shared.length > 0 &&
      group("row", words.shared, div("supply", ...table.shared.map(drawnPile))),
    ...drawnDecks([...inPlay, caves]),
    ...drawn,
    ...drawnDecks(decks.filter((deck) => !inPlay.includes(deck))),
    table.set_aside.length > 0 && group("row", words.setAside, cardRow(table.set_aside)),
    reputation(table),
  );
}

/** @param {Deck} deck @param {import("./shapes.js").Card[]} row */
function drawnDeck(deck, row) {
  const top = deck.top ? drawnCard(deck.top) : cardBack(deck.key, `${deck.title}: ${deck.size}`);
  const size = deck.holds === "cards" && span("size", String(deck.size));
  const gone =
    deck.discards.length > 0 && filled(words.discarded, { cards: deck.discards.join(", ") });
  return group(
    "row",
    deck.title,
    div(
      "cards",
      div(deck.size ? "deck" : "deck empty", top, size),
      deck.showing && div("showing", drawnCard(deck.showing), span("size", words.showing)),
      ...row.map(drawnCard),
    ),
    gone && el("p", { className: "discards", title: gone, ariaLabel: gone }, gone),
  );
}

/** @param {Snapshot} table */
function reputation(table) {
  const signed = (/** @type {number} */ n) => String(n).replace("-", "−");
  const steps = table.reputation.map(({ position, points, seats }) => {
    const markers = seats.map((seat) => {
      const { name } = table.villages[seat - 1];
      const properties = { className: "marker", role: "img", ariaLabel: name, title: name };
      return tagged(el("span", properties, [...name][0]), { seat });
    });
    return el(
      "li",
      {},
      el("b", {}, signed(position)),
      span("markers", ...markers),
      span("worth", points !== 0 && icon("point", words.score), points !== 0 && signed(points)),
    );
  });
  const cider = table.board_cider > 0 && figure("cider", table.board_cider, words.cider);
  return group("row reputation", words.reputation, el("ol", {}, ...steps), cider);
}
