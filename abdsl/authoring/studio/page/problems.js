/** What is wrong with the pack, and how its scenarios go: in a list, and at their lines. */

import { api } from "./api.js";
import { box, button, byId, el, fill, message, oneAtATime } from "./dom.js";
import { explained, fixLabel } from "./editor.js";
import { send } from "./signals.js";

const MOST_LISTED = 50;
const QUIET_MILLISECONDS = 300;

export class Problems {
  element = el("section", { className: "problems", ariaLabel: "Problems" });
  /** @type {import("./api.js").Problem[]} */
  #problems = [];
  /** @type {import("./api.js").Scenario[]} */
  #scenarios = [];
  #timer = 0;

  /** @param {import("./editor.js").Editor} editor */
  constructor(editor) {
    this.editor = editor;
  }

  /** The proofs and the scenarios wait for a pause in the typing, so that the card need not. */
  refresh = () => this.#soon(this.#check);

  /** @param {() => unknown} work */
  #soon(work) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(work, QUIET_MILLISECONDS);
  }

  #check = oneAtATime(async () => {
    const text = this.editor.doc?.text;
    const { title, problems } = await api("problems");
    fill(byId("title"), title);
    document.title = `${title} · abdsl studio`;
    this.#problems = problems;
    this.#scenarios = [];
    this.#draw(text);
    if (this.editor.doc?.text === text) this.#runScenarios();
  });

  #runScenarios = oneAtATime(async () => {
    const [text, problems] = [this.editor.doc?.text, this.#problems];
    const scenarios = await api("scenarios");
    if (problems !== this.#problems) return;
    this.#scenarios = scenarios;
    this.#draw(text);
  });

  /** @param {string | undefined} text is the one that was checked */
  #draw(text) {
    const { doc } = this.editor;
    if (doc && doc.text === text && doc.isSaved) this.editor.mark(this.#problems, this.#scenarios);
    const failed = this.#scenarios.filter((each) => !each.passed);
    const errors = this.#problems.filter((each) => each.severity === "error").length;
    const counts = [
      counted(errors, "error", "errors"),
      counted(this.#problems.length - errors, "warning", "warnings"),
      !this.#problems.length && "No faults",
      counted(failed.length, "scenario fails", "scenarios fail"),
      counted(this.#scenarios.length - failed.length, "scenario passes", "scenarios pass"),
    ];
    const rows = [
      ...this.#problems.map((each) =>
        box(each.severity, link(each), explained(each), this.#fix(each, text)),
      ),
      ...failed.map((each) => box("error", link(each), message(`${each.name}: ${each.message}`))),
    ];
    const className =
      errors || failed.length ? "error" : this.#problems.length ? "warning" : "fine";
    const summary = el("h2", { className }, counts.filter(Boolean).join(" · "));
    fill(this.element, summary, ...rows.slice(0, MOST_LISTED));
  }

  /** @param {import("./api.js").Problem} problem @param {string | undefined} text */
  #fix(problem, text) {
    const { replacement } = problem;
    if (replacement === null || problem.file !== this.editor.doc?.name) return null;
    const mend = () => this.editor.doc?.text === text && this.editor.replace(problem, replacement);
    return button(fixLabel(replacement), mend);
  }
}

/** @param {number} count @param {string} one @param {string} many */
const counted = (count, one, many) => count && `${count} ${count === 1 ? one : many}`;

/** @param {import("./api.js").Place} place */
function link(place) {
  if (!place.file) return el("span", { className: "hint" }, "another pack");
  return button(`${place.file}:${place.line}`, () => send("goTo", place), "link");
}
