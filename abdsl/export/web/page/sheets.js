/** The dialogs of a game: a card, a note, the scores, and the end. */

import { box, filled, words } from "./box.js";
import { counted, face, spoken } from "./cards.js";
import { closeDialogs, closing, dialog } from "./dialogs.js";
import { all, button, div, el, fill, span, tagged } from "./dom.js";
import { optionButton } from "./options.js";
import { icon } from "./pictures.js";
import { plain, rich } from "./text.js";

/** @import { Game } from "./game.js" */
/** @import { Card, Option, Scores } from "./shapes.js" */

/** @param {Game} game @param {Option[]} options */
const offered = (game, options) =>
  div(
    "options",
    ...options.map((option) =>
      optionButton(option, () => {
        if (!option.refusal) closeDialogs();
        game.take(option);
      }),
    ),
  );

/** A card large enough to read, with all that can be done with it. */
export function cardSheet(
  /** @type {Game} */ game,
  /** @type {Card} */ card,
  /** @type {Option[]} */ options,
) {
  const lines = [...(card.secret ? [[words.secret]] : []), ...card.changes.map(rich)];
  const large = el("div", { className: "large", role: "img" });
  const sides = card.other_side ? [card, card.other_side] : [card];
  const show = () => {
    fill(large, face(sides[0])).ariaLabel = `${spoken(sides[0])}. ${plain(sides[0].text)}`;
    sides.reverse();
  };
  show();
  const sheet = dialog(
    "sheet",
    card.title,
    large,
    div(
      "about",
      div("supply", ...card.holds.map((pile) => span("pile", counted(pile)))),
      ...lines.map((line) => el("p", { className: "memory" }, ...line)),
      offered(game, options),
      card.other_side && button("", show, words.otherSide),
      closing(words.noteOnCard, () => noteSheet(game, card), "link"),
    ),
  );
  all(sheet, ".option[aria-disabled=false]")[0]?.focus();
}

/** @param {Game} game @param {string} title @param {Option[]} options @param {string} [warning] */
export function optionSheet(game, title, options, warning) {
  const sheet = dialog("narrow", title, warning && el("p", {}, warning), offered(game, options));
  all(sheet, ".option")[0].focus();
}

/** @param {Game} game @param {Card} [card] */
export function noteSheet(game, card) {
  const { in_hand, story, table } = game.frame;
  const asking = card ?? [...game.cards.values()].find((each) => each.key === in_hand);
  const told = game.log.findLast((entry) => entry.kind === "story" && entry.key)?.key;
  const about = el(
    "select",
    {},
    asking && new Option(asking.title, asking.key),
    new Option(words.wholeGame, ""),
    told && new Option(words.thisStory, told),
  );
  about.value = asking?.key ?? ((story.length > 0 && told) || "");
  const text = el("textarea", { rows: 5, maxLength: 4000, required: true, ariaLabel: words.note });
  const onsubmit = async (/** @type {Event} */ event) => {
    event.preventDefault();
    if (await game.write("note", table?.seat ?? 1, text.value, about.value)) sheet.close();
  };
  const keep = el("button", { className: "primary" }, words.keepNote);
  const form = el("form", { onsubmit }, el("label", {}, words.noteAbout, about), text, keep);
  const sheet = dialog("narrow note", words.noteTitle, form);
  text.focus();
}

const SOURCES = ["good", "house", "reputation", "card"];

/** @param {Scores} scores */
export function scoreCards({ columns, players }) {
  const drawn = players.map(({ seat, name, points, details, goals, wins }) => {
    const rows = details.map((detail, at) =>
      el(
        "tr",
        {},
        el("th", { scope: "row" }, icon(SOURCES[at]), columns[at + 1], el("small", {}, detail)),
        el("td", {}, String(points[at]).replace("-", "−")),
      ),
    );
    const total = el("b", { title: columns.at(-1) }, String(points.at(-1)));
    const head = el("h3", {}, wins && icon("star"), span("name", name), total);
    const body = [head, el("table", {}, ...rows), goals.length > 0 && el("p", {}, ...rich(goals))];
    return tagged(div("score", ...body), { seat });
  });
  return div("score-cards", ...drawn);
}

/** @param {Game} game @param {Scores} scores */
export function endSheet(game, scores) {
  dialog(
    "end",
    scores.title,
    el("p", { className: "verdict" }, scores.verdict),
    scoreCards(scores),
    game.people.length > 0 && el("h3", {}, words.rate),
    ...game.people.map((seat) => stars(game, seat)),
    el("p", {}, words.sendBack),
    div(
      "buttons",
      button("primary", () => game.save(), words.save),
      button("", () => noteSheet(game), words.noteTitle),
      box.isCampaign &&
        closing(words.nextChapter, () => game.hall.begin("nextChapter"), "primary next-chapter"),
      closing(words.newGame, () => game.hall.leave(), "leave"),
    ),
  );
}

/** @param {Game} game @param {number} seat */
function stars(game, seat) {
  const who = game.frame.table?.villages[seat - 1].name ?? "";
  const { ratings } = game.sitting;
  const drawn = [1, 2, 3, 4, 5].map((n) => {
    const onchange = async () => {
      if (await game.write("rate", seat, n)) ratings[seat - 1] = n;
    };
    const ariaLabel = filled(words.stars, { n });
    const checked = ratings[seat - 1] === n;
    const input = el("input", {
      type: "radio",
      name: `stars${seat}`,
      ariaLabel,
      checked,
      onchange,
    });
    return el("label", {}, input, icon("star"));
  });
  const properties = { className: "stars", role: "radiogroup", ariaLabel: `${words.rate} ${who}` };
  return el("div", properties, game.people.length > 1 && span("name", who), ...drawn);
}
