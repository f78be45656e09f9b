/** Beside the source: the card at the cursor as it will print, or the paragraph as it is read. */

import { api } from "./api.js";
import { giveArt, PICTURES } from "./art.js";
import { box, button, el, fileButton, fill, hint, message, onDrop, oneAtATime } from "./dom.js";
import { Reader } from "./reader.js";
import { send } from "./signals.js";

export class Preview {
  #key = "";
  #reader = new Reader();
  #image = el("img", { className: "face" });
  #note = hint();
  #tools = box("tools");
  #card = onDrop(box("live-card", this.#image, this.#note, this.#tools), (x) => this.#art(x));
  element = el("aside", { className: "preview", ariaLabel: "Preview" });

  /** @param {import("./editor.js").Editor} editor */
  constructor(editor) {
    this.editor = editor;
    fill(
      this.#tools,
      button("Play with this card", () => send("play", this.#key), "primary"),
      fileButton("Give it a picture", PICTURES, (files) => this.#art(files)),
    );
    fill(this.element, hint("Put the cursor in a card or a paragraph to see it here."));
  }

  refresh = oneAtATime(async () => {
    const { doc, line } = this.editor;
    if (!doc?.name.endsWith(".abd")) return;
    const found = await api("preview", { name: doc.name, line });
    if (found.kind === "card") {
      this.#key = found.key;
      Object.assign(this.#image, { src: found.image, alt: `${found.title}, as it will print` });
      this.#tools.hidden = found.is_cave;
      this.#show(this.#card, "");
    } else if (found.kind === "paragraph") {
      this.#show(this.#reader.element, "");
      await this.#reader.read(found.key);
    } else if (found.kind === "broken") {
      const why = found.problems?.[0]?.message;
      this.#show(null, why ?? "This is the last version that had no slip in it.");
    } else {
      this.#show(null, "");
    }
  });

  /** With no `content`, what was there stays. @param {Element | null} content @param {string} note */
  #show(content, note) {
    fill(this.#note, message(note));
    this.element.classList.toggle("stale", Boolean(note));
    if (content && content.parentNode !== this.element) fill(this.element, content);
    else if (note && !this.#key)
      fill(this.element, hint(message("it shows once its lines are sound")));
  }

  /** @param {File[]} files */
  #art([file]) {
    return giveArt(this.editor.language.documents, this.#key, file);
  }
}
