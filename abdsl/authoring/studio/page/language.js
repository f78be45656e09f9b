/** The language server: completion, hover, formatting, going to a name, and renaming it. */

import { hoverTooltips, LSPClient, LSPPlugin, serverCompletion } from "@codemirror/lsp-client";
import { ChangeSet, Text } from "@codemirror/state";
import { ask, el, toast } from "./dom.js";
import { send } from "./signals.js";

/**
 * @typedef {import("@codemirror/view").EditorView} EditorView
 * @typedef {{line: number, character: number}} Position
 * @typedef {{range: {start: Position, end: Position}, newText: string}} Edit
 */

const TIMEOUT_MILLISECONDS = 60_000;
const SHOWN_TAGS = "p br em strong code pre ul ol li hr table thead tbody tr th td".split(" ");

/** A hover may hold a pack's words, so nothing but plain tags is let through. @param {string} html */
export function sanitizeHTML(html) {
  /** @param {Node} node @returns {(Node | string)[]} */
  const cleaned = (node) =>
    [...node.childNodes].map((child) => {
      if (!(child instanceof Element)) return child.textContent ?? "";
      const tag = SHOWN_TAGS.includes(child.localName) ? child.localName : "span";
      return el(/** @type {"span"} */ (tag), {}, ...cleaned(child));
    });
  return el("div", {}, ...cleaned(new DOMParser().parseFromString(html, "text/html").body))
    .innerHTML;
}

export class Language {
  /** @type {WebSocket | null} */
  #socket = null;

  /** @param {import("./documents.js").Documents} documents */
  constructor(documents) {
    this.documents = documents;
    this.client = new LSPClient({
      rootUri: documents.folder,
      timeout: TIMEOUT_MILLISECONDS,
      sanitizeHTML,
      initializationOptions: { diagnostics: false },
      extensions: [serverCompletion(), hoverTooltips()],
    });
  }

  /** Connect, unless it is connected. The page calls this whenever the server has answered. */
  connect() {
    if (this.#socket) return;
    const socket = new WebSocket(new URL("lsp", location.href).href.replace(/^http/, "ws"));
    this.#socket = socket;
    socket.onclose = () => {
      this.#socket = null;
      if (this.client.connected) this.client.disconnect();
    };
    socket.onopen = () =>
      this.client.connect({
        send: (text) => socket.send(text),
        subscribe: (hear) => socket.addEventListener("message", (event) => hear(event.data)),
        unsubscribe: () => {},
      });
  }

  /** @param {EditorView} view @param {string} method @returns {Promise<any>} */
  async #request(view, method, more = {}) {
    const plugin = LSPPlugin.get(view);
    if (!plugin) return null;
    await this.client.initializing;
    this.client.sync();
    const position = plugin.toPosition(view.state.selection.main.head);
    const about = { textDocument: { uri: plugin.uri }, position, ...more };
    return this.client.request(`textDocument/${method}`, about).catch((error) => {
      throw new Error(error.message);
    });
  }

  /** @param {EditorView} view */
  async format(view) {
    const before = view.state.doc;
    const options = { tabSize: 2, insertSpaces: true };
    const [edit] = (await this.#request(view, "formatting", { options })) ?? [];
    if (edit && view.state.doc === before) return edit.newText;
    toast("Nothing to tidy. A file with a slip in it is left as it is.");
  }

  /** @param {EditorView} view */
  async goToName(view) {
    const [found] = (await this.#request(view, "definition")) ?? [];
    const file = found && this.documents.nameOf(found.uri);
    if (file) send("goTo", { file, line: found.range.start.line + 1 });
    else toast(found ? "That is declared in another pack." : "Put the cursor on an id first.");
  }

  /** @param {EditorView} view */
  async rename(view) {
    const name = await this.#request(view, "prepareRename");
    if (!name) return toast("Put the cursor on an id first.");
    ask("Rename", "The new id, in every file", name.placeholder, async (newName) => {
      await this.documents.flush();
      const { changes } = await this.#request(view, "rename", { newName });
      const names = Object.keys(changes).map((uri) => this.documents.nameOf(uri));
      if (names.includes(null)) throw new Error("that id belongs to another pack");
      const docs = await Promise.all(names.map((each) => this.documents.get(each ?? "")));
      Object.values(changes).forEach((edits, at) => {
        docs[at].replace(edited(docs[at].text, edits));
      });
    });
  }
}

/** @param {string} source @param {Edit[]} edits */
function edited(source, edits) {
  const text = Text.of(source.split("\n"));
  /** @param {Position} at */
  const offset = (at) => text.line(at.line + 1).from + at.character;
  const changes = edits.map(({ range, newText }) => ({
    from: offset(range.start),
    to: offset(range.end),
    insert: newText,
  }));
  return ChangeSet.of(changes, text.length).apply(text).toString();
}
