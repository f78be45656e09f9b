/** The table itself: every village and the market, with cards that are seen to move. */

import { words } from "./box.js";
import { all, button, byId, el, fill, isCalm } from "./dom.js";
import { drawnMarket } from "./market.js";
import { drawnVillage, seatChip, standing } from "./village.js";

/** @import { Snapshot } from "./shapes.js" */

export class Board {
  element = el("main", { id: "board" });
  seats = el("nav", { id: "seats", ariaLabel: words.players });
  #seat = 0;
  /** The villages and the market, by the data that each was drawn from. @type {Map<string, HTMLElement>} */
  #drawn = new Map();

  /** @param {Snapshot | null} table */
  draw(table) {
    const old = this.#drawn;
    this.#drawn = new Map();
    if (!table) {
      fill(this.element);
      fill(this.seats);
      return;
    }
    const kept = (/** @type {unknown} */ data, /** @type {() => HTMLElement} */ make) => {
      const key = JSON.stringify([table.seat, data]);
      const element = old.get(key) ?? make();
      this.#drawn.set(key, element);
      return element;
    };
    const villages = table.villages.map((village) =>
      kept([village, standing(village, table)], () => drawnVillage(village, table)),
    );
    const { rows, decks, set_aside, shared, board_cider, reputation, goals } = table;
    const middle = [rows, decks, set_aside, shared, board_cider, reputation, goals];
    const [own] = villages.splice(table.seat - 1, 1);
    const before = table.seat === this.#seat && !isCalm() && places(this.element);
    [own, kept(middle, () => drawnMarket(table)), ...villages].forEach((part, at) => {
      const there = this.element.children[at];
      if (!there) this.element.append(part);
      else if (there !== part) there.replaceWith(part);
    });
    const goTo = (/** @type {string} */ id) => () =>
      byId(id).scrollIntoView({ behavior: isCalm() ? "auto" : "smooth" });
    const chips = table.villages.map((village) => seatChip(village, table, goTo(village.ref)));
    fill(this.seats, ...chips, button("chip to-market", goTo("market"), words.market));
    if (table.seat !== this.#seat) this.element.scrollTop = 0;
    if (before) glide(before, places(this.element));
    this.#seat = table.seat;
  }
}

/** @typedef {Map<string, {element: HTMLElement, at: DOMRect}>} Places */

/** @param {HTMLElement} board @returns {Places} */
const places = (board) =>
  new Map(
    all(board, "[data-ref]").map((element) => [
      element.dataset.ref ?? "",
      { element, at: element.getBoundingClientRect() },
    ]),
  );

/** A card that was bought has a new `ref`, and comes from where one like it has gone. */
function glide(/** @type {Places} */ before, /** @type {Places} */ after) {
  const gone = [...before].filter(([ref]) => !after.has(ref)).map(([, place]) => place);
  for (const [ref, { element, at }] of after) {
    const { key } = element.dataset;
    const was = before.get(ref) ?? gone.find((each) => key && each.element.dataset.key === key);
    const timing = { duration: 450, easing: "ease-in-out" };
    if (!was) element.animate({ opacity: [0, 1], scale: [0.6, 1] }, timing);
    else if (!key && was.element.ariaLabel !== element.ariaLabel)
      element.animate({ scale: [1, 1.35, 1] }, timing);
    else if (key && (was.at.x !== at.x || was.at.y !== at.y)) {
      const from = `${was.at.x - at.x}px ${was.at.y - at.y}px`;
      element.animate({ translate: [from, "0 0"], zIndex: [3, 3] }, timing);
    }
  }
}
