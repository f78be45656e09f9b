/** The view of the stories: where they begin, their map, and a paragraph to read. */

import { api, Refused } from "./api.js";
import { box, button, el, fill, hint, oneAtATime } from "./dom.js";
import { refusal } from "./jobs.js";
import { Reader } from "./reader.js";
import { send } from "./signals.js";
import { columnsFrom, storyMap } from "./story_map.js";

/** @typedef {import("./api.js").StoryPlace} StoryPlace */

export class StoriesView {
  /** @type {Map<string, StoryPlace>} */
  #places = new Map();
  #root = "";
  #current = "";
  #reader = new Reader();
  #roots = el("nav", { className: "files", ariaLabel: "Where stories begin" });
  #party = hint();
  #map = box("map-area");
  #side = el("aside", { className: "preview", ariaLabel: "The paragraph" });
  element = box("stories", this.#roots, box("source", this.#party, this.#map), this.#side);

  refresh = oneAtATime(async () => {
    try {
      const { party, places } = await api("stories");
      this.#places = new Map(places.map((place) => [place.key, place]));
      fill(this.#party, `Odds are for ${party.join(", ")}, on the dice alone.`);
      await this.#draw();
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      fill(this.#map, refusal(error));
    }
  });

  /** Caves and cards, and then any paragraph that none of them leads to. */
  #beginnings() {
    const [roots, reached] = [/** @type {StoryPlace[]} */ ([]), new Set()];
    for (const place of this.#places.values()) {
      if (reached.has(place.key)) continue;
      roots.push(place);
      for (const each of columnsFrom(place, this.#places).flat()) reached.add(each.key);
    }
    return roots;
  }

  async #draw() {
    const roots = this.#beginnings();
    const root = roots.find((each) => each.key === this.#root) ?? roots[0];
    const hadFocus = [this.#roots, this.#map].find((x) => x.contains(document.activeElement));
    fill(this.#roots, ...roots.map((each) => this.#entry(each, each === root)));
    if (!root) {
      fill(this.#side);
      return fill(this.#map, hint("There is no story yet. The recipes have some to begin from."));
    }
    const columns = columnsFrom(root, this.#places);
    const paragraphs = columns.flat().filter((each) => each.number);
    const current = paragraphs.find((each) => each.key === this.#current) ?? paragraphs[0];
    fill(
      this.#map,
      storyMap(columns, current?.key, (place) => this.#choose(place)),
    );
    /** @type {HTMLElement | null | undefined} */ (
      hadFocus?.querySelector("[aria-current=true]")
    )?.focus();
    if (!current) return fill(this.#side);
    const edit = current.file && button("Edit", () => send("goTo", current));
    fill(this.#side, box("file-tools", el("h2", {}, current.title), edit), this.#reader.element);
    return this.#reader.read(current.key);
  }

  /** @param {StoryPlace} place @param {boolean} isCurrent */
  #entry(place, isCurrent) {
    const open = () => {
      this.#root = place.key;
      return this.#draw();
    };
    return Object.assign(button(place.title, open, "entry"), { ariaCurrent: String(isCurrent) });
  }

  /** @param {StoryPlace} place */
  #choose(place) {
    if (!place.number) return send("goTo", place);
    this.#current = place.key;
    return this.#draw();
  }
}
