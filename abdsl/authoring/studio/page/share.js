/** The views for what goes out to other people, and for the games that come back. */

import { box, button, byId, el, fileButton, fill, hint, onDrop } from "./dom.js";
import { Job, pageFrame } from "./jobs.js";

/** @typedef {import("./documents.js").Documents} Documents */

const PAPERS = { a4: "A4", letter: "Letter", a3: "A3", legal: "Legal", tabloid: "Tabloid" };

/** @param {Documents} documents @returns {import("./signals.js").View} */
export function shareView(documents) {
  const sizes = Object.entries(PAPERS).map(([value, name]) => el("option", { value }, name));
  const paper = el("select", {}, ...sizes);
  /** @param {string} kind @param {string} label @param {string} ending */
  const download = (kind, label, ending) => {
    const job = new Job(documents, kind);
    const make = async () => {
      if (!(await job.run({ paper: paper.value }))) return;
      const name = `${byId("title").textContent}${ending}`;
      const link = el("a", { href: job.result, download: name }, name);
      fill(job.element, link);
      link.click();
    };
    return box("tools", button(label, make, "primary"), job.element);
  };
  const kit = box(
    "panel",
    el("h2", {}, "To print"),
    hint("The rulebook, cards, tiles, tokens and book of encounters, as PDFs in one zip file."),
    el("label", {}, "Paper", paper),
    download("kit", "Download the kit", " kit.zip"),
  );
  const game = box(
    "panel",
    el("h2", {}, "To play in a browser"),
    hint("One file to send to playtesters. It needs no network, and nothing to install."),
    download("web", "Download the web game", ".html"),
  );
  return { element: box("page panels", kit, game) };
}

/** @param {Documents} documents @returns {import("./signals.js").View} */
export function reportsView(documents) {
  const job = new Job(documents, "report");
  const about = "Drop here the games that your playtesters saved, to see their scores and notes.";
  const report = box("content", hint(about));
  /** @type {Record<string, string>} */
  const records = {};
  const read = async (/** @type {File[]} */ files) => {
    for (const file of files) {
      let [name, text] = [file.name, await file.text()];
      while (name in records && records[name] !== text) name = `_${name}`;
      records[name] = text;
    }
    if (await job.run({ records })) fill(report, pageFrame("The playtest report", job.result));
  };
  const add = fileButton("Add saved games", ".json", read, {
    multiple: true,
    className: "primary",
  });
  return { element: onDrop(box("page framed", box("tools", add, job.element), report), read) };
}
