// Reads one encounter, stopping wherever the table has something to tell it.
//
// The address says how far the story has come: `#17/0/5` is paragraph 17, its first choice, then 5
// lanterns. The page is drawn afresh from that, so a reload loses nothing. What lies past the first
// open question is never put into the page. Text only ever goes in as text nodes.
export {};

// The data, as reader.py and steps.py write it.

/** @typedef {{type: string, text: string, key?: string}} Part */
/** @typedef {{depth: number, role: string, parts: Part[]}} Line */
/** @typedef {{label: string, terms: Part[], explore: string, steps: Step[]}} Choice */
/** @typedef {{question: Part[], on_yes: boolean, steps: Step[]}} Branch */
/** @typedef {{lanterns: number, steps: Step[]}} Tier */
/** @typedef {{type: "prose", parts: Part[]}} Prose */
/** @typedef {{type: "effects", lines: Line[], ends: boolean}} Effects */
/** @typedef {{type: "settle", success: boolean}} Settle */
/** @typedef {{type: "goto", number: string, parts: Part[]}} Goto */
/** @typedef {{type: "group", head: Part[], runs: "once" | "maybe" | "often", steps: Step[]}} Group */
/** @typedef {{type: "branches", branches: Branch[]}} Branches */
/** @typedef {{type: "roll", cases: {low: number, high: number, steps: Step[]}[]}} Roll */
/** @typedef {{type: "question", choices: Choice[]}} Question */
/** @typedef {{type: "test", explore: string, tiers: Tier[], success: Step[], failure: Step[]}} Test */
/** @typedef {Prose | Effects | Settle | Goto | Group | Branches | Roll | Question | Test} Step */
/** @typedef {{number: string, art: string, steps: Step[]}} Paragraph */
/** @typedef {{key: string, title: string, faces: string[]}} Cave */
/**
 * @typedef {object} Data
 * @property {Record<string, string>} words
 * @property {{prefix: string, title: string}[]} books
 * @property {{title: string, caves: Cave[]}[]} packs
 * @property {Record<string, string>} icons
 * @property {string} picture
 * @property {Paragraph[]} paragraphs
 */

/**
 * What an entry of the browser's history holds besides its address.
 * @typedef {object} Visit
 * @property {string} [book] The prefix of the book that is picked.
 * @property {string} [cave] The key of the cave that is picked.
 * @property {number} [die] The roll that led from that cave to this story.
 * @property {boolean} [undoable] Whether the entry before this one is what Undo should show.
 */

/** @typedef {Node | string} Child */

const DIE = [1, 2, 3, 4, 5, 6];
/** How long a new screen ignores taps, in milliseconds, so that a double tap counts once. */
const DOUBLE_TAP = 500;

/** @param {string} selector */
const the = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));

/** @type {Data} */
const data = JSON.parse(the("#book").textContent ?? "");
const words = data.words;
const paragraphs = new Map(data.paragraphs.map((paragraph) => [paragraph.number, paragraph]));
const caves = new Map(data.packs.flatMap((pack) => pack.caves).map((cave) => [cave.key, cave]));
const page = the("main");

// Pieces of the page

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {Child[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
function element(tag, properties, ...children) {
  const node = document.createElement(tag);
  // Each text runs its own way, since a translation may be partial and a pack in any script.
  if (["p", "label", "button", "bdi"].includes(tag)) node.dir = "auto";
  Object.assign(node, properties).append(...children);
  return node;
}

/** @type {(className: string, onclick: () => void, ...children: Child[]) => HTMLButtonElement} */
const button = (className, onclick, ...children) =>
  element("button", { type: "button", className, onclick }, ...children);

/** @type {(...children: Child[]) => HTMLElement} */
const row = (...children) => element("div", { className: "row" }, ...children);

/** @type {(text: string, number: string | number) => string} */
const withNumber = (text, number) => text.replace("{number}", () => String(number));

/** @type {(key: string, alt?: string) => HTMLElement} */
const icon = (key, alt = "") => element("img", { className: "icon", src: data.icons[key], alt });

/** @type {(face: number) => HTMLElement} */
const dieIcon = (face) => icon(`die${face}`, String(face));

/** @type {(src: string, className: string) => HTMLElement} */
const scene = (src, className) => element("img", { className, src, alt: "" });

/** @param {(face: number) => void} choose */
function dice(choose) {
  const faces = DIE.map((face) => button("die", () => choose(face), dieIcon(face)));
  return element("div", { className: "dice" }, ...faces);
}

/**
 * @param {Part[]} parts
 * @returns {Child[]}
 */
function inline(parts, { links = true } = {}) {
  // A number is never parted from its icon by the end of a line.
  /** @param {number} index */
  const amountAt = (index) => {
    const beforeIcon = parts[index]?.type === "text" && parts[index + 1]?.type === "icon";
    return (beforeIcon && parts[index].text.match(/\d+[ \u00a0]$/)?.[0]) || "";
  };
  return parts.map(({ type, text, key }, index) => {
    if (type === "text") return text.slice(0, text.length - amountAt(index).length);
    if (type === "icon") {
      const picture = key && key in data.icons ? icon(key) : "";
      return element("span", { className: "item" }, amountAt(index - 1), picture, text);
    }
    if (type === "link" && links) return link(text);
    if (type === "break") return element("br", {});
    if (type === "italic") return element("i", {}, text);
    return element("b", {}, type === "bold italic" ? element("i", {}, text) : text);
  });
}

/** @param {string} number */
function link(number) {
  /** @param {Event} event */
  const onclick = (event) => {
    event.preventDefault();
    go([number], { book: visit().book });
  };
  return element("a", { href: `#${number}`, onclick }, number);
}

// Moving between screens

/** @returns {Visit} */
const visit = () => history.state ?? {};

/** The paragraph's number, and then the answers so far. */
const address = () =>
  (new URLSearchParams(`at=${location.hash.slice(1)}`).get("at") ?? "").toUpperCase().split("/");

/** @param {Visit} changes */
const remember = (changes) => history.replaceState({ ...visit(), ...changes }, "");

/** @type {(path: (string | number)[], state: Visit) => void} */
function go(path, state) {
  history.pushState({ ...state, undoable: true }, "", `#${path.join("/")}`);
  draw();
}

// Undo leaves no entry behind it, or the browser's Back would bring the undone answer back.
function undo() {
  if (visit().undoable) {
    history.back();
  } else {
    history.replaceState(visit(), "", `#${address().slice(0, -1).join("/")}`);
    draw();
  }
}

// A story

// What a step returns to say that the lines below it are not to be read.
const WAITING = Symbol("waiting");
const ENDED = Symbol("ended");
/** @typedef {typeof WAITING | typeof ENDED | string | null} Stop A string is where to go on. */

class Encounter {
  /**
   * @param {string} number
   * @param {number[]} answers
   */
  constructor(number, answers) {
    this.number = number;
    this.answers = answers;
    this.used = 0;
    /** @type {boolean | null} */
    this.succeeded = null;
  }

  /**
   * The answer already given to the next question, if it is one that the question allows.
   * @param {number} lowest
   * @param {number} highest
   */
  answer(lowest, highest) {
    const answer = this.answers[this.used];
    if (!Number.isInteger(answer) || answer < lowest || answer > highest) return null;
    this.used += 1;
    return answer;
  }

  /** @type {(...children: Child[]) => Stop} */
  ask(...children) {
    page.append(element("section", { className: "ask" }, ...children));
    return WAITING;
  }

  /** @type {(question: Part[], yes: string, no: string) => Stop} */
  askEither(question, yes, no) {
    const buttons = [button("", () => this.reply(1), yes), button("", () => this.reply(0), no)];
    return this.ask(element("p", {}, ...inline(question)), row(...buttons));
  }

  /** @param {number} answer */
  reply(answer) {
    go([this.number, ...this.answers.slice(0, this.used), answer], visit());
  }

  /** @param {Child[]} children */
  said(...children) {
    page.append(element("p", { className: "said" }, ...children));
  }

  read() {
    /** @type {Stop} */
    let next = this.number;
    while (typeof next === "string") {
      const paragraph = /** @type {Paragraph} */ (paragraphs.get(next));
      page.append(element("h2", {}, next), paragraph.art && scene(paragraph.art, "art"));
      next = this.run(paragraph.steps);
    }
    if (next === WAITING) return;
    if (this.succeeded !== null) {
      const [result, cave] = this.succeeded ? ["success", "keep"] : ["failure", "putBack"];
      const heading = element("b", {}, words[result]);
      page.append(element("p", { className: `result ${result}` }, heading, words[cave]));
    }
    page.append(button("main", () => go([], { book: visit().book }), words.next));
  }

  /** @type {(steps: Step[]) => Stop} */
  run(steps) {
    for (const step of steps) {
      const stop = /** @type {(step: Step) => Stop} */ (this[step.type]).call(this, step);
      if (stop) return stop;
    }
    return null;
  }

  /** @type {(step: Prose) => Stop} */
  prose(step) {
    page.append(element("p", { className: "prose" }, ...inline(step.parts)));
    return null;
  }

  /** @type {(step: Effects) => Stop} */
  effects(step) {
    const lines = step.lines.map((line) => {
      const node = element("p", { className: line.role }, ...inline(line.parts));
      node.style.marginInlineStart = `${line.depth}em`;
      return node;
    });
    page.append(element("div", { className: "effects" }, ...lines));
    return step.ends ? ENDED : null;
  }

  /** @type {(step: Settle) => Stop} */
  settle(step) {
    this.succeeded = step.success;
    return ENDED;
  }

  /** @type {(step: Goto) => Stop} */
  goto(step) {
    if (this.answer(0, 0) !== null) return step.number;
    return this.ask(button("main", () => this.reply(0), ...inline(step.parts, { links: false })));
  }

  /** @type {(step: Group) => Stop} */
  group(step) {
    if (step.runs === "once") {
      this.said(...inline(step.head));
      return this.run(step.steps);
    }
    const again = step.runs === "often";
    const [yes, no] = again ? [words.another, words.noMore] : [words.goOn, words.cannot];
    do {
      const answer = this.answer(0, 1);
      if (answer === null) return this.askEither(step.head, yes, no);
      this.said(...inline(step.head), answer ? "" : element("b", { className: "answer" }, no));
      if (!answer) return null;
      const stop = this.run(step.steps);
      if (stop) return stop;
    } while (again);
    return null;
  }

  /** @type {(step: Branches) => Stop} */
  branches(step) {
    for (const branch of step.branches) {
      if (!branch.question.length) return this.run(branch.steps);
      const answer = this.answer(0, 1);
      if (answer === null) return this.askEither(branch.question, words.yes, words.no);
      const word = element("b", { className: "answer" }, answer ? words.yes : words.no);
      this.said(...inline(branch.question), " ", word);
      if (Boolean(answer) === branch.on_yes) return this.run(branch.steps);
    }
    return null;
  }

  /** @type {(step: Roll) => Stop} */
  roll(step) {
    const face = this.answer(1, DIE.length);
    if (face === null) {
      const faces = dice((each) => this.reply(each));
      return this.ask(element("p", {}, words.die), faces);
    }
    this.said(words.die, " ", dieIcon(face));
    return this.run(step.cases.find((each) => each.low <= face && face <= each.high)?.steps ?? []);
  }

  /** @type {(step: Question) => Stop} */
  question({ choices }) {
    // With terms on every choice, it may be that none is open to the player.
    const canRefuse = choices.every((choice) => choice.terms.length);
    const chosen = this.answer(0, canRefuse ? choices.length : choices.length - 1);
    if (chosen === null) {
      const buttons = choices.map((choice, index) =>
        button(
          "choice",
          () => this.reply(index),
          element("b", {}, choice.label),
          element("bdi", { className: "explore" }, choice.explore),
          element("bdi", { className: "terms" }, ...inline(choice.terms)),
        ),
      );
      if (canRefuse) buttons.push(button("", () => this.reply(choices.length), words.none));
      return this.ask(...buttons);
    }
    if (chosen === choices.length) return null;
    const { label, terms, steps } = choices[chosen];
    this.said(
      element("b", { className: "label" }, label),
      " ",
      element("bdi", {}, ...inline(terms)),
    );
    return this.run(steps);
  }

  /** @type {(step: Test) => Stop} */
  test(step) {
    const lanterns = this.answer(0, Infinity);
    if (lanterns === null) return this.ask(lanternForm(step.explore, (n) => this.reply(n)));
    this.said(icon("lantern"), withNumber(words.counted, lanterns));
    const tier = step.tiers.filter((each) => each.lanterns <= lanterns).pop();
    this.succeeded = Boolean(tier);
    return this.run(tier ? [...step.success, ...tier.steps] : step.failure);
  }
}

/** @type {(explore: string, reply: (lanterns: number) => void) => HTMLElement} */
function lanternForm(explore, reply) {
  const field = element("input", { id: "lanterns", type: "number", inputMode: "numeric" });
  Object.assign(field, { min: "0", max: "999999", required: true });
  /** @type {(sign: string, by: number) => HTMLElement} */
  const nudge = (sign, by) => {
    const change = () => {
      field.valueAsNumber = Math.max(0, Number(field.value) + by);
    };
    return button("nudge", change, sign);
  };
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    reply(Number(field.value));
  };
  return element(
    "form",
    { onsubmit },
    element("p", { className: "explore" }, explore),
    element("label", { htmlFor: "lanterns" }, words.lanterns),
    row(nudge("−", -1), field, nudge("+", 1)),
    element("button", { className: "main" }, words.reveal),
  );
}

// The first screen

/**
 * The number that is meant, as the book prints it: `db 05` is DB5. Nonsense stays as it is.
 * @param {string} typed
 * @param {string} prefix For a number that is typed without letters.
 */
function printedNumber(typed, prefix) {
  // Arabic and Persian keyboards have digits of their own.
  const text = typed.normalize("NFKC").toUpperCase().trim();
  const latin = text.replace(/[٠-٩۰-۹]/g, (digit) => String(digit.charCodeAt(0) % 16));
  const found = latin.match(/^(?:([A-Z]+)[\s./-]*)?0*(\d+)$/);
  return found ? (found[1] ?? prefix) + found[2] : text;
}

/** @param {string} missing A number that was asked for and is in no book. */
function numberForm(missing) {
  const options = data.books.map(
    ({ prefix, title }) => new Option(prefix ? `${title} (${prefix})` : title, prefix),
  );
  const book = element("select", { id: "pack", ariaLabel: words.pack }, ...options);
  book.hidden = options.length < 2;
  book.selectedIndex = Math.max(
    0,
    options.findIndex((option) => option.value === visit().book),
  );
  const letters = element("span", { className: "letters" }, book.value);
  book.onchange = () => {
    letters.textContent = book.value;
    remember({ book: book.value });
  };
  const field = element("input", { id: "number", inputMode: "numeric", autocomplete: "off" });
  const problem = element("p", { className: "problem", role: "alert" });
  problem.textContent = missing && withNumber(words.missing, missing);
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    const number = printedNumber(field.value, book.value);
    if (paragraphs.has(number)) return go([number], { book: book.value });
    problem.textContent = number ? withNumber(words.missing, number) : words.empty;
    field.select();
  };
  return element(
    "form",
    { className: "ask", onsubmit },
    element("label", { htmlFor: "number" }, words.number),
    book,
    element("div", { className: "row", dir: "ltr" }, letters, field),
    problem,
    element("button", { className: "main" }, words.read),
  );
}

function caveForm() {
  const order = new Intl.Collator(undefined, { numeric: true });
  const groups = data.packs.map((pack) => {
    const sorted = [...pack.caves].sort((one, other) => order.compare(one.title, other.title));
    const options = sorted.map((cave) => new Option(cave.title, cave.key));
    return element("optgroup", { label: pack.title }, ...options);
  });
  // With several caves none is picked at first, so that no story is read by oversight.
  const blank = caves.size > 1 ? [new Option(words.pickCave, "")] : [];
  const picked = element("select", { id: "cave" }, ...blank, ...groups);
  if (caves.has(visit().cave ?? "")) picked.value = visit().cave ?? "";
  const problem = element("p", { className: "problem", role: "alert" });
  picked.onchange = () => {
    problem.textContent = "";
    remember({ cave: picked.value });
  };
  const faces = dice((die) => {
    const cave = caves.get(picked.value);
    if (cave) go([cave.faces[die - 1]], { book: visit().book, cave: cave.key, die });
    else problem.textContent = words.noCave;
  });
  const label = element("label", { htmlFor: "cave" }, words.cave);
  return element("section", { className: "ask" }, label, picked, problem, faces);
}

// The whole page

/** The cave and the die that led to this story, so that a slip is seen before it is read out. */
function origin() {
  const { cave = "", die } = visit();
  const title = caves.get(cave)?.title;
  return title && die ? element("p", { className: "origin" }, title, " ", dieIcon(die)) : "";
}

let settling = 0;

function ignoreTaps() {
  document.body.classList.add("settling");
  clearTimeout(settling);
  settling = setTimeout(() => document.body.classList.remove("settling"), DOUBLE_TAP);
}

function draw() {
  const [number, ...answers] = address();
  const isStory = paragraphs.has(number);
  the("#undo").hidden = !isStory;
  if (isStory) {
    page.replaceChildren(origin());
    new Encounter(
      number,
      answers.map((answer) => Number.parseInt(answer, 10)),
    ).read();
  } else {
    page.replaceChildren(
      scene(data.picture, "scene"),
      numberForm(number),
      caves.size ? caveForm() : "",
    );
  }
  // Carry on from the last thing answered, or from the top of a new paragraph.
  const marks = /** @type {HTMLElement[]} */ ([...page.querySelectorAll("h2, .said")]);
  const place = answers.length ? (marks.pop() ?? page) : page;
  place.tabIndex = -1;
  place.focus({ preventScroll: true });
  place.scrollIntoView();
  ignoreTaps();
}

history.scrollRestoration = "manual";
the("#undo").onclick = undo;
the("h1 a").onclick = (event) => {
  event.preventDefault();
  go([], { book: visit().book });
};
window.addEventListener("popstate", draw);
draw();
