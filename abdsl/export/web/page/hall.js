/** Going between the front page and a game. */

import { words } from "./box.js";
import { closeDialogs, closing, dialog, toast } from "./dialogs.js";
import { byId, el, fill } from "./dom.js";
import { drawFront } from "./front.js";
import { Game } from "./game.js";
import { picturesReady, withoutFaces } from "./pictures.js";
import { Python, Refusal } from "./python.js";
import { markOpen, openGame, recordOf, store, watchOtherTabs } from "./saves.js";
import { drawnPage } from "./text.js";

/** @import { Answer } from "./python.js" */
/** @import { Sitting } from "./shapes.js" */

export class Hall {
  python = new Python();
  ready = Promise.all([this.python.ready, picturesReady]);
  /** @type {Game | undefined} */
  game;
  /** Where the game is kept. A file gets a new place, so it never replaces a later save. */
  #slot = "";
  #isBeginning = false;
  /** With `#new` or `#with=KEY`, the page is a designer's trial: it tells its parent, and stores nothing. */
  #trial = /^#(?:new$|with=(.+))/.exec(location.hash);

  enter() {
    drawFront(this);
    watchOtherTabs((id) => {
      if (!this.game || id !== this.#slot) return;
      this.leave();
      toast(words.otherTab);
    });
    const open = openGame();
    if (this.#trial) this.begin("trial", decodeURIComponent(this.#trial[1] ?? ""));
    else if (open) this.resume(open);
  }

  /** @param {[string, ...unknown[]]} request */
  begin(...request) {
    return this.#start(crypto.getRandomValues(new Uint32Array(2)).join("-"), request);
  }

  /** @param {import("./saves.js").Saved} saved */
  resume(saved) {
    return this.#start(saved.id, ["open", recordOf(saved), saved.title]);
  }

  /** @param {string} slot @param {[string, ...unknown[]]} request */
  async #start(slot, request) {
    if (this.#isBeginning) return;
    this.#isBeginning = byId("setup").inert = true;
    try {
      await this.ready;
      this.#sit(
        slot,
        await this.python.ask(...request),
        ["new", "nextChapter"].includes(request[0]),
      );
    } catch (error) {
      const said = error instanceof Refusal ? error.message : String(error);
      if (byId("loading").hidden)
        dialog("narrow", document.title, el("p", { className: "alarm" }, said));
    }
    this.#isBeginning = byId("setup").inert = false;
  }

  /** @param {string} slot @param {Answer<Sitting>} start @param {boolean} isNew */
  #sit(slot, start, isNew) {
    this.#slot = slot;
    this.game?.close();
    withoutFaces(start.result.unpictured);
    [byId("front").hidden, byId("table").hidden] = [true, false];
    this.game = new Game(this, start);
    if (!this.#trial) markOpen(slot);
    if (!isNew) return;
    const [first, ...others] = start.result.welcome;
    const play = closing(words.play, () => {}, "primary next");
    const pages = drawnPage([{ ...first, title: "" }, ...others]);
    pages[0].append(el("p", {}, words.howToTouch));
    dialog("welcome", first.title, ...pages, play);
    play.focus({ preventScroll: true });
  }

  leave() {
    closeDialogs();
    this.game?.close();
    this.game = undefined;
    if (!this.#trial) markOpen("");
    [byId("front").hidden, fill(byId("table")).hidden] = [false, true];
    drawFront(this);
  }

  /** Whether the game is safe. @param {Game} game */
  keep({ frame: { table, scores }, record }) {
    if (this.#trial) {
      if (location.origin !== "null" && parent !== window)
        parent.postMessage({ record }, location.origin);
      return true;
    }
    const title = [table?.title ?? words.newGame, scores && words.finished]
      .filter(Boolean)
      .join(" · ");
    const players = table?.villages.map((village) => village.name).join(", ") ?? "";
    return store({ id: this.#slot, title, players, time: Date.now() }, record);
  }
}
