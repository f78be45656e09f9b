/** The pack's files, and its bin. */

import { api } from "./api.js";
import { ask, box, button, dialog, el, fill, hint } from "./dom.js";
import { chooseRecipe } from "./recipes.js";
import { on, send } from "./signals.js";

export class FileList {
  /** @type {string[]} */
  names = [];
  #current = "";
  /** @type {import("./api.js").Listing["bin"]} */
  #bin = [];
  #list = box("file-names");
  #binButton = button("", () => this.#openBin(), "link");

  /** @param {import("./documents.js").Documents} documents */
  constructor(documents) {
    this.documents = documents;
    const create = async (/** @type {string} */ name) =>
      send("goTo", await documents.edit(() => api("create", { name, source: "" })));
    this.element = el(
      "nav",
      { className: "files", ariaLabel: "Files" },
      button("Begin from a recipe", () => chooseRecipe(documents), "primary"),
      button("New file", () => ask("Add a file", "Its name", "", create)),
      this.#list,
      this.#binButton,
    );
    on("listed", (listing) => this.take(listing));
  }

  /** @param {import("./api.js").Listing} listing */
  take({ files, bin }) {
    this.#bin = bin;
    fill(this.#binButton, `Bin (${bin.length})`);
    const isSource = (/** @type {string} */ name) => Number(name.endsWith(".abd"));
    const names = Object.keys(files).sort((a, b) => isSource(b) - isSource(a));
    if (String(names) === String(this.names)) return;
    this.names = names;
    const rows = names.map((file) => button(file, () => send("goTo", { file, line: 0 }), "entry"));
    fill(this.#list, ...rows);
    this.select(this.#current);
  }

  /** @param {string} name */
  select(name) {
    this.#current = name;
    for (const row of this.#list.children) row.ariaCurrent = String(row.textContent === name);
  }

  /** @param {string} id */
  async bringBack(id) {
    send("goTo", await this.documents.edit(() => api("bring_back", { id })));
  }

  #openBin() {
    const rows = this.#bin.map(({ id, name, time }) =>
      box(
        "row",
        el("span", {}, name, el("small", {}, new Date(time * 1000).toLocaleString())),
        button("Bring back", () => this.bringBack(id).then(() => shown.close())),
      ),
    );
    const about = "Deleted files, and versions that you did not keep, stay here.";
    const shown = dialog("The bin", hint(about), ...rows);
  }
}
