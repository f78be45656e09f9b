/** The view of the whole set: a gallery, and a table of numbers to sort and edit. */

import { api, Refused } from "./api.js";
import { giveArt } from "./art.js";
import {
  box,
  button,
  el,
  fileButton,
  fill,
  hint,
  message,
  onDrop,
  oneAtATime,
  toast,
} from "./dom.js";
import { importSheet, SHEETS } from "./sheets.js";
import { send } from "./signals.js";

/** @typedef {import("./api.js").CardRow} CardRow */

const NUMBERS = ["cost", "copies", "beds", "income", "points"];
const ORDER = new Intl.Collator(undefined, { numeric: true });

export class CardsView {
  /** @type {CardRow[]} */
  #rows = [];
  #asTable = false;
  #sort = { column: "kind", direction: 1 };
  /** The latest face of each card, shown until a newer one comes. @type {Map<string, string>} */
  #faces = new Map();
  /** The tiles in sight whose faces are still to be drawn. @type {Set<Element>} */
  #wanted = new Set();
  #sight = new IntersectionObserver((entries) => {
    for (const { target, isIntersecting } of entries) {
      if (isIntersecting) this.#wanted.add(target);
      else this.#wanted.delete(target);
    }
    this.#drawFaces();
  });
  #filter = el("input", { type: "search", placeholder: "Find a card", ariaLabel: "Find a card" });
  #content = box("content");

  /** @param {import("./documents.js").Documents} documents */
  constructor(documents) {
    this.documents = documents;
    const bring = (/** @type {File[]} */ [file]) => importSheet(documents, file);
    const toggle = button("Show as a table", () => {
      this.#asTable = !this.#asTable;
      fill(toggle, this.#asTable ? "Show as cards" : "Show as a table");
      this.#draw();
    });
    this.#filter.oninput = () => this.#draw();
    const about = hint("Drop a picture on a card to give it art.");
    const tools = box(
      "tools",
      this.#filter,
      toggle,
      fileButton("Import a spreadsheet", SHEETS, bring),
      about,
    );
    this.element = onDrop(box("page cards", tools, this.#content), bring);
  }

  refresh = oneAtATime(async () => {
    this.#rows = await api("cards");
    // A table that is being typed in is not drawn again under the cursor.
    if (!this.#content.querySelector("input:focus")) this.#draw();
  });

  #draw() {
    const { column, direction } = this.#sort;
    /** @param {CardRow} row */
    const value = (row) => ({ title: row.title, kind: row.kind, ...row.numbers })[column] ?? "";
    const words = this.#filter.value.toLowerCase();
    const rows = this.#rows
      .filter((row) => `${row.title} ${row.kind}`.toLowerCase().includes(words))
      .sort((a, b) => direction * ORDER.compare(value(a), value(b)));
    this.#sight.disconnect();
    this.#wanted.clear();
    if (!rows.length) fill(this.#content, hint("There is no card here yet."));
    else if (this.#asTable) fill(this.#content, this.#table(rows.filter((row) => row.numbers)));
    else fill(this.#content, box("gallery", ...rows.map((row) => this.#tile(row))));
  }

  /** @param {CardRow} row */
  #tile(row) {
    const tile = button(row.title, () => send("goTo", row), "tile");
    Object.assign(tile.dataset, { key: row.key, title: row.title });
    this.#paint(tile);
    this.#sight.observe(tile);
    return onDrop(tile, ([file]) => giveArt(this.documents, row.key, file));
  }

  /** @param {HTMLElement} tile */
  #paint(tile) {
    const src = this.#faces.get(tile.dataset.key ?? "");
    if (src) fill(tile, el("img", { className: "face", src, alt: tile.dataset.title }));
  }

  /** One at a time, so that saving never waits behind a page of cards. */
  #drawFaces = oneAtATime(async () => {
    for (const each of this.#wanted) {
      const tile = /** @type {HTMLElement} */ (each);
      this.#wanted.delete(tile);
      this.#sight.unobserve(tile);
      try {
        const { key, image } = await api("face", { key: tile.dataset.key });
        this.#faces.set(key, image);
        this.#paint(tile);
      } catch (error) {
        if (!(error instanceof Refused)) throw error;
        const why = message(error.problems[0]?.message ?? error.message);
        fill(tile, tile.dataset.title, el("small", { className: "trouble" }, why));
      }
    }
  });

  /** @param {CardRow[]} rows */
  #table(rows) {
    const headings = ["title", "kind", ...NUMBERS].map((column) => {
      const direction = this.#sort.column === column ? this.#sort.direction : 0;
      const sort = () => {
        this.#sort = { column, direction: direction === 1 ? -1 : 1 };
        this.#draw();
        /** @type {HTMLElement} */ (this.#content.querySelector("[aria-sort] button")).focus();
      };
      const ariaSort = direction ? (direction === 1 ? "ascending" : "descending") : null;
      return el("th", { ariaSort }, button(column, sort, "link"));
    });
    const lines = rows.map((row) =>
      el(
        "tr",
        {},
        el(
          "td",
          {},
          button(row.title, () => send("goTo", row), "link"),
        ),
        el("td", {}, row.kind),
        ...NUMBERS.map((topic) => el("td", {}, this.#cell(row, topic))),
      ),
    );
    return el("table", {}, el("thead", {}, el("tr", {}, ...headings)), el("tbody", {}, ...lines));
  }

  /** @param {CardRow} row @param {string} topic */
  #cell({ key, title, kind, numbers }, topic) {
    const defaultValue = numbers?.[topic] ?? "";
    if (topic === "cost" && !defaultValue && /villager|special|starting|rule/.test(kind)) return "";
    const input = el("input", { defaultValue, ariaLabel: `${topic} of ${title}` });
    input.onchange = async () => {
      try {
        await this.documents.edit(() => api("set_number", { key, topic, typed: input.value }));
        input.ariaInvalid = "false";
      } catch (error) {
        input.ariaInvalid = "true";
        toast(message(/** @type {Error} */ (error).message));
      }
    };
    return input;
  }
}
