/** Long work on the server, with its progress and a button to stop it. */

import { api, Offline, Refused } from "./api.js";
import { box, button, el, fill, message } from "./dom.js";

const POLL_MILLISECONDS = 400;
const MOST_PROBLEMS = 3;

/** @param {Refused} error */
export function refusal(error) {
  const first = error.problems
    .slice(0, MOST_PROBLEMS)
    .map((x) => el("small", {}, message(x.message)));
  const where = first.length ? "; they are listed under Write." : "";
  return el("p", { className: "trouble" }, message(error.message + where), ...first);
}

export class Job {
  element = box("job");
  #run = 0;

  /** @param {import("./documents.js").Documents} documents @param {string} kind */
  constructor(documents, kind) {
    this.documents = documents;
    this.kind = kind;
  }

  /** The address of what it made. Each run has its own, so that a frame loads it anew. */
  get result() {
    return `result/${this.kind}?run=${this.#run}`;
  }

  /**
   * @param {{paper?: string, records?: Record<string, string>}} [options]
   * @returns {Promise<import("./api.js").Job | null>} null if it failed or was stopped
   */
  async run({ paper = "a4", records = {} } = {}) {
    const [{ kind }, run] = [this, ++this.#run];
    const [bar, words] = [el("progress", { ariaLabel: "Progress" }), el("span", {}, "Starting…")];
    try {
      await this.documents.flush();
      await api("start_job", { kind, paper, records });
      fill(
        this.element,
        bar,
        words,
        button("Stop", () => api("stop_job", { kind })),
      );
      for (;;) {
        const job = await api("job", { kind });
        if (run !== this.#run) return null;
        if (job.state !== "running") return this.#ended(job);
        if (job.total) Object.assign(bar, { max: job.total, value: job.done });
        fill(words, job.progress ?? "Starting…");
        await new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS));
      }
    } catch (error) {
      if (!(error instanceof Refused || error instanceof Offline)) throw error;
      fill(
        this.element,
        refusal(error instanceof Refused ? error : new Refused({ error: error.message })),
      );
      return null;
    }
  }

  /** @param {import("./api.js").Job} job */
  #ended(job) {
    const failure = el("pre", { className: "trouble" }, job.message);
    fill(this.element, job.state === "failed" && failure, job.state === "stopped" && "Stopped.");
    return job.state === "done" ? job : null;
  }
}

/** A frame for a page that a job made. It has no rights, since it holds users' words. @param {string} title @param {string} src */
export function pageFrame(title, src) {
  const frame = el("iframe", { title, src });
  frame.setAttribute("sandbox", "");
  return frame;
}
