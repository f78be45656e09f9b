/** The text editor. It shows one document at a time, and keeps the history of each. */

import { acceptCompletion } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { indentService } from "@codemirror/language";
import { lintGutter, lintKeymap, setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { EditorState, Transaction } from "@codemirror/state";
import { EditorView, highlightActiveLine, keymap, lineNumbers } from "@codemirror/view";
import { el, message } from "./dom.js";
import { highlighting } from "./highlighting.js";

/**
 * @typedef {import("./documents.js").Doc} Doc
 * @typedef {import("./api.js").Span} Span
 */

/** A line goes as deep as the one above, and a step deeper after a colon. */
const INDENTING = indentService.of((context, position) => {
  const above = context.lineAt(position, -1).text;
  const opens = /^\s*[^\s>#][^#]*:\s*(#.*)?$/.test(above);
  return context.countColumn(above, above.search(/\S|$/)) + (opens ? context.unit : 0);
});

export class Editor {
  /** @type {Doc | null} */
  doc = null;
  /** @type {WeakMap<Doc, EditorState>} */
  #states = new WeakMap();
  view = new EditorView();

  /**
   * @param {import("./language.js").Language} language
   * @param {import("./api.js").Answers["words"]} words
   * @param {() => unknown} onMove is called when the cursor goes to another line
   */
  constructor(language, words, onMove) {
    this.language = language;
    this.colours = highlighting(words);
    this.onMove = onMove;
  }

  get line() {
    const { doc, selection } = this.view.state;
    return doc.lineAt(selection.main.head).number;
  }

  /** @param {Doc | null} doc */
  show(doc) {
    if (doc === this.doc) return;
    if (this.doc) this.#states.set(this.doc, this.view.state);
    this.doc = doc;
    this.view.dom.hidden = !doc;
    this.view.setState(doc ? (this.#states.get(doc) ?? this.#stateOf(doc)) : EditorState.create());
    if (!doc) return;
    doc.onReplaced = (text) => this.doc === doc && this.#setText(text);
    this.#setText(doc.text);
  }

  /** @param {number} line @param {number} column */
  goTo(line, column) {
    const anchor = this.#offset(line, column);
    const effects = EditorView.scrollIntoView(anchor, { y: "center" });
    this.view.dispatch({ selection: { anchor }, effects });
    this.view.focus();
  }

  /** @param {import("./api.js").Problem[]} problems @param {import("./api.js").Scenario[]} scenarios */
  mark(problems, scenarios) {
    /** @type {import("@codemirror/lint").Diagnostic[]} */
    const marks = [];
    for (const each of problems.filter((problem) => problem.file === this.doc?.name)) {
      const insert = each.replacement;
      /** @type {import("@codemirror/lint").Action} */
      const fix = {
        name: fixLabel(insert ?? ""),
        apply: (view, from, to) => view.dispatch({ changes: { from, to, insert: insert ?? "" } }),
      };
      marks.push({
        ...this.#range(each),
        severity: each.severity,
        message: each.message,
        renderMessage: () => explained(each),
        actions: insert === null ? [] : [fix],
      });
    }
    for (const each of scenarios.filter((scenario) => scenario.file === this.doc?.name)) {
      const severity = each.passed ? "info" : "error";
      marks.push({
        ...this.#range(each),
        severity,
        message: each.message ?? "This scenario passes.",
      });
    }
    this.view.dispatch(setDiagnostics(this.view.state, marks));
  }

  /** @param {Span} span @param {string} insert */
  replace(span, insert) {
    this.view.dispatch({ changes: { ...this.#range(span), insert } });
    this.view.focus();
  }

  async format() {
    const tidy = await this.language.format(this.view);
    if (tidy !== undefined) this.doc?.replace(tidy);
  }

  /** @param {Span} span */
  #range(span) {
    const from = this.#offset(span.line, span.column);
    return { from, to: Math.max(from, this.#offset(span.end_line, span.end_column)) };
  }

  /** abdsl counts characters from 1, and the editor UTF-16 units from 0. @param {number} number @param {number} column */
  #offset(number, column) {
    const { doc } = this.view.state;
    const line = doc.line(Math.min(number, doc.lines));
    return line.from + [...line.text].slice(0, column - 1).join("").length;
  }

  /** Change only the stretch that differs, so that the cursor stays. @param {string} text */
  #setText(text) {
    const old = this.view.state.doc.toString();
    if (old === text) return;
    const most = Math.min(old.length, text.length);
    let [from, kept] = [0, 0];
    while (from < most && old[from] === text[from]) from++;
    while (kept < most - from && old.at(-1 - kept) === text.at(-1 - kept)) kept++;
    const changes = { from, to: old.length - kept, insert: text.slice(from, text.length - kept) };
    this.view.dispatch({ changes, annotations: Transaction.userEvent.of("replace") });
  }

  /** @param {Doc} doc */
  #stateOf(doc) {
    const { client, documents } = this.language;
    /** @param {string} key @param {() => unknown} action */
    const bind = (key, action) => ({ key, preventDefault: true, run: () => Boolean(action()) });
    const extensions = [
      lineNumbers(),
      lintGutter(),
      history(),
      highlightActiveLine(),
      INDENTING,
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": doc.name }),
      // A dropped picture or sheet is not text to be inserted.
      EditorView.domEventHandlers({ drop: (event) => Boolean(event.dataTransfer?.files.length) }),
      keymap.of([
        bind("F2", () => this.language.rename(this.view)),
        bind("F12", () => this.language.goToName(this.view)),
        bind("Shift-Alt-f", () => this.format()),
        bind("Mod-s", () => doc.save()),
        { key: "Tab", run: acceptCompletion },
        indentWithTab,
        ...[defaultKeymap, historyKeymap, searchKeymap, lintKeymap].flat(),
      ]),
      EditorView.updateListener.of(({ docChanged, selectionSet, state, startState }) => {
        if (docChanged) doc.typed(state.doc.toString());
        const [now, before] = [state, startState].map((x) => x.doc.lineAt(x.selection.main.head));
        if (selectionSet && !docChanged && now.number !== before.number) this.onMove();
      }),
      doc.name.endsWith(".abd") ? [this.colours, client.plugin(documents.uri(doc.name))] : [],
    ];
    return EditorState.create({ doc: doc.text, extensions });
  }
}

/** @param {string} replacement */
export const fixLabel = (replacement) => (replacement ? `Change to “${replacement}”` : "Remove it");

/** @param {import("./api.js").Problem} problem */
export function explained({ message: words, help }) {
  return el("span", {}, message(words), help && el("small", {}, message(help)));
}
