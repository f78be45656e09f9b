/** Bringing in a spreadsheet: first what it would change, and then the change. */

import { api, Refused } from "./api.js";
import { base64, box, button, dialog, el, fill, hint, message, toast } from "./dom.js";
import { explained } from "./editor.js";

export const SHEETS = ".csv,.tsv,.txt,.xlsx,.ods";

const KINDS = ["house", "outpost", "villager", "star house", "key house"];

/** @param {import("./documents.js").Documents} documents @param {File} file */
export async function importSheet(documents, file) {
  const content = await base64(file);
  const kind = el("select", {}, ...KINDS.map((each) => el("option", {}, each)));
  const [outcome, tools] = [box("outcome"), box("tools")];
  const request = (/** @type {boolean} */ save) =>
    api("import", { name: file.name, content, kind: kind.value, save });
  const save = async () => {
    await documents.edit(() => request(true));
    shown.close();
    toast(`${file.name} is in your pack.`);
  };
  const look = async () => {
    fill(tools);
    try {
      await documents.flush();
      const { changes, problems } = await request(false);
      const same = !changes.length && hint("Your pack has all of this already.");
      fill(outcome, same, ...problems.map(problem), ...changes.map(change));
      if (changes.length) fill(tools, button("Make these changes", save, "primary"));
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      const mend = hint(message(`${error.message}. Nothing was changed.`));
      fill(outcome, mend, ...error.problems.map(problem));
    }
  };
  kind.onchange = look;
  const kinds = el("label", {}, "A row that names no kind is a", kind);
  const shown = dialog(`Import ${file.name}`, kinds, outcome, tools);
  await look();
}

/** @param {import("./api.js").Problem} found */
const problem = (found) => box(found.severity, explained(found));

/** @param {import("./api.js").Change} found */
function change({ card, how, old, new: now }) {
  const lines = [el("del", {}, old.join("\n")), el("ins", {}, now.join("\n"))];
  return box("row", message(`${how} \`${card}\``), ...lines);
}
