/** Games that are kept in the browser, and records as files. */

import { box } from "./box.js";
import { el } from "./dom.js";

/**
 * @typedef {object} Saved
 * @property {string} id
 * @property {string} title how far it has got
 * @property {string} players
 * @property {number} time
 * @property {string} head its record, up to the packs
 * @property {string} packs the key of the rest, which all games of one version share
 */

const GAME = `abdsl game ${box.id} `;
const PACKS = "abdsl packs ";
const OPEN = `abdsl open ${box.id}`;
const BEFORE_PACKS = '\n "checksum": "';
const CHECKSUM_LENGTH = 64;

/** A browser that stores nothing throws at the mere mention of its storage. */
function tried(/** @type {() => unknown} */ work) {
  try {
    work();
    return true;
  } catch {
    return false;
  }
}

export const canStore = () =>
  tried(() => {
    localStorage.setItem(OPEN, "");
    localStorage.removeItem(OPEN);
  });

/** Whether it could be kept. @param {Omit<Saved, "head" | "packs">} about @param {string} record */
export function store(about, record) {
  const at = record.indexOf(BEFORE_PACKS);
  const packs = PACKS + record.slice(at + BEFORE_PACKS.length).slice(0, CHECKSUM_LENGTH);
  return tried(() => {
    if (!Object.hasOwn(localStorage, packs)) localStorage.setItem(packs, record.slice(at));
    localStorage.setItem(
      GAME + about.id,
      JSON.stringify({ ...about, head: record.slice(0, at), packs }),
    );
  });
}

/** @param {string} prefix @returns {Saved[]} */
function gamesAt(prefix) {
  /** @type {Saved[]} */
  const games = [];
  tried(() => {
    for (const key of Object.keys(localStorage).filter((each) => each.startsWith(prefix)))
      tried(() => games.push(JSON.parse(localStorage[key])));
  });
  return games.filter((game) => game?.head);
}

/** The latest first. */
export const savedGames = () => gamesAt(GAME).sort((a, b) => b.time - a.time);

/** @param {Saved} game */
export const recordOf = ({ head, packs }) => head + (localStorage.getItem(packs) ?? "");

/** @param {Saved} game */
export function forget({ id, packs }) {
  localStorage.removeItem(GAME + id);
  if (!gamesAt("abdsl game ").some((game) => game.packs === packs)) localStorage.removeItem(packs);
}

/** Notes which game this tab has open, for a reload. @param {string} id */
export const markOpen = (id) => tried(() => sessionStorage.setItem(OPEN, id));

export function openGame() {
  /** @type {string | null} */
  let id = null;
  tried(() => (id = sessionStorage.getItem(OPEN)));
  return savedGames().find((game) => game.id === id);
}

/** @param {(id: string) => void} hear is told of each game that another tab saves */
export function watchOtherTabs(hear) {
  addEventListener("storage", ({ key, newValue }) => {
    if (newValue && key?.startsWith(GAME)) hear(key.slice(GAME.length));
  });
}

/** Gives the name of the file. @param {string} id @param {string} record */
export function download(id, record) {
  const name = `${box.id}-${id.slice(0, 8)}.json`;
  const href = URL.createObjectURL(new Blob([record], { type: "application/json" }));
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  return name;
}
