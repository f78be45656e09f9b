/** Dice that tumble, and come to rest on the face that the engine rolled. */

import { div, el, span, tagged } from "./dom.js";
import { icon, picture } from "./pictures.js";

/** @import { Die } from "./shapes.js" */

export const ROLLING_MS = 1100;

/** @param {number} face */
export function cube(face) {
  const sides = [1, 2, 3, 4, 5, 6].map((side) =>
    tagged(span("side", icon(`die${side}`)), { side }),
  );
  const body = tagged(span("cube", ...sides), { face });
  body.style.setProperty("--spin", `${540 + Math.round(Math.random() * 360)}deg`);
  body.style.animationDuration = `${ROLLING_MS * (0.7 + Math.random() * 0.25)}ms`;
  return span("die", body);
}

/** Each beside the villager who rolled it, with the lanterns that it gives. @param {Die[]} dice */
export const tray = (dice) =>
  div(
    "tray",
    ...dice.map(({ face, lanterns, key, label }) =>
      el(
        "span",
        { className: "roll", role: "img", ariaLabel: label, title: label },
        key && span("portrait", picture("faces", key)),
        cube(face),
        key && span(lanterns ? "lit" : "lit dark", icon("lantern"), el("b", {}, String(lanterns))),
      ),
    ),
  );
