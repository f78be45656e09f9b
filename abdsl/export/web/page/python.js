/** Asking the table session, which runs in a worker. abdsl/table/requests.py answers. */

import { box, part } from "./box.js";

/**
 * @template Result
 * @typedef {object} Answer
 * @property {Result} result
 * @property {import("./shapes.js").Frame} frame if the request can change the game
 * @property {string} [record] if it has changed
 */

/** What was asked cannot be done. The message is for the player. */
export class Refusal extends Error {}

export class Python {
  #worker = new Worker(import.meta.resolve("table/worker.js"), { type: "module" });
  /** @type {{resolve: (answer: string) => void, reject: (why: Error) => void}[]} */
  #waiting = [];
  /** How far it has started, from 0 to 1. */
  progress = 0;

  constructor() {
    this.#worker.onmessage = ({ data }) => {
      if ("progress" in data) this.progress = data.progress;
      else if ("failure" in data) this.#waiting.shift()?.reject(new Error(data.failure));
      else this.#waiting.shift()?.resolve(data.answer);
    };
    this.#worker.onerror = ({ message }) => this.#waiting.shift()?.reject(new Error(message));
    this.ready = this.#start();
  }

  async #start() {
    const names = Object.keys(box.sizes).filter((name) => name !== "pictures");
    const files = await Promise.all(names.map(async (name) => [name, await part(name)]));
    await this.#send({ files: Object.fromEntries(files) });
  }

  /** @param {object} message @returns {Promise<string>} */
  #send(message) {
    this.#worker.postMessage(message);
    return new Promise((resolve, reject) => this.#waiting.push({ resolve, reject }));
  }

  /** @template Result @param {[string, ...unknown[]]} request @returns {Promise<Answer<Result>>} */
  async ask(...request) {
    await this.ready;
    const answer = JSON.parse(await this.#send({ request: JSON.stringify(request) }));
    if ("refusal" in answer) throw new Refusal(answer.refusal);
    if ("failure" in answer) throw new Error(answer.failure, { cause: answer.record });
    return answer;
  }
}
