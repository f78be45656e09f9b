/** The view for writing: files, source, problems and the preview. */

import { api } from "./api.js";
import { box, button, el, fill, message, toast } from "./dom.js";
import { Editor } from "./editor.js";
import { FileList } from "./file_list.js";
import { Preview } from "./preview.js";
import { Problems } from "./problems.js";
import { on } from "./signals.js";

/** The line of the first card in a file. @param {string} file */
async function firstCard(file) {
  const lines = (await api("cards")).filter((row) => row.file === file).map((row) => row.line);
  return lines.length ? Math.min(...lines) : 1;
}

/**
 * @param {import("./language.js").Language} language
 * @param {import("./api.js").Listing} listing
 * @returns {Promise<import("./signals.js").View>}
 */
export async function writeView(language, listing) {
  const { documents } = language;
  const editor = new Editor(language, await api("words"), () => preview.refresh());
  const [files, preview, problems] = [
    new FileList(documents),
    new Preview(editor),
    new Problems(editor),
  ];
  const name = el("h2");
  let latestCall = 0;
  const refresh = () => preview.refresh().finally(problems.refresh);

  /** With no line, a file opens where it was left, or at its first card. @param {import("./api.js").Place} place */
  async function goTo({ file, line, column = 1 }) {
    if (!file) return;
    const isNew = !documents.open.has(file);
    const call = ++latestCall;
    const first = isNew && !line ? await firstCard(file) : 1;
    const doc = await documents.get(file);
    if (call !== latestCall) return;
    editor.show(doc);
    files.select(file);
    fill(name, file);
    history.replaceState({ file }, "");
    if (line || isNew) editor.goTo(line || first, column);
    else editor.view.focus();
    await refresh();
  }

  async function remove() {
    const file = editor.doc?.name;
    if (!file) return;
    await documents.flush();
    documents.open.delete(file);
    await api("delete", { name: file });
    editor.show(null);
    fill(name);
    const left = (await api("state")).pack;
    const undo = button("Bring it back", () => files.bringBack(left?.bin[0].id ?? ""));
    toast(message(`\`${file}\` is in the bin.`), undo);
    await goTo({ file: files.names.find((each) => each !== file) ?? null, line: 0 });
  }

  const tools = box(
    "file-tools",
    name,
    button("Rename an id", () => language.rename(editor.view)),
    button("Tidy", () => editor.format()),
    button("Delete file", remove),
  );
  const source = box("source", tools, box("editor", editor.view.dom), problems.element);
  on("goTo", goTo);
  files.take(listing);
  const last = history.state?.file;
  goTo({ file: files.names.includes(last) ? last : files.names[0], line: 0 });
  return { element: box("write", files.element, source, preview.element), refresh };
}
