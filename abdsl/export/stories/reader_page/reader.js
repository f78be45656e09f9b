// Reads one encounter, stopping wherever the table has something to tell it.
//
// All state is in the address: `#17/0/5` is paragraph 17, its first choice, then 5 lanterns. The
// page is drawn afresh from that, so Back undoes a slip and a reload loses nothing. What lies past
// the first open question is never put into the page. Text only ever goes in as text nodes.
"use strict";

const book = JSON.parse(document.getElementById("book").textContent);
const words = book.words;
const paragraphs = new Map(book.paragraphs.map((paragraph) => [paragraph.number, paragraph]));
const icons = new Map(Object.entries(book.icons));
const page = document.querySelector("main");
const DIE = [1, 2, 3, 4, 5, 6];

function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

const button = (className, onclick, ...children) =>
  element("button", { type: "button", className, onclick }, ...children);
const filled = (text, values) => text.replace(/\{(\w+)\}/g, (_, name) => values[name]);
const icon = (key, alt = "") => element("img", { className: "icon", src: icons.get(key), alt });

function inline(parts, { links = true } = {}) {
  // A number is never parted from its icon by the end of a line.
  const amountAt = (index) => {
    const beforeIcon = parts[index]?.type === "text" && parts[index + 1]?.type === "icon";
    return beforeIcon ? parts[index].text.match(/(\d+ )?$/)[0] : "";
  };
  return parts.map((part, index) => {
    if (part.type === "text") return part.text.slice(0, part.text.length - amountAt(index).length);
    if (part.type === "icon") {
      return element("span", { className: "item" }, amountAt(index - 1), icon(part.key), part.text);
    }
    if (part.type === "link" && links) return element("a", { href: `#${part.text}` }, part.text);
    return element("b", {}, part.text);
  });
}

function dice(choose) {
  const faces = DIE.map((face) => button("die", () => choose(face), icon(`die${face}`, face)));
  return element("div", { className: "dice" }, ...faces);
}

// What a step returns to say that the lines below it are not to be read.
const WAITING = Symbol("waiting");
const ENDED = Symbol("ended");

class Encounter {
  constructor(number, answers) {
    this.path = [number];
    this.answers = answers;
    this.succeeded = null;
  }

  // The answer already given to the next question, if it is one that the question allows.
  answer(isAllowed) {
    const answer = this.answers[this.path.length - 1];
    if (!Number.isInteger(answer) || answer < 0 || !isAllowed(answer)) return null;
    this.path.push(answer);
    return answer;
  }

  ask(...children) {
    page.append(element("section", { className: "ask" }, ...children));
    return WAITING;
  }

  reply(answer) {
    location.hash = [...this.path, answer].join("/");
  }

  said(...children) {
    page.append(element("p", { className: "said" }, ...children));
  }

  read(number) {
    let next = number;
    while (typeof next === "string") {
      page.append(element("h2", {}, next));
      next = this.run(paragraphs.get(next).steps);
    }
    if (next === WAITING) return;
    if (this.succeeded !== null) {
      const [result, cave] = this.succeeded ? ["success", "keep"] : ["failure", "putBack"];
      const heading = element("b", {}, words[result]);
      page.append(element("p", { className: `result ${result}` }, heading, words[cave]));
    }
    page.append(button("main", () => (location.hash = ""), words.next));
  }

  // Returns WAITING, ENDED, the number to go on at, or nothing if the steps simply ran out.
  run(steps) {
    for (const step of steps) {
      const stop = this[step.type](step);
      if (stop) return stop;
    }
  }

  prose(step) {
    page.append(element("p", { className: "prose" }, step.text));
  }

  effects(step) {
    const lines = step.lines.map((line) => {
      const node = element("p", { className: line.role }, ...inline(line.parts));
      node.style.marginLeft = `${line.depth}em`;
      return node;
    });
    page.append(element("div", { className: "effects" }, ...lines));
  }

  settle(step) {
    this.succeeded = step.success;
    return ENDED;
  }

  goto(step) {
    if (this.answer((answer) => answer === 0) !== null) return step.number;
    return this.ask(button("main", () => this.reply(0), ...inline(step.parts, { links: false })));
  }

  group(step) {
    this.said(...inline(step.head));
    return this.run(step.steps);
  }

  branches(step) {
    for (const branch of step.branches) {
      if (branch.otherwise) return this.run(branch.steps);
      const answer = this.answer((each) => each < 2);
      if (answer === null) {
        const yes = button("", () => this.reply(1), words.yes);
        const no = button("", () => this.reply(0), words.no);
        const row = element("div", { className: "row" }, yes, no);
        return this.ask(element("p", {}, ...inline(branch.head)), row);
      }
      this.said(...inline(branch.head), " ", element("b", {}, answer ? words.yes : words.no));
      if (answer) return this.run(branch.steps);
    }
  }

  roll(step) {
    const face = this.answer((answer) => DIE.includes(answer));
    if (face === null) return this.ask(element("p", {}, words.die), dice((f) => this.reply(f)));
    this.said(words.die, " ", icon(`die${face}`, face));
    return this.run(step.cases.find((each) => each.low <= face && face <= each.high).steps);
  }

  question(step) {
    // With terms on every choice, it may be that none is open to the player.
    const count = step.choices.length + step.choices.every((choice) => choice.terms.length);
    const chosen = this.answer((answer) => answer < count);
    if (chosen === null) {
      const buttons = step.choices.map((choice, index) =>
        button(
          "choice",
          () => this.reply(index),
          element("b", {}, choice.label),
          element("span", { className: "explore" }, choice.explore),
          element("span", { className: "terms" }, ...inline(choice.terms)),
        ),
      );
      if (count > buttons.length) buttons.push(button("", () => this.reply(count - 1), words.none));
      return this.ask(...buttons);
    }
    if (chosen === step.choices.length) return;
    const choice = step.choices[chosen];
    this.said(element("b", { className: "label" }, choice.label), " ", ...inline(choice.terms));
    return this.run(choice.steps);
  }

  test(step) {
    const lanterns = this.answer(() => true);
    if (lanterns === null) return this.ask(this.lanternForm(step));
    this.said(icon("lantern"), filled(words.counted, { number: lanterns }));
    const tier = step.tiers.filter((each) => each.lanterns <= lanterns).pop();
    this.succeeded = Boolean(tier);
    return this.run(tier ? [...step.success, ...tier.steps] : step.failure);
  }

  lanternForm(step) {
    const field = element("input", { id: "lanterns", type: "number", min: 0, max: 999999, required: true });
    field.inputMode = "numeric";
    const nudge = (sign, by) =>
      button("nudge", () => (field.value = Math.max(0, Number(field.value) + by)), sign);
    const onsubmit = (event) => {
      event.preventDefault();
      this.reply(Number(field.value));
    };
    return element(
      "form",
      { onsubmit },
      element("p", { className: "explore" }, step.explore),
      element("label", { htmlFor: "lanterns" }, words.lanterns),
      element("div", { className: "row" }, nudge("−", -1), field, nudge("+", 1)),
      element("button", { className: "main" }, words.reveal),
    );
  }
}

function numberForm(missing) {
  const prefixes = book.prefixes.map((each) => new Option(each.prefix || each.title, each.prefix));
  const pack = element("select", { id: "pack", ariaLabel: words.pack }, ...prefixes);
  pack.hidden = prefixes.length === 1 && !book.prefixes[0].prefix;
  const field = element("input", { id: "number", required: true, autocomplete: "off" });
  field.inputMode = "numeric";
  const onsubmit = (event) => {
    event.preventDefault();
    const typed = field.value.toUpperCase().replace(/[\s/-]/g, "");
    location.hash = encodeURIComponent(/^\d+$/.test(typed) ? pack.value + Number(typed) : typed);
  };
  const problem = missing ? filled(words.missing, { number: missing }) : "";
  return element(
    "form",
    { className: "ask", onsubmit },
    element("label", { htmlFor: "number" }, words.number),
    element("div", { className: "row" }, pack, field),
    element("p", { className: "problem", role: "alert" }, problem),
    element("button", { className: "main" }, words.read),
  );
}

function caveForm() {
  const names = book.caves.map((cave, index) => new Option(cave.title, index));
  const cave = element("select", { id: "cave" }, ...names);
  return element(
    "section",
    { className: "ask" },
    element("label", { htmlFor: "cave" }, words.cave),
    cave,
    dice((face) => (location.hash = book.caves[cave.value].faces[face - 1])),
  );
}

function draw() {
  const [typed, ...answers] = new URLSearchParams(`at=${location.hash.slice(1)}`).get("at").split("/");
  const number = typed.toUpperCase();
  const undo = document.getElementById("undo");
  undo.hidden = !paragraphs.has(number);
  undo.onclick = () => (location.hash = [number, ...answers].slice(0, -1).join("/"));
  page.replaceChildren();
  if (undo.hidden) {
    page.append(element("img", { className: "scene", src: book.picture, alt: "" }));
    page.append(numberForm(number), ...(book.caves.length ? [caveForm()] : []));
  } else {
    new Encounter(number, answers.map((answer) => parseInt(answer, 10))).read(number);
  }
  // Carry on from the last thing answered, or from the top of a new paragraph.
  const place = [...page.querySelectorAll("h2, .said")].pop() ?? page;
  place.tabIndex = -1;
  place.focus({ preventScroll: true });
  place.scrollIntoView();
}

window.addEventListener("hashchange", draw);
draw();
