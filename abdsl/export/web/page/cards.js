/** Cards and piles. Each carries its `ref`, by which a touch finds what can be done with it. */

import { words } from "./box.js";
import { div, el, fill, span, tagged } from "./dom.js";
import { icon, picture } from "./pictures.js";
import { plain, rich } from "./text.js";

/** @import { Card, Pile, Snapshot } from "./shapes.js" */

/** The printed face, or the card's words if it has none. @param {Card} card */
export const face = (card) =>
  picture("faces", card.key) ??
  span("faces written", el("b", {}, card.title), span("", ...rich(card.text)));

/** @param {Card} card */
export function spoken(card) {
  const area = card.area && words[/** @type {"ready"} */ (card.area)];
  const held = card.holds.map((pile) => pile.label);
  const about = [card.title, card.price, area, card.secret && words.secret, ...held];
  return [...about, ...card.changes.map(plain)].filter(Boolean).join(", ");
}

/** @param {Card} card */
export function drawnCard(card) {
  const marks = [card.secret && icon("secret"), card.changes.length > 0 && icon("special")];
  const element = el(
    "button",
    { type: "button", className: "card", ariaLabel: spoken(card) },
    face(card),
    span("marks", ...marks),
    span("holds", ...card.holds.map(counted)),
    card.coins !== undefined && span("price", String(card.coins)),
  );
  return tagged(element, { ref: card.ref, key: card.key });
}

/** @param {Card[]} cards @param {(Node | null)[]} others */
export const cardRow = (cards, ...others) => div("cards", ...cards.map(drawnCard), ...others);

/** @param {string} key of a deck or a built-in pile @param {string} label */
export const cardBack = (key, label) =>
  el(
    "span",
    { className: "card down", role: "img", ariaLabel: label, title: label },
    picture("backs", key) ?? span("faces blank", icon("secret")),
  );

/** @param {Pile} pile */
export const counted = ({ key, count, label }) =>
  span("count", icon(key) ?? label, el("b", {}, String(count)));

/** @param {Pile} pile */
export function drawnPile(pile) {
  const properties = { className: "pile", ariaLabel: pile.label, title: pile.label };
  return tagged(el("button", properties, counted(pile)), { ref: pile.ref });
}

/** @param {string} key of an icon @param {number} count @param {string} name */
export const figure = (key, count, name) =>
  el(
    "span",
    { className: "figure", role: "img", ariaLabel: `${name}: ${count}`, title: name },
    icon(key),
    el("b", {}, String(count).replace("-", "−")),
    el("small", {}, name),
  );

/** Every card that the seat can see, by its `ref`. @param {Snapshot} table @param {Card[]} others */
export function cardsOn(table, others) {
  const cards = [
    ...table.villages.flatMap((v) => [v.villagers, v.houses, v.outposts, v.rules, v.hand]),
    ...table.villages.flatMap((v) => [v.reserved, v.set_aside]),
    ...table.rows.map((row) => row.cards),
    ...table.decks.map((deck) => [deck.top, deck.showing]),
    table.set_aside,
    others,
  ];
  return new Map(cards.flat().flatMap((card) => (card ? [[card.ref, card]] : [])));
}

/** Shows a card large while a mouse rests on it. @param {HTMLElement} area */
export function magnifier(area) {
  const lens = el("div", { className: "lens", hidden: true, ariaHidden: "true" });
  /** @type {Element | null} */
  let under = null;
  area.addEventListener("pointermove", ({ target, pointerType }) => {
    const card = /** @type {HTMLElement} */ (target).closest("button.card");
    if (card === under) return;
    under = card;
    const image = pointerType === "mouse" && card?.querySelector(".faces");
    lens.hidden = !image;
    if (!card || !image) return;
    fill(lens, image.cloneNode(true));
    const at = card.getBoundingClientRect();
    const { left, right } = (card.closest("#dock") ?? card).getBoundingClientRect();
    const { offsetWidth: width, offsetHeight: height } = lens;
    const fitsRight = right + width + 24 < innerWidth;
    lens.style.left = `${fitsRight ? right + 12 : Math.max(8, left - width - 12)}px`;
    lens.style.top = `${Math.max(8, Math.min(at.top - height / 4, innerHeight - height - 8))}px`;
  });
  for (const type of ["pointerdown", "pointerleave", "wheel"])
    area.addEventListener(type, () => (lens.hidden = true), { passive: true });
  return lens;
}
