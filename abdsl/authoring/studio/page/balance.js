/** The view for measuring: run `balance`, read its page, and take a cost that it suggests. */

import { api } from "./api.js";
import { box, button, el, fill, hint } from "./dom.js";
import { Job, pageFrame } from "./jobs.js";

/**
 * @typedef {{key: string, title: string, cost: number | null, verdict: string,
 *   suggested_cost: number | null}} Measured
 */

/** @param {import("./documents.js").Documents} documents @returns {import("./signals.js").View} */
export function balanceView(documents) {
  const job = new Job(documents, "balance");
  const about =
    "Bots play many games with and without each of your cards, to find what it is worth.";
  const [costs, report] = [box("costs"), box("content", hint(about))];

  /** @param {Measured} card */
  const suggestion = ({ key, title, cost, suggested_cost: coins }) => {
    const apply = button("Apply", async () => {
      await documents.edit(() => api("set_coins", { key, coins }));
      fill(apply, "Applied").disabled = true;
    });
    apply.ariaLabel = `Apply the cost of ${title}`;
    return box("row", el("span", {}, el("b", {}, title), ` from ${cost} to ${coins} coins`), apply);
  };
  const measure = async () => {
    const done = await job.run();
    if (!done) return;
    /** @type {Measured[]} */
    const cards = done.data.cards;
    const off = cards.filter((x) => ["strong", "weak"].includes(x.verdict));
    const priced = off.filter((x) => x.suggested_cost !== null && x.suggested_cost !== x.cost);
    fill(costs, ...priced.map(suggestion));
    fill(report, pageFrame("The balance report", job.result));
  };
  const tools = box("tools", button("Measure the balance", measure, "primary"), job.element);
  return { element: box("page framed", tools, costs, report) };
}
