/** Saying whether the work is safe: the word in the header, and notes above the page. */

import { box, button, byId, dialog, el, fill, hint, message } from "./dom.js";

/** @typedef {import("./documents.js").Doc} Doc */

let shown = "";

/** @param {Doc[]} docs @param {boolean} isOnline */
export function drawSafety(docs, isOnline) {
  const unsaved = docs.filter((doc) => !doc.isSaved);
  const stuck = unsaved.filter((doc) => doc.clash || doc.trouble);
  const isKept = unsaved.every((doc) => doc.hasDraft);
  const pending = isOnline && !stuck.length ? "Saving…" : "Not saved";
  fill(byId("saving"), unsaved.length ? pending : "Saved");
  window.onbeforeunload = isKept ? null : (event) => event.preventDefault();

  // Drawn only when it changes, or a button would be replaced under the finger.
  const notes = stuck.map((doc) => [doc.name, doc.trouble, doc.clash?.version]);
  const now = JSON.stringify([isOnline, isKept, notes]);
  if (now === shown) return;
  shown = now;
  fill(byId("banners"), !isOnline && offline(isKept), ...stuck.map(banner));
}

/** @param {boolean} isKept */
function offline(isKept) {
  const typing = isKept
    ? "What you type is kept in this browser, and saved when it is back."
    : "This browser will not store your typing, so leave this tab open.";
  return box("banner", message(`The studio has stopped. Run \`abdsl studio\` again. ${typing}`));
}

/** @param {Doc} doc */
function banner(doc) {
  if (!doc.clash) return box("banner", message(`\`${doc.name}\` cannot be saved: ${doc.trouble}`));
  if (doc.clash.version) {
    const words = `\`${doc.name}\` was changed elsewhere while you typed. Both versions are safe.`;
    return box(
      "banner",
      message(words),
      button("Compare them", () => compare(doc)),
    );
  }
  return box(
    "banner",
    message(`\`${doc.name}\` was deleted by another program.`),
    button("Bring it back", () => doc.settle("mine")),
    button("Let it go", () => doc.settle("theirs")),
  );
}

/** @param {Doc} doc */
function compare(doc) {
  const theirs = doc.clash?.text ?? "";
  /** @param {"mine" | "theirs"} who @param {string} title @param {string} label */
  const side = (who, title, label) => {
    const [text, other] = who === "mine" ? [doc.text, theirs] : [theirs, doc.text];
    const shared = new Set(other.split("\n"));
    const lines = text.split("\n").map((x) => el(shared.has(x) ? "span" : "mark", {}, `${x}\n`));
    const keep = button(label, () => doc.settle(who).then(() => shownDialog.close()), "primary");
    return box("side", el("h3", {}, title), el("pre", { tabIndex: 0 }, ...lines), keep);
  };
  const shownDialog = dialog(
    `Two versions of ${doc.name}`,
    hint("Lines that differ are marked. The version that you do not keep goes into the bin."),
    box("sides", side("mine", "Typed here", "Keep mine"), side("theirs", "On disk", "Take this")),
  );
  shownDialog.classList.add("wide");
  for (const pre of shownDialog.querySelectorAll("pre")) {
    pre.querySelector("mark")?.scrollIntoView({ block: "center" });
  }
}
