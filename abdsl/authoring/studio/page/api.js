/** Asking the studio's server. requests.py answers. */

/**
 * @typedef {{file: string | null, line: number, column?: number}} Place
 * @typedef {Place & {column: number, end_line: number, end_column: number}} Span
 * @typedef {Span & {code: string, severity: "error" | "warning", message: string,
 *   help: string | null, replacement: string | null}} Problem
 * @typedef {Span & {name: string, passed: boolean, message: string | null}} Scenario
 * @typedef {{text: string, version: string}} Stored
 * @typedef {{folder: string, revision: string, files: Record<string, string>,
 *   bin: {id: string, name: string, time: number}[]}} Listing
 * @typedef {{pack: Listing | null, packs: string[], name: string, place: string}} State
 * @typedef {{key: string, title: string, is_cave: boolean, image: string}} Face
 * @typedef {({kind: "card"} & Face) | {kind: "paragraph", key: string}
 *   | {kind: "broken" | "none", problems?: Problem[]}} Preview
 * @typedef {Place & {key: string, title: string, kind: string,
 *   numbers: Record<string, string> | null}} CardRow
 * @typedef {{topic: string, title: string, about: string, source: string}} Recipe
 * @typedef {{card: string, how: string, old: string[], new: string[]}} Change
 * @typedef {{label: string, notes: string[], targets: string[]}} Way
 * @typedef {Place & {key: string, kind: string, title: string, number: string,
 *   ways: Way[]}} StoryPlace
 * @typedef {{type: string, text: string}[]} Words
 * @typedef {{log: {kind: string, line: Words}[], used: number, question: Words,
 *   options: {answer: string, label: Words, detail: Words}[]}} Reading
 * @typedef {{state: "running" | "done" | "failed" | "stopped", progress?: string, done?: number,
 *   total?: number, message?: string, data?: any}} Job
 *
 * @typedef {{
 *   state: State, open: null, read: Stored, save: {version: string} | {clash: Stored},
 *   create: Place, delete: null, keep: null, bring_back: Place,
 *   import: {changes: Change[], problems: Problem[]},
 *   words: {keywords: string[], things: string[]}, problems: {title: string, problems: Problem[]},
 *   scenarios: Scenario[], preview: Preview, recipes: Recipe[], cards: CardRow[], face: Face,
 *   set_number: null, set_coins: null, give_art: null,
 *   stories: {party: string[], places: StoryPlace[]}, reading: Reading, save_scenario: Place,
 *   start_job: null, job: Job, stop_job: null,
 * }} Answers
 */

/** The server has said no, in words for the designer. */
export class Refused extends Error {
  /** @param {{error: string, problems?: Problem[]}} answer */
  constructor({ error, problems = [] }) {
    super(error);
    this.problems = problems;
  }
}

/** The server cannot be reached. */
export class Offline extends Error {
  message = "the studio is not running";
}

/**
 * @template {keyof Answers} Name
 * @param {Name} name @param {object} [request]
 * @returns {Promise<Answers[Name]>}
 */
export async function api(name, request = {}) {
  let response, answer;
  try {
    response = await fetch(`api/${name}`, { method: "POST", body: JSON.stringify(request) });
    answer = await response.json();
  } catch {
    throw new Offline();
  }
  if (!response.ok) throw new Refused(answer);
  return answer;
}
