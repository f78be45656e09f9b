/** One game in play: it passes on what people do, and has each new frame drawn and saved. */

import { filled, words } from "./box.js";
import { cardsOn } from "./cards.js";
import { closeDialogs, dialog, toast } from "./dialogs.js";
import { announce, button, el, pause } from "./dom.js";
import { isTurnStart } from "./prompt.js";
import { Refusal } from "./python.js";
import { download } from "./saves.js";
import { endSheet, optionSheet } from "./sheets.js";
import { plain } from "./text.js";
import { touch } from "./touching.js";
import { View } from "./view.js";

/** @import { Hall } from "./hall.js" */
/** @import { Answer } from "./python.js" */
/** @import { Card, Hint, LogEntry, Option, Sitting } from "./shapes.js" */

const BOT_PAUSE_MS = 700;
const ASKED_TWICE = ["pass", "buy", "use"];

export class Game {
  /** @type {LogEntry[]} */
  log = [];
  /** @type {Map<string, Card>} */
  cards = new Map();
  /** Options that will be taken together. @type {Option[]} */
  picked = [];
  /** @type {Hint | undefined} */
  hint;
  /** The action that is being drafted. @type {Option | undefined} */
  begun;
  record = "";
  #isBusy = false;
  #isClosed = false;
  /** Each request waits for the one before it to be drawn. @type {Promise<unknown>} */
  #queue = Promise.resolve();

  /** @param {Hall} hall @param {Answer<Sitting>} start */
  constructor(hall, start) {
    this.hall = hall;
    this.sitting = start.result;
    this.frame = start.frame;
    this.people = start.result.seats.flatMap((seat, at) => (seat === "human" ? [at + 1] : []));
    this.view = new View(this);
    this.#change(async () => start);
  }

  close() {
    this.#isClosed = true;
  }

  /** @template Result @param {() => Promise<Result>} work @returns {Promise<Result | undefined>} */
  #inTurn(work) {
    const done = this.#queue.then(async () => {
      try {
        return this.#isClosed ? undefined : await work();
      } catch (error) {
        if (error instanceof Refusal) toast(error.message);
        else this.#fail(error);
        return undefined;
      }
    });
    this.#queue = done;
    return done;
  }

  /** @param {unknown} error */
  #fail(error) {
    // The designer gets the move that failed. The browser keeps the position before it.
    if (error instanceof Error && typeof error.cause === "string") this.record = error.cause;
    const save = button("primary", () => this.save(), words.save);
    dialog("", words.gameOver, el("p", {}, words.failed), save, el("pre", {}, String(error)));
  }

  /** @param {Answer<unknown>} answer */
  async #show({ frame, record }) {
    if (this.#isClosed) return false;
    const { menu, table, news, scores, story } = frame;
    const wasEnded = this.log.length > 0 && this.frame.scores && !this.frame.story.length;
    this.frame = frame;
    this.#keep(record);
    this.log = frame.is_whole_log ? news : [...this.log, ...news];
    this.cards = table ? cardsOn(table, menu?.cards ?? []) : new Map();
    this.picked = menu?.wanted ? menu.options.filter((o) => menu.obvious.includes(o.id)) : [];
    this.hint = undefined;
    if (!menu?.begun) this.begun = undefined;
    await this.view.draw(frame);
    if (scores && !story.length && !wasEnded) this.showEnd();
    return true;
  }

  /** @param {string | undefined} record */
  #keep(record) {
    if (!record) return;
    this.record = record;
    this.view.alarm(this.hall.keep(this) ? "" : words.noStorage);
  }

  /** A request that may change the game. Until it is drawn, no other is taken. */
  send(/** @type {[string, ...unknown[]]} */ ...request) {
    return this.#change(() => this.hall.python.ask(...request));
  }

  /** @param {() => Promise<Answer<unknown>>} ask */
  async #change(ask) {
    if (this.#isBusy) return false;
    this.view.busy = this.#isBusy = true;
    const isDone = await this.#inTurn(async () => this.#show(await ask()));
    this.view.busy = this.#isBusy = false;
    if (isDone) this.#letBotsMove();
    return isDone;
  }

  async #letBotsMove() {
    const { frame } = this;
    if (!frame.waits_for_bot || frame.story.length) return;
    if (frame.news.length) await pause(BOT_PAUSE_MS);
    const isDone = await this.#inTurn(async () => {
      if (this.frame !== frame) return false; // as after an undo
      return this.#show(await this.hall.python.ask("bots"));
    });
    if (isDone) this.#letBotsMove();
  }

  /** @param {string} what */
  look(what) {
    return this.#inTurn(async () => (await this.hall.python.ask(what)).result);
  }

  /** Adds a note or a rating to the record. @param {[string, ...unknown[]]} request */
  write(...request) {
    return this.#inTurn(async () => {
      const { result, record } = await this.hall.python.ask(...request);
      this.#keep(record);
      setTimeout(() => toast(String(result)));
      return true;
    });
  }

  /** An option in the prompt. What a slip of the finger would cost dear is asked twice. */
  choose(/** @type {Option} */ option) {
    const { menu, table } = this.frame;
    const ready = table?.villages[table.seat - 1].villagers.filter((v) => v.area === "ready");
    const n = option.verb === "pass" ? (ready?.length ?? 0) : -1;
    if (menu && isTurnStart(menu) && ASKED_TWICE.includes(option.verb) && !option.refusal && n)
      optionSheet(
        this,
        plain(option.label),
        [option],
        n > 0 ? filled(words.stillReady, { n }) : "",
      );
    else this.take(option);
  }

  /** @param {string} ref @param {string} label */
  touch(ref, label) {
    if (!this.#isBusy) touch(this, ref, label);
  }

  /** @param {Option} option */
  take(option) {
    const { menu } = this.frame;
    if (option.refusal) return toast(filled(words.notAllowed, { why: option.refusal }));
    if (menu?.wanted && option.verb === "send") return this.pick(option);
    const isIt = (/** @type {Option} */ each) =>
      option.verb === "use" ? each === option : each.verb === option.verb;
    const action = menu && isTurnStart(menu) && menu.options.find(isIt);
    this.begun = action || this.begun;
    return this.send("take", option.id);
  }

  /** @param {Option} option */
  pick(option) {
    const most = this.frame.menu?.wanted?.most ?? 0;
    if (this.picked.includes(option)) this.picked = this.picked.filter((each) => each !== option);
    else if (most === 1) this.picked = [option];
    else if (this.picked.length < most) this.picked.push(option);
    else toast(words.tooMany);
    this.view.mark();
  }

  takePicked() {
    const { wanted, finish } = this.frame.menu ?? {};
    const n = (wanted?.least ?? 0) - this.picked.length;
    if (n > 0) return toast(filled(words.pickMore, { n }));
    const taken = this.picked.length ? this.picked : [finish];
    return this.send("takeParty", ...taken.map((option) => option?.id));
  }

  async undo() {
    if (this.frame.menu?.can_go_back) await this.send("back");
    else if (await this.send("undo")) toast(words.undone);
  }

  async askHint() {
    if (!this.frame.menu) return toast(words.notYourMove);
    this.hint = /** @type {Hint | undefined} */ (await this.look("hint"));
    this.view.mark();
    announce(this.hint?.steps.join(", ") ?? "");
  }

  hide() {
    closeDialogs();
    this.log = [];
    this.view.curtain(this.frame.handover);
  }

  showEnd() {
    if (this.frame.scores) endSheet(this, this.frame.scores);
  }

  save() {
    toast(filled(words.saved, { name: download(this.sitting.id, this.record) }));
  }
}
