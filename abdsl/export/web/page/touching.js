/** What touching a thing on the table does. The menu says; this only looks it up. */

import { words } from "./box.js";
import { toast } from "./dialogs.js";
import { isTurnStart } from "./prompt.js";
import { cardSheet, optionSheet } from "./sheets.js";

/** @import { Game } from "./game.js" */
/** @import { Card, Option, Text } from "./shapes.js" */

/** Other options are about a card that should be read first. */
const AT_A_TOUCH = ["send", "take", "item", "bed", "cider", "potion"];

/** @param {Game} game @param {string} ref @param {string} label */
export function touch(game, ref, label) {
  const { menu } = game.frame;
  const card = game.cards.get(ref);
  const refs = [ref, ref.replace(/\/top$/, ""), ...(card?.holds.map((pile) => pile.ref) ?? [])];
  const options = menu ? [...menu.options, ...menu.shortcuts] : [];
  const about = options.filter((option) => option.about.some((each) => refs.includes(each)));
  const [only] = about;
  if (menu && !isTurnStart(menu) && about.length === 1 && AT_A_TOUCH.includes(only.verb))
    return game.take(only);
  if (card)
    return cardSheet(
      game,
      card,
      about.map((option) => besideItsCard(option, card, game)),
    );
  return about.length ? optionSheet(game, label, about) : toast(label);
}

/** Beside its card, an option need only say what is done. */
function besideItsCard(
  /** @type {Option} */ option,
  /** @type {Card} */ card,
  /** @type {Game} */ game,
) {
  const { menu } = game.frame;
  const action = menu?.options.find((each) => each.verb === option.verb);
  const text = (/** @type {string} */ said) => /** @type {Text} */ ([{ type: "text", text: said }]);
  if (option.refusal) return { ...option, label: text(card.price ?? card.title) };
  if (option.verb === "card")
    return {
      ...option,
      verb: menu?.begun ?? "",
      label: game.begun?.label ?? text(words.goOn),
      detail: text(card.price ?? ""),
    };
  if (["own", "copy"].includes(option.verb))
    return { ...option, label: text(words.pickThis), detail: [] };
  if (option.verb === "use" || !menu || !isTurnStart(menu)) return option;
  return { ...option, detail: card.price ? text(card.price) : (action?.detail ?? []) };
}
