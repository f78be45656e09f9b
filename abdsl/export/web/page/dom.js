/** Making elements. Words are only ever set as text, so a pack's words can never be markup. */

/** @typedef {Node | string | null | undefined | false} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {NoInfer<Partial<HTMLElementTagNameMap[Tag]>>} [properties]
 * @param {Child[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function el(tag, properties = {}, ...children) {
  return fill(Object.assign(document.createElement(tag), properties), ...children);
}

/** @template {Element} Parent @param {Parent} parent @param {Child[]} children */
export function fill(parent, ...children) {
  parent.replaceChildren(.../** @type {(Node | string)[]} */ (children.filter(Boolean)));
  return parent;
}

/** @param {string} className @param {Child[]} children */
export const div = (className, ...children) => el("div", { className }, ...children);

/** @param {string} className @param {Child[]} children */
export const span = (className, ...children) => el("span", { className }, ...children);

/** @param {string} className @param {() => unknown} action @param {Child[]} children */
export const button = (className, action, ...children) =>
  el("button", { type: "button", className, onclick: () => action() }, ...children);

/** @param {string} className @param {string} title @param {Child[]} children */
export const group = (className, title, ...children) =>
  el("div", { className, role: "group", ariaLabel: title }, el("h3", {}, title), ...children);

/** @template {HTMLElement} Target @param {Target} element @param {Record<string, string | number>} data */
export function tagged(element, data) {
  Object.assign(element.dataset, data);
  return element;
}

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {ParentNode} parent @param {string} selector */
export const all = (parent, selector) =>
  /** @type {HTMLElement[]} */ ([...parent.querySelectorAll(selector)]);

export const isCalm = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** Time to watch something, unless the player has asked for no motion. @param {number} ms */
export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, isCalm() ? 0 : ms));

/** For a screen reader. @param {string} text */
export function announce(text) {
  const announcer = byId("announcer");
  if (text) announcer.append(el("p", {}, text));
  while (announcer.childElementCount > 12) announcer.firstChild?.remove();
}
