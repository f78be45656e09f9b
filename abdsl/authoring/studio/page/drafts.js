/** Typing that has not reached the disk, kept in the browser until it has. */

/** @typedef {{name: string, text: string, version: string}} Draft */

const TAB = crypto.randomUUID();

/** The drafts of one pack. Each tab has its own, so that two cannot overwrite each other's. */
export class Drafts {
  /** @param {string} folder */
  constructor(folder) {
    this.prefix = `abdsl draft ${folder} `;
  }

  /** @param {string} name @param {Draft | null} draft @returns {boolean} whether it was stored */
  set(name, draft) {
    const key = `${this.prefix}${TAB} ${name}`;
    try {
      if (draft) localStorage.setItem(key, JSON.stringify(draft));
      else localStorage.removeItem(key);
      return true;
    } catch {
      return false;
    }
  }

  /** What earlier pages left, each with the function that lets go of it. */
  leftOver() {
    try {
      const keys = Object.keys(localStorage).filter((key) => key.startsWith(this.prefix));
      return keys.map((key) => ({
        draft: /** @type {Draft} */ (JSON.parse(localStorage[key])),
        drop: () => localStorage.removeItem(key),
      }));
    } catch {
      return [];
    }
  }
}
