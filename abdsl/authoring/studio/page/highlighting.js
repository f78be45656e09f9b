/** Colouring source. The words come from the server's grammar, so none is listed here. */

import { HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { tags } from "@lezer/highlight";

const STYLE = HighlightStyle.define([
  { tag: tags.heading, color: "#a8432c", fontWeight: "bold" },
  { tag: tags.keyword, color: "#24595c" },
  { tag: tags.atom, color: "#7a3f78" },
  { tag: tags.number, color: "#8a5a00" },
  { tag: tags.string, color: "#3f6b2c" },
  { tag: tags.quote, color: "#5b4636", fontStyle: "italic" },
  { tag: tags.comment, color: "#7d7060" },
]);

/** @param {import("./api.js").Answers["words"]} words */
export function highlighting(words) {
  const [keywords, things] = [new Set(words.keywords), new Set(words.things)];
  const language = StreamLanguage.define({
    name: "abdsl",
    languageData: { commentTokens: { line: "#" } },
    token(stream) {
      if (stream.eatSpace()) return null;
      const startsBlock = /(^|:)\s*$/.test(stream.string.slice(0, stream.pos));
      if (startsBlock && stream.match(/>.*/)) return "quote";
      if (stream.match(/#.*/)) return "comment";
      if (stream.match(/["“„«][^"”»]*["”»]?/)) return "string";
      if (stream.match(/\d+\b/)) return "number";
      if (!stream.match(/[\p{L}\p{M}\p{N}_]+/u)) {
        stream.next();
        return null;
      }
      const word = stream.current().toLowerCase();
      const isHeading = !stream.indentation() && !stream.string.slice(0, stream.pos).includes(":");
      if (isHeading) return "heading";
      return things.has(word) ? "atom" : keywords.has(word) ? "keyword" : null;
    },
  });
  return [language, syntaxHighlighting(STYLE)];
}
