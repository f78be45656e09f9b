/** Beginning from a recipe of the cookbook. */

import { api } from "./api.js";
import { box, button, dialog, el, fill, hint, message } from "./dom.js";
import { send } from "./signals.js";

/** @typedef {import("./api.js").Recipe} Recipe */

const STEM = 5;

/** The recipes that have the most of the words, rare words and titles counting most. @param {Recipe[]} all @param {string} wish */
function found(all, wish) {
  const stems = (wish.toLowerCase().match(/\p{L}{3,}/gu) ?? []).map((word) =>
    word.replace(/s$/, "").slice(0, STEM),
  );
  if (!stems.length) return all;
  const scores = all.map(() => 0);
  for (const stem of stems) {
    const hits = all.map((each) => {
      const places = [each.title, each.title, each.title, each.topic, each.about, each.source];
      return places.filter((text) => text.toLowerCase().includes(stem)).length;
    });
    const rarity = Math.log(1 + all.length / (hits.filter(Boolean).length || 1));
    for (const [at, hit] of hits.entries()) scores[at] += hit * rarity;
  }
  const order = [...all.keys()].filter((at) => scores[at]).sort((a, b) => scores[b] - scores[a]);
  return order.map((at) => all[at]);
}

/** @param {import("./documents.js").Documents} documents */
export async function chooseRecipe(documents) {
  const all = await api("recipes");
  const search = el("input", { type: "search", placeholder: "an event each round" });
  const [list, chosen] = [box("recipe-list"), box("side")];
  /** @param {Recipe} recipe */
  const use = async ({ title, source }) => {
    const place = await documents.edit(() => api("create", { name: title, source }));
    shown.close();
    send("goTo", place);
  };
  /** @param {Recipe} recipe */
  const describe = (recipe) =>
    fill(
      chosen,
      el("h3", {}, recipe.title),
      recipe.about && hint(message(recipe.about)),
      el("pre", { tabIndex: 0 }, recipe.source),
      button("Add it to my pack", () => use(recipe), "primary"),
    );
  search.oninput = () => {
    const recipes = found(all, search.value);
    fill(list, ...recipes.map((each) => button(each.title, () => describe(each), "entry")));
    if (recipes.length) describe(recipes[0]);
    else fill(chosen, hint("No recipe has those words. Try fewer, or others."));
  };
  const wish = el("label", {}, "What do you want a card to do?", search);
  const shown = dialog("Begin from a recipe", wish, box("sides recipes", list, chosen));
  shown.classList.add("wide");
  search.dispatchEvent(new Event("input"));
}
