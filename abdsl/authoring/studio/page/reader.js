/** Reading a paragraph as a player would. The answers so far are played again after each edit. */

import { api, Refused } from "./api.js";
import { box, button, el, fill, hint, message, oneAtATime } from "./dom.js";

/** @param {import("./api.js").Words} words */
function drawn(words) {
  return words.map(({ type, text }) =>
    type === "break" ? el("br") : el("span", { className: type }, text),
  );
}

export class Reader {
  #paragraph = "";
  #seed = 1;
  /** @type {string[]} */
  #answers = [];
  #used = 0;
  #story = box("story");
  #trouble = el("p", { className: "trouble" });
  element = box(
    "reader",
    this.#story,
    this.#trouble,
    box(
      "tools",
      button("Back", () => this.#go(this.#answers.slice(0, Math.max(this.#used - 1, 0)))),
      button("Start again", () => this.#go([])),
      button("Other dice", () => this.#go(this.#answers, this.#seed + 1)),
    ),
  );

  /** @param {string} paragraph */
  read(paragraph) {
    if (paragraph !== this.#paragraph) this.#answers = [];
    this.#paragraph = paragraph;
    return this.#draw();
  }

  /** @param {string[]} answers */
  #go(answers, seed = this.#seed) {
    [this.#answers, this.#seed] = [answers, seed];
    return this.#draw();
  }

  #draw = oneAtATime(async () => {
    try {
      const request = { paragraph: this.#paragraph, seed: this.#seed, answers: this.#answers };
      this.#show(await api("reading", request));
      fill(this.#trouble);
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      fill(this.#trouble, message(error.problems[0]?.message ?? error.message));
    }
  });

  /** @param {import("./api.js").Reading} reading */
  #show({ log, used, question, options }) {
    this.#used = used;
    const hadFocus = this.#story.contains(document.activeElement);
    const choices = options.map(({ answer, label, detail }) => {
      const choose = () => this.#go([...this.#answers.slice(0, used), answer]);
      return fill(button("", choose, "choice"), ...drawn(label), el("small", {}, ...drawn(detail)));
    });
    fill(
      this.#story,
      ...log.map(({ kind, line }) =>
        el("p", { className: `told-${kind}`, dir: "auto" }, ...drawn(line)),
      ),
      choices.length ? hint(...drawn(question)) : hint("The end."),
      ...choices,
    );
    if (hadFocus) this.element.querySelector("button")?.focus();
  }
}
