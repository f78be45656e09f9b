/** The open files: saving them as they are typed, and taking up what other programs do. */

import { api, Offline } from "./api.js";
import { oneAtATime } from "./dom.js";
import { Drafts } from "./drafts.js";
import { send } from "./signals.js";

/** @typedef {import("./api.js").Stored} Stored */

export class Doc {
  /** The file as it is on disk, if it has changed under our typing. @type {Stored | null} */
  clash = null;
  /** Why the server will not save it. */
  trouble = "";
  /** Whether the browser holds a copy of what is unsaved. */
  hasDraft = true;
  /** Hears of text that was not typed. @type {(text: string) => void} */
  onReplaced = () => {};
  /** A text whose saving got no answer, and so may have reached the disk. @type {string | null} */
  #unanswered = null;

  /** @param {string} name @param {Stored} stored @param {Drafts} drafts */
  constructor(name, stored, drafts) {
    this.name = name;
    this.stored = stored;
    this.text = stored.text;
    this.drafts = drafts;
    this.save = oneAtATime(() => this.#save());
  }

  get isSaved() {
    return this.text === this.stored.text && !this.clash;
  }

  /** @param {string} text */
  typed(text) {
    if (text === this.text) return;
    this.text = text;
    this.#note();
    this.save();
  }

  /** @param {string} text */
  replace(text) {
    this.typed(text);
    this.onReplaced(text);
  }

  /** Take up what is on disk, unless there is typing that it does not have. */
  async reload() {
    const before = this.stored;
    const stored = await api("read", { name: this.name });
    if (this.stored !== before || stored.version === before.version) return;
    if (!this.isSaved) return this.save();
    this.stored = stored;
    // A file that was deleted by another program keeps its text here, to be brought back.
    if (stored.version) this.replace(stored.text);
    else this.clash = stored;
    this.#note();
  }

  /** End a clash. The text that loses goes into the bin. @param {"mine" | "theirs"} winner */
  async settle(winner) {
    const theirs = this.clash;
    if (!theirs) return;
    const losing = winner === "mine" ? theirs.text : this.text;
    if (losing) await api("keep", { name: this.name, text: losing });
    this.stored = theirs;
    this.clash = null;
    if (winner === "theirs") this.replace(theirs.text);
    this.#note();
    await this.save();
  }

  async #save() {
    if (this.isSaved) return;
    const { name, text } = this;
    try {
      let answer = await api("save", { name, text, version: this.stored.version });
      if ("clash" in answer && [this.#unanswered, this.stored.text].includes(answer.clash.text)) {
        if (answer.clash.version) answer = await api("save", { ...answer.clash, name, text });
      }
      this.clash = "clash" in answer ? answer.clash : null;
      if ("version" in answer) this.stored = { text, version: answer.version };
      this.trouble = "";
      this.#unanswered = null;
      if (!this.clash) send("changed");
    } catch (error) {
      if (error instanceof Offline) this.#unanswered ??= text;
      else this.trouble = /** @type {Error} */ (error).message;
    }
    this.#note();
  }

  #note() {
    const draft = { name: this.name, text: this.text, version: this.stored.version };
    this.hasDraft = this.drafts.set(this.name, this.isSaved ? null : draft);
    send("documents");
  }
}

export class Documents {
  /** @type {Map<string, Doc>} */
  open = new Map();
  /** @type {Record<string, string>} */
  #stamps = {};

  /** @param {string} folder */
  constructor(folder) {
    this.folder = folder;
    this.drafts = new Drafts(folder);
  }

  /** @param {string} name */
  async get(name) {
    if (!this.open.has(name)) {
      const stored = await api("read", { name });
      if (!this.open.has(name)) this.open.set(name, new Doc(name, stored, this.drafts));
    }
    return /** @type {Doc} */ (this.open.get(name));
  }

  /** Take up the typing that a reload, a closed tab or a stopped server left unsaved. */
  async recover() {
    for (const { draft, drop } of this.drafts.leftOver()) {
      const doc = await this.get(draft.name);
      if (!doc.isSaved) {
        await api("keep", { name: draft.name, text: draft.text });
      } else if (doc.text !== draft.text) {
        // Its version is the one that it was typed over, so saving finds any clash.
        if (draft.version !== doc.stored.version)
          doc.stored = { text: "\0", version: draft.version };
        doc.replace(draft.text);
      }
      drop();
    }
  }

  /** Follow the disk, and try again to save what could not be. @param {Record<string, string>} stamps */
  async follow(stamps) {
    for (const doc of this.open.values()) {
      if (stamps[doc.name] !== this.#stamps[doc.name]) await doc.reload();
      else if (!doc.clash) await doc.save();
    }
    this.#stamps = stamps;
  }

  /** Wait until all typing is on disk, as is needed before the server edits a file. */
  async flush() {
    await Promise.all([...this.open.values()].map((doc) => doc.save()));
    const stuck = [...this.open.values()].find((doc) => !doc.isSaved);
    if (stuck) throw new Error(`\`${stuck.name}\` is not saved yet; see the note at the top`);
  }

  /**
   * Have the server change files, and take up the result.
   * @template Result @param {() => Promise<Result>} request
   */
  async edit(request) {
    await this.flush();
    const result = await request();
    await Promise.all([...this.open.values()].map((doc) => doc.reload()));
    send("changed");
    return result;
  }

  /** @param {string} name */
  uri(name) {
    return `${this.folder}/${name.split("/").map(encodeURIComponent).join("/")}`;
  }

  /** The name of one of the pack's files, or null. @param {string} uri */
  nameOf(uri) {
    const [folder, path] = [`${this.folder}/`, uri].map(decodeURIComponent);
    return path.toLowerCase().startsWith(folder.toLowerCase()) ? path.slice(folder.length) : null;
  }
}
