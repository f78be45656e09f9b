/** A story, set like the book. What follows a roll is held back until the dice have landed. */

import { words } from "./box.js";
import { cube, ROLLING_MS, tray } from "./dice.js";
import { button, div, el, fill, isCalm, pause, span } from "./dom.js";
import { drawnChange } from "./log.js";
import { picture } from "./pictures.js";
import { rich } from "./text.js";

/** @import { LogEntry } from "./shapes.js" */

export class Book {
  #told = el("div", { className: "told" });
  /** Where the prompt stands while the book is open. */
  foot = div("foot");
  #leaf = div("leaf", this.#told, this.foot);
  /** @type {string[]} */
  #entries = [];

  /** @param {() => void} putAside */
  constructor(putAside) {
    const aside = button("aside", putAside, words.seeTable);
    this.element = el("section", { id: "book", hidden: true }, this.#leaf, aside);
  }

  /** Adds what is new in a story. @param {LogEntry[]} story */
  async tell(story) {
    const entries = story.map((entry) => JSON.stringify(entry));
    let same = 0;
    while (same < entries.length && entries[same] === this.#entries[same]) same += 1;
    const before = this.#entries.length;
    fill(this.#told, ...[...this.#told.children].slice(0, same));
    this.#entries = entries;
    this.foot.hidden = true;
    let first = null;
    for (let at = same; at < story.length; at += 1) {
      const element = passage(story[at], story[at - 1]);
      this.#told.append(element);
      first ??= element;
      if (at < before || !element.querySelector(".die")) continue;
      this.#show(first);
      await pause(ROLLING_MS);
    }
    this.foot.hidden = false;
    return () => first && this.#show(first);
  }

  /** As much of the end as fits, without losing the first new line. @param {HTMLElement} first */
  #show(first) {
    this.#leaf.scrollTo({ top: first.offsetTop - 40, behavior: isCalm() ? "auto" : "smooth" });
  }
}

/** @param {LogEntry} entry @param {LogEntry} [last] */
function passage(entry, last) {
  const { kind, key, headline, changes, dice } = entry;
  if (kind === "cave") {
    const view = span("view", picture("faces", key));
    return div("cave", view, el("h2", {}, ...rich(headline)), cube(dice[0].face));
  }
  const opens = kind === "story" && last?.key !== key;
  const rolls = changes.filter((change) => change.kind === "roll");
  const isLabel = changes.length > 0 && ["notice", "ability"].includes(kind);
  return div(
    kind,
    opens && picture("stories", key),
    dice.length ? tray(dice) : !isLabel && el("p", {}, ...rich(headline)),
    ...rolls.map((roll) => cube(roll.amount)),
    changes.length > 0 &&
      div("changes", isLabel && span("", ...rich(headline)), ...changes.map(drawnChange)),
  );
}
