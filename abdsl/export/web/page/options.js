/** The options of a menu, as buttons. */

import { el, span, tagged } from "./dom.js";
import { icon, picture } from "./pictures.js";
import { plain, rich } from "./text.js";

/** @import { Card, Option } from "./shapes.js" */

/** @type {Record<string, string>} */
const ICONS = {
  labor: "coin",
  explore: "lantern",
  build: "hammer",
  train: "quill",
  harvest: "good",
  pass: "exhausted",
  advance: "point",
  offer: "coin",
  withdraw: "discard",
  buy: "coin",
  refresh: "renewing",
  use: "action",
  bed: "bed",
  cider: "cider",
  potion: "potion",
  injure: "injured",
  reroll: "reroll",
};

/**
 * An option that is refused can still be pressed, to hear why.
 * @param {Option} option @param {() => unknown} take @param {Card} [card] that it is about
 */
export function optionButton(option, take, card) {
  const { verb, label, detail, refusal, about, odds } = option;
  const item = ["item", "take", "advance"].includes(verb) && about[0]?.split("/").at(-1);
  const portrait = card && picture("faces", card.key);
  const element = el(
    "button",
    {
      type: "button",
      className: "option",
      ariaDisabled: String(!!refusal),
      title: refusal || plain(detail),
      onclick: take,
    },
    portrait && span("portrait", portrait),
    (item && icon(item)) || icon(ICONS[verb] ?? ""),
    span(
      "says",
      span("label", ...rich(label)),
      span("detail", ...(refusal ? [refusal] : rich(detail))),
      odds.length > 0 && span("odds", ...odds.map(meter)),
    ),
  );
  return tagged(element, { verb, number: option.number ?? "" });
}

/** The option's own words give the same figures. @param {import("./shapes.js").Odds} odds */
function meter({ explore, on_the_dice, with_injuries }) {
  const bar = span("bar");
  bar.style.setProperty("--dice", `${on_the_dice}%`);
  bar.style.setProperty("--injuries", `${with_injuries}%`);
  return el("span", { ariaHidden: "true" }, icon("lantern"), el("b", {}, String(explore)), bar);
}
