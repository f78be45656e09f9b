/** The printed faces, the icons, and the few signs that only a screen needs. */

import { part } from "./box.js";
import { el } from "./dom.js";

/** @typedef {"faces" | "backs" | "icons" | "stories"} Sort */

/** @type {Record<Sort, Record<string, string>>} */
let sources = { faces: {}, backs: {}, icons: {}, stories: {} };
/** @type {Map<string, string>} */
const addresses = new Map();
/** @type {string[]} */
let outdated = [];

export const picturesReady = part("pictures").then((text) => {
  sources = JSON.parse(text);
});

/** A game of another version of the packs must not show today's cards. @param {string[]} keys */
export function withoutFaces(keys) {
  outdated = keys;
}

/** @param {Sort} sort @param {string} key */
export function picture(sort, key, alt = "") {
  if (!Object.hasOwn(sources[sort], key) || (sort === "faces" && outdated.includes(key)))
    return null;
  const src = shortAddress(`${sort} ${key}`, sources[sort][key]);
  return el("img", { src, alt, className: sort, draggable: false, decoding: "sync" });
}

/** @param {string} key */
export const icon = (key, alt = "") => picture("icons", key, alt);

/** An SVG keeps its `data:` address, which gives it no origin. @param {string} name @param {string} uri */
function shortAddress(name, uri) {
  if (!uri.startsWith("data:image/webp")) return uri;
  let address = addresses.get(name);
  if (!address) {
    const bytes = Uint8Array.from(atob(uri.split(",")[1]), (each) => each.charCodeAt(0));
    address = URL.createObjectURL(new Blob([bytes], { type: "image/webp" }));
    addresses.set(name, address);
  }
  return address;
}

const SIGNS = {
  undo: "M9 5 4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
  hint: "M9 18h6M10 21h4M9 15c0-2-3-3-3-6a6 6 0 0 1 12 0c0 3-3 4-3 6Z",
  rules: "M12 6C10 4 6 4 3 5v14c3-1 7-1 9 1 2-2 6-2 9-1V5c-3-1-7-1-9 1v14",
  scores: "M7 4h10v5a5 5 0 0 1-10 0ZM7 6H4c0 4 1 5 3 5M17 6h3c0 4-1 5-3 5M12 14v6M8 20h8",
  log: "M9 6h11M9 12h11M9 18h11M4 6h.5M4 12h.5M4 18h.5",
  note: "M4 20l1-5L16 4l4 4L9 19ZM14 6l4 4",
  save: "M12 4v11M7 11l5 5 5-5M5 20h14",
  menu: "M4 6h16M4 12h16M4 18h16",
  close: "M6 6l12 12M18 6 6 18",
  back: "M14 5l-7 7 7 7",
};

/** @typedef {keyof typeof SIGNS} Sign */

/** @param {Sign} name */
export function sign(name) {
  const [svg, path] = ["svg", "path"].map((tag) =>
    document.createElementNS("http://www.w3.org/2000/svg", tag),
  );
  path.setAttribute("d", SIGNS[name]);
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("class", `sign ${name}`);
  svg.setAttribute("aria-hidden", "true");
  svg.append(path);
  return svg;
}
