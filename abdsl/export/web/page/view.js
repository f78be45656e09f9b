/** The whole screen of a game, drawn from a frame. */

import { Board } from "./board.js";
import { Book } from "./book.js";
import { filled, words } from "./box.js";
import { magnifier } from "./cards.js";
import { all, announce, button, byId, div, el, fill, span } from "./dom.js";
import { herald } from "./herald.js";
import { logLine, logLines } from "./log.js";
import { icon, sign } from "./pictures.js";
import { drawPrompt, isTurnStart } from "./prompt.js";
import { plain, rich } from "./text.js";
import { tools } from "./tools.js";

/** @import { Game } from "./game.js" */
/** @import { Frame, LogEntry, Snapshot } from "./shapes.js" */

export class View {
  #root = byId("table");
  #board = new Board();
  #book = new Book(() => this.#openBook(false));
  #round = el("h1", { id: "round" });
  #prompt = el("section", { id: "prompt" });
  #hint = el("div", { id: "hint" });
  #asked = div("asked", this.#hint, this.#prompt);
  #reopen = button("reopen", () => this.#openBook(true), sign("rules"), words.seeStory);
  #latest = el("div", { id: "latest", ariaHidden: "true" });
  #dock = el("div", { id: "dock" }, this.#latest, this.#reopen, this.#asked);
  #log = logLines([]);
  #curtain = el("section", { id: "curtain", hidden: true });
  #alarm = el("p", { className: "alarm", role: "alert", hidden: true });

  /** @param {Game} game */
  constructor(game) {
    this.game = game;
    const bar = el("header", { id: "bar" }, this.#round, this.#board.seats, tools(game));
    const log = el("aside", { id: "log", ariaLabel: words.log, tabIndex: 0 }, this.#log);
    const parts = [this.#alarm, this.#dock, this.#board.element, log, this.#book.element];
    const room = div("room", bar, ...parts, this.#curtain);
    this.#latest.onclick = () => all(bar, ".tool.log")[0].click();
    room.append(magnifier(room));
    room.onclick = ({ target }) => {
      const thing = /** @type {HTMLElement} */ (target).closest("[data-ref], #board [title]");
      if (thing instanceof HTMLElement) game.touch(thing.dataset.ref ?? "", thing.ariaLabel ?? "");
    };
    fill(this.#root, room);
  }

  /** @param {Frame} frame */
  async draw(frame) {
    const hadFocus = !document.querySelector("dialog[open]");
    this.#curtain.hidden = true;
    fill(this.#curtain);
    this.#openBook(frame.story.length > 0);
    const scroll = await this.#book.tell(frame.story);
    this.#board.draw(frame.table);
    if (frame.table) this.#drawRound(frame.table);
    this.#drawNews(frame);
    drawPrompt(this.#prompt, this.game);
    this.mark();
    scroll();
    if (!frame.table && !frame.story.length) this.curtain(frame.handover);
    else if (hadFocus && !frame.waits_for_bot)
      all(this.#prompt, "input, h2, button")[0]?.focus({ preventScroll: true });
  }

  /** @param {boolean} isOpen */
  #openBook(isOpen) {
    this.#book.element.hidden = !isOpen;
    this.#board.element.inert = this.#dock.inert = isOpen;
    this.#reopen.hidden = isOpen || !this.game.frame.story.length;
    (isOpen ? this.#book.foot : this.#dock).append(this.#asked);
  }

  /** @param {Snapshot} table */
  #drawRound({ title, round, last_round }) {
    const pips = Array.from({ length: Math.min(last_round, 20) }, (_, at) =>
      span(at < round ? "on" : ""),
    );
    fill(this.#round, title, span("pips", ...pips));
  }

  /** @param {Frame} frame */
  #drawNews({ news, is_whole_log, story, table }) {
    if (is_whole_log) fill(this.#log);
    this.#log.append(...news.map(logLine));
    this.#log.parentElement?.scrollTo(0, 0);
    const isBrief = (/** @type {LogEntry} */ { kind }) => !["round", "story"].includes(kind);
    fill(this.#latest, logLines(this.game.log.filter(isBrief).slice(-1)));
    announce((is_whole_log ? story : news).map((entry) => plain(entry.line)).join(" "));
    if (table && !is_whole_log && !story.length) herald(news, table);
  }

  /** Shows what can be touched, what is picked, and the hint. */
  mark() {
    const { frame, picked, hint } = this.game;
    const { menu } = frame;
    const open = menu ? [...menu.options, ...menu.shortcuts].filter((o) => !o.refusal) : [];
    const isOffer = (/** @type {string} */ verb) =>
      !(menu && isTurnStart(menu) && ["explore", "offer"].includes(verb));
    const usable = new Set(open.filter((o) => isOffer(o.verb)).flatMap((o) => o.about));
    const chosen = new Set([...(menu?.drafted ?? []), ...picked.flatMap((o) => o.about)]);
    for (const element of all(this.#root, "[data-ref]")) {
      const ref = element.dataset.ref ?? "";
      element.classList.toggle("usable", usable.has(ref));
      element.classList.toggle("picked", chosen.has(ref));
      element.classList.toggle("hinted", !!hint?.about.includes(ref));
      element.ariaPressed = menu?.wanted && usable.has(ref) ? String(chosen.has(ref)) : null;
    }
    for (const confirm of all(this.#prompt, ".confirm")) {
      const n = (menu?.wanted?.least ?? 0) - picked.length;
      confirm.ariaDisabled = String(n > 0);
      fill(confirm, n > 0 ? filled(words.pickMore, { n }) : words.goOn);
    }
    const last = picked.at(-1);
    for (const line of all(this.#prompt, ".last-picked"))
      fill(line, last && el("b", {}, ...rich(last.label), " "), ...rich(last?.detail ?? []));
    const follow = hint && button("", () => this.game.send("play", hint.move), words.doIt);
    fill(this.#hint, ...(hint ? [sign("hint"), el("p", {}, hint.steps.join(" › ")), follow] : []));
  }

  /** Takes all that is secret off the screen until the next person has it. @param {string} asked */
  curtain(asked) {
    this.#board.draw(null);
    for (const each of [this.#log, this.#latest, this.#prompt, byId("announcer")]) fill(each);
    const ready = button("primary next", () => this.game.send("handOver"), words.iAmReady);
    fill(this.#curtain, icon("secret"), el("h2", {}, asked), ready).hidden = false;
    announce(asked);
    ready.focus();
  }

  /** A warning that stays until it is no longer so. @param {string} text */
  alarm(text) {
    if (this.#alarm.textContent !== text) fill(this.#alarm, text).hidden = !text;
  }

  /** @param {boolean} isBusy */
  set busy(isBusy) {
    this.#root.dataset.busy = String(isBusy);
  }
}
