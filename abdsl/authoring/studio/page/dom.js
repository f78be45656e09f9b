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

/**
 * @template {Element} Parent
 * @param {Parent} parent
 * @param {Child[]} children
 */
export function fill(parent, ...children) {
  parent.replaceChildren(.../** @type {(Node | string)[]} */ (children.filter(Boolean)));
  return parent;
}

/** @param {string} className @param {Child[]} children */
export const box = (className, ...children) => el("div", { className }, ...children);

/** @param {Child[]} children */
export const hint = (...children) => el("p", { className: "hint" }, ...children);

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * A button that takes no second press until its work is done.
 * @param {string} label @param {() => unknown} action
 */
export function button(label, action, className = "") {
  let busy = false;
  const onclick = async () => {
    if (busy) return;
    busy = true;
    try {
      await action();
    } finally {
      busy = false;
    }
  };
  return el("button", { type: "button", className, onclick }, label);
}

/** @param {string} label @param {string} accept @param {(files: File[]) => unknown} take */
export function fileButton(label, accept, take, { multiple = false, className = "" } = {}) {
  const input = el("input", { type: "file", accept, multiple, hidden: true });
  input.onchange = () => {
    const files = [...(input.files ?? [])];
    input.value = "";
    return files.length ? take(files) : undefined;
  };
  return el(
    "span",
    {},
    button(label, () => input.click(), className),
    input,
  );
}

/**
 * @template {HTMLElement} Target
 * @param {Target} target @param {(files: File[]) => unknown} take
 */
export function onDrop(target, take) {
  target.ondragover = (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    target.classList.add("dropping");
  };
  target.ondragleave = () => target.classList.remove("dropping");
  target.ondrop = (event) => {
    const files = [...(event.dataTransfer?.files ?? [])];
    for (const each of document.querySelectorAll(".dropping")) each.classList.remove("dropping");
    if (!files.length) return;
    event.preventDefault();
    event.stopPropagation();
    take(files);
  };
  return target;
}

/** @param {File} file @returns {Promise<string>} */
export function base64(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).replace(/^.*,/, ""));
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}

/** A message of abdsl's, with what it has in backticks set as code. @param {string} text */
export function message(text) {
  const sentence = text.charAt(0).toUpperCase() + text.slice(1);
  const parts = sentence.split("`").map((part, at) => (at % 2 ? el("code", {}, part) : part));
  return el("span", {}, ...parts);
}

/** @param {string} title @param {Child[]} children */
export function dialog(title, ...children) {
  const shown = el("dialog", { ariaLabel: title, onclose: () => shown.remove() });
  const close = button("×", () => shown.close(), "close");
  close.ariaLabel = "Close";
  document.body.append(fill(shown, el("h2", {}, title), ...children, close));
  shown.showModal();
  return shown;
}

/**
 * Ask for a few words. A failure of `use` is shown beside them, so that they can be corrected.
 * @param {string} title @param {string} label @param {string} value
 * @param {(typed: string) => Promise<unknown>} use
 */
export function ask(title, label, value, use) {
  const input = el("input", { value, required: true });
  const trouble = el("p", { className: "trouble", role: "alert" });
  const ok = el("button", { className: "primary" }, title);
  const form = el("form", {}, el("label", {}, label, input), trouble, ok);
  const shown = dialog(title, form);
  input.select();
  form.onsubmit = async (event) => {
    event.preventDefault();
    ok.disabled = true;
    try {
      await use(input.value);
      shown.close();
    } catch (error) {
      fill(trouble, message(/** @type {Error} */ (error).message));
    }
    ok.disabled = false;
  };
}

const TOAST_MILLISECONDS = 8000;
let toastTimer = 0;

/** @param {Child[]} children */
export function toast(...children) {
  fill(byId("toast"), ...children);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => fill(byId("toast")), TOAST_MILLISECONDS);
}

/**
 * Run `work` one call at a time. Calls that come meanwhile are answered by one more run.
 * @param {() => Promise<unknown>} work
 */
export function oneAtATime(work) {
  /** @type {Promise<unknown>} */
  let running = Promise.resolve();
  /** @type {Promise<unknown> | null} */
  let waiting = null;
  const start = () => {
    waiting = null;
    running = work();
    return running;
  };
  return () => {
    waiting ??= running.then(start, start);
    return waiting;
  };
}
