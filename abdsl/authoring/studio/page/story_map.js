/** The paragraphs that one cave or card leads to, as boxes in columns joined by lines. */

import { box, button, el } from "./dom.js";

/** @typedef {import("./api.js").StoryPlace} StoryPlace */

const SVG = "http://www.w3.org/2000/svg";

/** The places by how many steps they are from `root`. @param {StoryPlace} root @param {Map<string, StoryPlace>} places */
export function columnsFrom(root, places) {
  const [columns, seen] = [[[root]], new Set([root.key])];
  for (const column of columns) {
    const targets = column.flatMap((place) => place.ways.flatMap((way) => way.targets));
    const next = [...new Set(targets)].filter((key) => !seen.has(key));
    for (const key of next) seen.add(key);
    if (next.length) columns.push(next.flatMap((key) => places.get(key) ?? []));
  }
  return columns;
}

/**
 * @param {StoryPlace[][]} columns @param {string} current
 * @param {(place: StoryPlace) => unknown} choose
 */
export function storyMap(columns, current, choose) {
  /** @type {Map<string, HTMLElement>} */
  const heads = new Map();
  /** @type {[HTMLElement, string][]} */
  const links = [];
  /** @param {StoryPlace} place */
  const drawn = (place) => {
    const head = button(`${place.number} ${place.title}`.trim(), () => choose(place));
    head.ariaCurrent = String(place.key === current);
    heads.set(place.key, head);
    const ways = place.ways.map(({ label, notes, targets }) => {
      const row = box("way", label, el("small", {}, notes.join(" · ") || (label ? "" : "goes on")));
      for (const target of targets) links.push([row, target]);
      return row;
    });
    return box(`place ${place.kind}`, head, ...ways);
  };
  const lines = document.createElementNS(SVG, "svg");
  const map = box("map", lines, ...columns.map((column) => box("column", ...column.map(drawn))));
  // The lines can be drawn only when the boxes have their places.
  new ResizeObserver(() => {
    const origin = map.getBoundingClientRect();
    const curves = links.map(([row, target]) => curve(row, heads.get(target) ?? row, origin));
    lines.replaceChildren(...curves);
  }).observe(map);
  return map;
}

/** @param {Element} from @param {Element} to @param {DOMRect} origin */
function curve(from, to, origin) {
  const [a, b] = [from.getBoundingClientRect(), to.getBoundingClientRect()];
  const isForward = b.left > a.right;
  const [x1, y1] = [a.right - origin.left, a.top + a.height / 2 - origin.top];
  const [x2, y2] = [
    (isForward ? b.left : b.right) - origin.left,
    b.top + b.height / 2 - origin.top,
  ];
  const path = document.createElementNS(SVG, "path");
  path.setAttribute(
    "d",
    `M${x1} ${y1}C${x1 + 28} ${y1} ${x2 + (isForward ? -28 : 28)} ${y2} ${x2} ${y2}`,
  );
  path.classList.toggle("back", !isForward);
  return path;
}
