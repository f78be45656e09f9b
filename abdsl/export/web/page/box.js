/** What the file holds. It may still be arriving, so each part is waited for. */

/**
 * @typedef {object} Box
 * @property {string} id the same for every version of these packs
 * @property {import("./shapes.js").Words} words
 * @property {string[]} colours
 * @property {number[]} players
 * @property {string[]} seats
 * @property {string[]} bots
 * @property {boolean} isCampaign
 * @property {import("./shapes.js").Page} introduction
 * @property {string[]} notices
 * @property {Record<string, number>} sizes of the other parts
 */

export class CutShort extends Error {}

/** The text of a part, once all of it is there. @param {string} id */
export async function part(id) {
  for (;;) {
    const element = document.getElementById(id);
    if (element?.nextElementSibling) return element.textContent ?? "";
    if (document.readyState !== "loading") throw new CutShort(id);
    await new Promise((resolve) => setTimeout(resolve, 25));
  }
}

/** @type {Box} */
export const box = JSON.parse(await part("box"));
export const words = box.words;

/** How much of the file is there, from 0 to 1. */
export function arrived() {
  let [there, all] = [0, 0];
  for (const [id, size] of Object.entries(box.sizes)) {
    const pieces = [...(document.getElementById(id)?.childNodes ?? [])];
    there += pieces.reduce((sum, piece) => sum + /** @type {Text} */ (piece).length, 0);
    all += size;
  }
  return Math.min(there / all, 1);
}

/** @param {string} message @param {Record<string, string | number>} values */
export const filled = (message, values) =>
  message.replace(/\{(\w+)\}/g, (whole, name) => String(values[name] ?? whole));
