/** One player's side of the table. */

import { filled, words } from "./box.js";
import { cardBack, cardRow, drawnPile, figure } from "./cards.js";
import { button, div, el, group, span, tagged } from "./dom.js";
import { icon } from "./pictures.js";
import { rich } from "./text.js";

/** @import { Slot, Snapshot, Village } from "./shapes.js" */

/** @param {Village} village @param {Snapshot} table */
export function drawnVillage(village, table) {
  const whose = village.seat === table.seat ? "own" : "rival";
  const element = el(
    "section",
    { className: `village ${whose}`, id: village.ref, ariaLabel: village.name },
    heading(village, table),
    div("people", areas(village), track(village.track)),
    land(village),
    belongings(village, whose === "own"),
  );
  return tagged(element, { seat: village.seat });
}

/** @param {Village} village @param {Snapshot} table */
export const standing = (village, table) =>
  (village.lost && words.lost) ||
  (table.waiting_for !== null && village.passed && words.passed) ||
  (village.seat === table.first_player && words.firstPlayer) ||
  "";

/** @param {Village} village @param {Snapshot} table */
function heading(village, table) {
  const { sale } = village;
  return el(
    "header",
    {},
    el("h2", {}, village.name, el("small", {}, standing(village, table))),
    div(
      "supply",
      ...village.supply.filter((pile) => pile.key !== "reputation").map(drawnPile),
      sale &&
        tagged(el("button", { className: "pile sale" }, icon(sale.key), sale.label), {
          ref: sale.ref,
        }),
    ),
    div(
      "figures",
      figure("income", village.income, words.income),
      figure("bed", village.beds, words.beds),
      figure("reputation", village.reputation, words.reputation),
      figure("point", village.score, words.score),
    ),
  );
}

/** @param {Village} village */
function areas({ villagers }) {
  const drawn = /** @type {const} */ (["ready", "sent", "exhausted", "injured"]).map((area) => {
    const there = villagers.filter((card) => card.area === area);
    if (area === "sent" && !there.length) return null;
    const element = group(
      `area ${area}${there.length ? "" : " empty"}`,
      words[area],
      cardRow(there),
    );
    element.firstElementChild?.prepend(icon(area === "sent" ? "lantern" : area) ?? "");
    element.style.flexGrow = String(there.length + 1);
    return element;
  });
  return div("areas", ...drawn);
}

/** @param {Slot[]} slots */
function track(slots) {
  const drawn = slots.map(({ points, income, goods }, at) => {
    const title = filled(words.slot, { n: at + 1, points, income });
    return el(
      "li",
      { className: goods ? "filled" : "", title, ariaLabel: title },
      span("worth", icon("point"), String(points)),
      span("well", goods && drawnPile(goods)),
      span("worth", icon("income"), String(income)),
    );
  });
  return group("track", words.track, el("ol", {}, ...drawn));
}

/** @param {Village} village */
function land({ houses, outposts, empty_caves }) {
  const caves = Array.from({ length: empty_caves }, () => cardBack("cave", words.emptyCave));
  const isBare = !outposts.length && !caves.length;
  return div(
    "land",
    group("above", words.above, cardRow(houses)),
    group("below", words.below, isBare ? el("p", {}, words.noCaves) : cardRow(outposts, ...caves)),
  );
}

/** @param {Village} village @param {boolean} isOwn */
function belongings(village, isOwn) {
  const { hand, hidden_cards, reserved, set_aside, lasting, memories } = village;
  // Everyone has the same rule cards, so a rival's are shown only where they differ.
  const rules = village.rules.filter((card) => isOwn || card.holds.length + card.changes.length);
  const unseen = Array.from({ length: hidden_cards }, () => cardBack("", words.secretCard));
  const listed = (/** @type {(Node | string)[][]} */ lines) =>
    el("ul", {}, ...lines.map((line) => el("li", {}, ...line)));
  return div(
    "belongings",
    hand.length + hidden_cards > 0 && group("", words.cards, cardRow(hand, ...unseen)),
    rules.length > 0 && group("rule-cards", words.rules, cardRow(rules)),
    reserved.length > 0 && group("", words.reserved, cardRow(reserved)),
    set_aside.length > 0 && group("", words.setAside, cardRow(set_aside)),
    lasting.length > 0 && group("words", words.inEffect, listed(lasting.map(rich))),
    memories.length > 0 && group("words", words.memories, listed(memories.map((each) => [each]))),
  );
}

/** A village in brief, which leads to it. @param {Village} village @param {Snapshot} table @param {() => void} go */
export function seatChip(village, table, go) {
  const ready = village.villagers.filter((card) => card.area === "ready").length;
  const [coins] = village.supply;
  const chip = button(
    `chip${village.passed || village.lost ? " resting" : ""}`,
    go,
    span("name", village.name),
    span(
      "brief",
      figure("point", village.score, words.score),
      figure("coin", coins.count, words.coins),
      figure("ready", ready, words.ready),
    ),
  );
  chip.ariaCurrent = String(village.seat === table.waiting_for);
  return tagged(chip, { seat: village.seat });
}
