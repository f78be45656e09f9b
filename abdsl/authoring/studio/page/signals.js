/** How the parts of the page hear of each other, so that none has to import another's view. */

/**
 * @typedef {{
 *   listed: import("./api.js").Listing,
 *   changed: undefined,
 *   documents: undefined,
 *   goTo: import("./api.js").Place,
 *   play: string,
 * }} Signals
 *
 * `listed` brings the pack's files, and `changed` says that one has changed on disk. `documents`
 * says that one has been typed in, saved or clashed. The others ask for a view: a place in the
 * source, or a game with a card at hand.
 *
 * @typedef {{element: HTMLElement, refresh?: () => unknown}} View
 * A view is refreshed when it is shown, and when the pack changes while it shows.
 */

const target = new EventTarget();

/** @template {keyof Signals} Name @param {Name} name @param {Signals[Name]} [detail] */
export function send(name, detail) {
  target.dispatchEvent(new CustomEvent(name, { detail }));
}

/** @template {keyof Signals} Name @param {Name} name @param {(x: Signals[Name]) => unknown} hear */
export function on(name, hear) {
  target.addEventListener(name, (event) => hear(/** @type {CustomEvent} */ (event).detail));
}
