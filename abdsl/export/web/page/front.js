/** The front page: who plays, and the games that were begun before. */

import { box, filled, words } from "./box.js";
import { closing, dialog } from "./dialogs.js";
import { button, byId, div, el, fill, group, span, tagged } from "./dom.js";
import { sign } from "./pictures.js";
import { canStore, forget, savedGames } from "./saves.js";

/** @import { Hall } from "./hall.js" */
/** @import { Saved } from "./saves.js" */

const PERSON = "human";

/** @param {Hall} hall */
export function drawFront(hall) {
  const games = savedGames().map((game) => savedGame(hall, game));
  fill(
    byId("setup"),
    !canStore() && el("p", { className: "alarm" }, words.noStorage),
    games.length > 0 && group("saved", words.savedGames, ...games),
    group("", words.newGame, seating(hall)),
  );
}

/** @param {Hall} hall @param {Saved} game */
function savedGame(hall, game) {
  const when = new Date(game.time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const remove = () => {
    forget(game);
    drawFront(hall);
  };
  const ask = () => dialog("narrow", words.reallyDelete, closing(words.delete, remove, "primary"));
  return div(
    "game",
    button(
      "option",
      () => hall.resume(game),
      span("says", span("label", game.title), span("detail", `${game.players} · ${when}`)),
    ),
    Object.assign(button("close", ask, sign("close")), { ariaLabel: words.delete }),
  );
}

/** @param {number} at */
function seat(at) {
  const colour = box.colours[at];
  const name = el("input", {
    placeholder: words.name,
    ariaLabel: `${colour}: ${words.name}`,
    maxLength: 24,
  });
  const bots = box.bots.map((bot) => new Option(filled(words.bot, { name: bot }), bot));
  const holder = el("select", { ariaLabel: colour }, new Option(words.person, PERSON), ...bots);
  holder.value = box.seats[at] ?? "greedy";
  holder.onchange = () => (name.hidden = holder.value !== PERSON);
  name.hidden = holder.value !== PERSON;
  const row = tagged(div("seat", span("marker", [...colour][0]), holder, name), { seat: at + 1 });
  return { row, holder, name };
}

/** @param {Hall} hall */
function seating(hall) {
  const seats = box.colours.map((_, at) => seat(at));
  const rows = div("seats");
  const first = el("select");
  const count = el("select", {}, ...box.players.map((n) => new Option(String(n))));
  const taken = () => seats.slice(0, Number(count.value));
  const lay = () => {
    fill(rows, ...taken().map(({ row }) => row));
    const each = taken().map((_, at) => new Option(box.colours[at], String(at + 1)));
    fill(first, ...each, new Option(words.lots, ""));
  };
  count.value = String(box.seats.length);
  count.onchange = lay;
  lay();
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    const holders = taken().map(({ holder }) => holder.value);
    const names = taken().flatMap(({ name }) => (name.hidden ? [] : [name.value]));
    const seed = /^#seed=(\d{1,9})$/.exec(location.hash);
    hall.begin("new", holders, names, Number(first.value) || null, seed ? Number(seed[1]) : null);
  };
  return el(
    "form",
    { onsubmit },
    div("pair", el("label", {}, words.players, count), el("label", {}, words.first, first)),
    rows,
    div("buttons", el("button", { className: "primary" }, words.play), ...opener(hall)),
  );
}

/** @param {Hall} hall */
function opener(hall) {
  const input = el("input", { type: "file", accept: ".json,application/json", hidden: true });
  input.onchange = async () => {
    const [file] = input.files ?? [];
    if (file) await hall.begin("open", await file.text(), file.name);
    input.value = "";
  };
  return [button("", () => input.click(), words.open), input];
}
