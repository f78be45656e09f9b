/** The first screen, when no pack is open. */

import { api } from "./api.js";
import { box, button, el, fileButton, hint, onDrop } from "./dom.js";
import { SHEETS } from "./sheets.js";

/**
 * @param {import("./api.js").State} state
 * @param {(sheet?: File) => unknown} opened is called when there is a pack
 */
export function startScreen({ packs, name, place }, opened) {
  const input = el("input", { value: name, placeholder: "Misty Marsh", readOnly: Boolean(name) });
  /** @param {string} wanted @param {File} [sheet] */
  const open = async (wanted, sheet) => {
    await api("open", { name: wanted, with_examples: !sheet });
    await opened(sheet);
  };
  const fromSheet = (/** @type {File[]} */ [sheet]) =>
    open(input.value || sheet.name.replace(/\.\w+$/, ""), sheet);
  const starter = button(
    "Start with an example card",
    () => open(input.value.toLowerCase() || "my_pack"),
    "primary",
  );
  input.onkeydown = (event) => {
    if (event.key === "Enter") starter.click();
  };
  const panel = box(
    "panel",
    el("h2", {}, "A new expansion"),
    el("label", {}, "What is it called?", input),
    box("tools", starter, fileButton("Start from a spreadsheet", SHEETS, fromSheet)),
    hint(`You can also drop a spreadsheet here. The pack is kept as plain files in ${place}.`),
    packs.length > 0 && el("h2", {}, "Or go on with"),
    ...packs.map((each) => button(each, () => open(each), "entry")),
  );
  queueMicrotask(() => input.focus());
  return onDrop(box("page panels", panel), fromSheet);
}
