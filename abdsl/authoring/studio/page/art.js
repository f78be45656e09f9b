/** Giving a card a picture. */

import { api } from "./api.js";
import { base64 } from "./dom.js";

export const PICTURES = ".png,.jpg,.jpeg,.webp,.svg";

/** @param {import("./documents.js").Documents} documents @param {string} key @param {File} file */
export async function giveArt(documents, key, file) {
  const content = await base64(file);
  await documents.edit(() => api("give_art", { key, name: file.name, content }));
}
