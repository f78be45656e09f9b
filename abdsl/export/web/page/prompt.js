/** What is asked now, and all the ways to answer it. */

import { filled, words } from "./box.js";
import { drawnCard } from "./cards.js";
import { button, div, el, fill, span, tagged } from "./dom.js";
import { optionButton } from "./options.js";
import { icon, picture, sign } from "./pictures.js";
import { optionSheet } from "./sheets.js";
import { plain, rich } from "./text.js";

/** @import { Game } from "./game.js" */
/** @import { Menu, Option, Range } from "./shapes.js" */

const MAIN_ACTIONS = 6;
const FREE_ACTIONS_ON_A_PHONE = 2;
const EXPLAINED = ["labor", "explore", "use"];
const SHOWN_AS_CARDS = ["card", "copy", "own", "send"];

/** @param {HTMLElement} element @param {Game} game */
export function drawPrompt(element, game) {
  const { menu, table, story, handover, scores } = game.frame;
  const waited = table?.villages[(table.waiting_for ?? 0) - 1];
  const next = (/** @type {string} */ label, /** @type {() => unknown} */ go) =>
    button("primary next", go, label);
  element.className = menu ? `asks-${menu.question}` : "";
  tagged(element, { seat: waited?.seat ?? "" });
  if (menu) fill(element, ...(isTurnStart(menu) ? turn(menu, game) : question(menu, game)));
  else if (story.length)
    fill(
      element,
      next(words.goOn, () => game.send("closeStory")),
    );
  else if (scores)
    fill(
      element,
      title(scores.verdict),
      next(words.scores, () => game.showEnd()),
    );
  else if (handover)
    fill(
      element,
      title(handover),
      next(words.passOn, () => game.hide()),
    );
  else fill(element, div("thinking", title(filled(words.thinking, { who: waited?.name ?? "" }))));
}

/** @param {Menu} menu */
export const isTurnStart = (menu) => menu.question === "turn" && !menu.can_go_back;

/** @param {import("./dom.js").Child[]} children */
const title = (...children) => el("h2", { tabIndex: -1 }, ...children);

/** @param {Menu} menu @param {Game} game */
function turn(menu, game) {
  const who = game.frame.table?.villages[menu.seat - 1].name ?? "";
  const drawn = (/** @type {Option} */ option) => optionButton(option, () => game.choose(option));
  const free = menu.options.slice(MAIN_ACTIONS);
  return [
    title(game.people.length > 1 ? filled(words.turnOf, { who }) : words.yourTurn),
    div("actions", ...menu.options.slice(0, MAIN_ACTIONS).map(drawn)),
    el(
      "div",
      { className: "free", role: "group", ariaLabel: words.freeActions },
      ...free.map(drawn),
      free.length > FREE_ACTIONS_ON_A_PHONE &&
        button(
          "all-free",
          () => optionSheet(game, words.freeActions, free),
          icon("action"),
          `${words.freeActions} (${free.length})`,
        ),
    ),
  ];
}

/** @param {Menu} menu @param {Game} game */
function question(menu, game) {
  const cardOf = (/** @type {Option} */ option) => game.cards.get(option.about.at(-1) ?? "");
  const isTile = (/** @type {Option} */ o) => SHOWN_AS_CARDS.includes(o.verb) && cardOf(o);
  const tiles = menu.options.flatMap((option) => {
    const card = isTile(option);
    return card ? [tagged(drawnCard(card), { number: option.number ?? "" })] : [];
  });
  const others = menu.numbers ? [] : menu.options.filter((option) => !isTile(option));
  const back = button("back", () => game.send("back"), sign("back"), words.back);
  const who = game.people.length > 1 && game.frame.table?.villages[menu.seat - 1].name;
  return [
    el("header", {}, title(who && span("who", who), ...rich(menu.title)), menu.can_go_back && back),
    EXPLAINED.includes(menu.begun) &&
      el("p", { className: "begun" }, ...rich(game.begun?.detail ?? [])),
    tiles.length > 0 && div("cards", ...tiles),
    menu.wanted && el("p", { className: "last-picked" }),
    div(
      "options",
      ...others
        .filter((o) => !isCare(o))
        .map((o) => optionButton(o, () => game.choose(o), cardOf(o))),
    ),
    cares(others.filter(isCare), game),
    menu.numbers && counter(menu, menu.numbers, game),
    menu.wanted && button("primary confirm", () => game.takePicked()),
    div("notes", ...menu.notes.map((note) => el("p", {}, ...rich(note)))),
  ];
}

/** @param {Option} option */
const isCare = ({ verb, about }) => ["bed", "cider", "potion"].includes(verb) && about.length > 0;

/** The night's options, in a line for each villager. @param {Option[]} options @param {Game} game */
function cares(options, game) {
  const lines = [...new Set(options.map(({ about }) => about[0]))].map((ref) => {
    const own = options.filter(({ about }) => about[0] === ref);
    const { key = "", title = "", area = "" } = game.cards.get(ref) ?? {};
    const buttons = own.map((option) => {
      const said = `${plain(option.label)}: ${plain(option.detail)}`;
      return Object.assign(
        optionButton(option, () => game.take(option)),
        { title: said },
      );
    });
    return div(
      "care",
      span("portrait", picture("faces", key)),
      span("name", icon(area), title),
      ...buttons,
    );
  });
  return div("cares", ...lines);
}

/** @param {Menu} menu @param {Range} range @param {Game} game */
function counter(menu, { least, most }, game) {
  const isAmount = menu.options[0].verb === "amount";
  const input = el("input", {
    type: "number",
    min: String(least),
    max: String(most),
    value: String(isAmount ? most : least),
    required: true,
    ariaLabel: plain(menu.title),
  });
  const step = (/** @type {string} */ text, /** @type {string} */ ariaLabel, by = 1) =>
    Object.assign(
      button("repeats", () => input.stepUp(by), text),
      { ariaLabel },
    );
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    game.send("number", input.valueAsNumber);
  };
  return el(
    "form",
    { className: "counter", onsubmit },
    step("−", words.less, -1),
    input,
    step("+", words.more),
    el("button", { className: "primary" }, words.goOn),
  );
}
