/** What has happened, a line at a time. */

import { el, span, tagged } from "./dom.js";
import { icon } from "./pictures.js";
import { rich } from "./text.js";

/** @import { Change, LogEntry } from "./shapes.js" */

/** @param {Change} change */
export const drawnChange = ({ cause, text }) => span("change", cause, ...rich(text));

/** @param {LogEntry} entry */
export function logLine({ kind, seat, headline, changes, dice }) {
  const faces = dice.map((die) => icon(`die${die.face}`));
  const line = el(
    "li",
    { className: kind },
    ...rich(headline),
    faces.length > 0 && span("faces-up", ...faces),
    ...changes.flatMap((change) => [" ", drawnChange(change)]),
  );
  return tagged(line, { seat: kind === "round" || kind === "income" ? "" : seat });
}

/** @param {LogEntry[]} entries */
export const logLines = (entries) => el("ol", { className: "log" }, ...entries.map(logLine));
