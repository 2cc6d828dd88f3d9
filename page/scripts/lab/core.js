// The page's end of a worker that runs the core. Each job has its own, so none waits for another.

/** @import { Answers } from "./types.js" */
import { byId, embeddedData } from "#dom";

const SECONDS_FOR_A_MOVE = 5;

const compiled = await WebAssembly.compile(await embeddedData().arrayBuffer());
const script = URL.createObjectURL(new Blob([byId("worker", HTMLScriptElement).text], { type: "text/javascript" }));

/** The name of the model in training. */
export const LEARNER = "your learner";

/** @type {Map<string, Uint8Array>} The files of the models that requests may name. */
export const models = new Map();

export class Core {
  /** @type {Worker | null} */
  #worker = null;
  /** @type {{resolve: (answer: any) => void, reject: (problem: string) => void}[]} In the order of asking. */
  #waiting = [];
  /** @type {WeakSet<Uint8Array>} */
  #sent = new WeakSet();
  #watchdog = 0;

  /**
   * @template {keyof Answers} Name
   * @param {Name} ask
   * @param {object} details
   * @returns {Promise<Answers[Name]>} It is rejected with a message for the user.
   */
  ask(ask, details = {}) {
    (this.#worker ??= this.#start()).postMessage({ ask, ...details });
    return new Promise((resolve, reject) => this.#waiting.push({ resolve, reject }));
  }

  /** Hands over those of the `models` that the worker lacks. @returns {Promise<void>} */
  async sendModels() {
    for (const [name, file] of [...models]) {
      if (!this.#sent.has(file)) await this.ask("keep", { name, file });
      this.#sent.add(file);
    }
  }

  /** Ends any work at once, so that whatever awaits an answer never goes on. @returns {void} */
  interrupt() {
    if (this.#waiting.length === 0) return;
    clearTimeout(this.#watchdog);
    if (this.#worker) this.#worker.onmessage = null;
    this.#worker?.terminate();
    this.#worker = null;
    this.#waiting = [];
    this.#sent = new WeakSet();
  }

  /** @returns {Worker} */
  #start() {
    const worker = new Worker(script);
    worker.postMessage(compiled);
    worker.onmessage = ({ data }) => {
      if ("occasion" in data) this.#watch(data.occasion);
      else if ("fatal" in data) this.#fail(data.fatal);
      else if ("problem" in data) this.#waiting.shift()?.reject(data.problem);
      else this.#waiting.shift()?.resolve(data.answer);
    };
    return worker;
  }

  /**
   * @param {string | null} occasion What a student's code has been asked, or null once it has answered.
   * @returns {void}
   */
  #watch(occasion) {
    clearTimeout(this.#watchdog);
    if (occasion === null) return;
    const problem = `${occasion}, your bot was still running after ${SECONDS_FOR_A_MOVE} seconds; look for a loop that never ends`;
    this.#watchdog = setTimeout(() => this.#fail(problem), SECONDS_FOR_A_MOVE * 1000);
  }

  /**
   * @param {string} problem
   * @returns {void}
   */
  #fail(problem) {
    this.#waiting.forEach(({ reject }) => reject(problem));
    this.interrupt();
  }
}
