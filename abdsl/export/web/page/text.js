/** Drawing the session's words. */

import { div, el, span } from "./dom.js";
import { icon } from "./pictures.js";

/** @import { Page, PageLine, Part, Text } from "./shapes.js" */

/** @param {Text} text */
export const plain = (text) => text.map((part) => part.text).join("");

/** @param {Text} text */
export const rich = (text) => text.map(drawnPart);

/** @param {Part} part */
function drawnPart({ type, text, key, tone }) {
  if (type === "break") return el("br");
  const image = type === "icon" && icon(key ?? "");
  const className = `${type === "icon" ? "" : type} ${tone ?? ""}`.trim();
  return image ? span(`named ${className}`, image, text) : span(className, text);
}

/** @param {Page} page */
export const drawnPage = (page) =>
  page.map(({ title, lines }) =>
    el("section", { className: "page" }, title && el("h3", {}, title), ...lines.map(drawnLine)),
  );

/** @param {PageLine} line */
function drawnLine({ label, text, bullet, depth }) {
  const words = el("p", { className: bullet ? "bullet" : "" }, ...rich(text));
  words.style.setProperty("--depth", String(depth));
  return label.length ? div("topic", el("h4", {}, ...rich(label)), words) : words;
}
