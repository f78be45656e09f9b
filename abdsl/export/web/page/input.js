/** Keys, and making sure that a double tap does one thing. */

import { all } from "./dom.js";

const DOUBLE_TAP_MS = 350;
const DOUBLE_TAP_PIXELS = 24;

/** The second of two quick taps would land on whatever the first had put there. */
export function ignoreSecondTaps() {
  let last = { timeStamp: -DOUBLE_TAP_MS, clientX: 0, clientY: 0 };
  const guard = (/** @type {MouseEvent} */ event) => {
    const target = /** @type {Element} */ (event.target);
    if (!event.isTrusted || !event.detail || target.closest(".repeats, input, textarea, label"))
      return;
    const distance = Math.hypot(event.clientX - last.clientX, event.clientY - last.clientY);
    if (event.timeStamp - last.timeStamp < DOUBLE_TAP_MS && distance < DOUBLE_TAP_PIXELS) {
      event.preventDefault();
      event.stopPropagation();
    } else last = event;
  };
  addEventListener("click", guard, true);
}

/** @type {Record<string, string>} */
const BUTTONS = { u: ".tool.undo", h: ".tool.hint", Escape: "#prompt .back" };

export function listenToKeys() {
  addEventListener("keydown", (event) => {
    const { key, target, repeat, ctrlKey, metaKey, altKey } = event;
    const isTyping = /** @type {Element} */ (target).matches("input, textarea, select");
    if (repeat && !isTyping && (key === "Enter" || key === " ")) event.preventDefault();
    if (repeat || ctrlKey || metaKey || altKey || document.querySelector("dialog[open]")) return;
    if (isTyping && key !== "Escape") return;
    const counter = document.querySelector(".counter input");
    if (counter instanceof HTMLInputElement && /^\d$/.test(key)) {
      counter.focus();
      counter.select();
    }
    const selector = /^[1-9]$/.test(key) ? `#prompt [data-number="${key}"]` : BUTTONS[key];
    const [pressed] = selector ? all(document, selector) : [];
    if (!pressed?.checkVisibility()) return;
    event.preventDefault();
    pressed.click();
  });
}
