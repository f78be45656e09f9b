/** The view for playing: the same browser table that a playtester gets. */

import { api } from "./api.js";
import { ask, box, button, el, fill, hint } from "./dom.js";
import { Job } from "./jobs.js";
import { on, send } from "./signals.js";

export class PlayView {
  /** The record of the game in the frame, which sends it after every move. */
  #record = "";
  #isCurrent = false;
  #table = box("content");
  #note = hint();

  /** @param {import("./documents.js").Documents} documents */
  constructor(documents) {
    this.job = new Job(documents, "web");
    const save = async (/** @type {string} */ name) =>
      send(
        "goTo",
        await documents.edit(() => api("save_scenario", { name, record: this.#record })),
      );
    const scenario = button("Save these moves as a scenario", () =>
      ask("Save as a scenario", "What does it show?", "", save),
    );
    scenario.disabled = true;
    const tools = box(
      "tools",
      button("New game", () => this.start("")),
      scenario,
      this.job.element,
      this.#note,
    );
    this.element = box("page framed", tools, this.#table);
    addEventListener("message", ({ source, data }) => {
      if (source !== this.#table.querySelector("iframe")?.contentWindow || !data?.record) return;
      this.#record = data.record;
      scenario.disabled = false;
    });
    on("changed", () => {
      this.#isCurrent = false;
      if (this.#table.firstChild)
        fill(this.#note, "The pack has changed. A new game will have it.");
    });
  }

  refresh() {
    if (!this.#table.firstChild && !this.job.element.firstChild) this.start("");
  }

  /** @param {string} card is the key of one to have at hand, if any */
  async start(card) {
    fill(this.#table, hint("Laying the table…"));
    fill(this.#note);
    if (!this.#isCurrent) {
      if (!(await this.job.run())) return fill(this.#table);
      this.#isCurrent = true;
    }
    const src = this.job.result + (card ? `#with=${encodeURIComponent(card)}` : "#new");
    return fill(this.#table, el("iframe", { title: "The table", src }));
  }
}
