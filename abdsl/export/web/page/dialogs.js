/** Things that lie over the table: dialogs, and short messages. */

import { words } from "./box.js";
import { all, button, div, el } from "./dom.js";
import { sign } from "./pictures.js";

/** @import { Child } from "./dom.js" */

/** @param {string} className @param {string} title @param {Child[]} children */
export function dialog(className, title, ...children) {
  const close = el("button", { className: "close", ariaLabel: words.close }, sign("close"));
  const element = el(
    "dialog",
    { className, ariaLabel: title, onclose: () => element.remove() },
    el("header", {}, el("h2", {}, title), close),
    div("body", ...children),
  );
  close.onclick = () => element.close();
  element.onclick = ({ target }) => {
    if (target === element && !element.querySelector("textarea")?.value) element.close();
  };
  document.body.append(element);
  element.showModal();
  return element;
}

export function closeDialogs() {
  for (const each of document.querySelectorAll("dialog")) each.close();
}

/** A button that closes every dialog first. @param {string} label @param {() => unknown} action */
export const closing = (label, action, className = "") =>
  button(
    className,
    () => {
      closeDialogs();
      return action();
    },
    label,
  );

/** @param {string} className @param {Child[]} children */
export function flash(className, ...children) {
  for (const old of all(document, `.flash.${className}`)) old.remove();
  const element = el("div", { className: `flash ${className}`, role: "alert" }, ...children);
  ([...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body).append(element);
  setTimeout(
    () => element.remove(),
    Math.min(1500 + 45 * (element.textContent ?? "").length, 8000),
  );
  addEventListener("pointerdown", () => element.remove(), { once: true });
  return element;
}

/** @param {string} text */
export const toast = (text) => flash("toast", text);
