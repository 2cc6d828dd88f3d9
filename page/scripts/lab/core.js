// The page's end of a worker that runs the core. Each job has its own, so none waits for another.

/** @import { Answers } from "./types.js" */
import { byId, embeddedData } from "#dom";

const SECONDS_FOR_A_MOVE = 5;

const compiled = await WebAssembly.compile(await embeddedData().arrayBuffer());
const script = URL.createObjectURL(new Blob([byId("worker", HTMLScriptElement).text], { type: "text/javascript" }));

/** @type {Map<string, Uint8Array>} The files of the models that requests may name. */
export const models = new Map();

/** @type {{listing: string | null}} The positions of the student's game, once it has been listed. */
export const ownGame = { listing: null };

export class Core {
  /** @type {Worker | null} */
  #worker = null;
  /** @type {{resolve: (answer: any) => void, reject: (problem: string) => void}[]} In the order of asking. */
  #waiting = [];
  /** @type {WeakSet<Uint8Array>} */
  #sent = new WeakSet();
  /** @type {string | null} */
  #listingSent = null;
  #watchdog = 0;

  /**
   * @template {keyof Answers} Name
   * @param {Name} ask
   * @param {object} details
   * @returns {Promise<Answers[Name]>} It is rejected with a message for the user.
   */
  ask(ask, details = {}) {
    if (ownGame.listing !== this.#listingSent) {
      this.#listingSent = ownGame.listing;
      // It has been checked, and a worker answers in order.
      this.ask("game", ownGame).catch(() => {});
    }
    (this.#worker ??= this.#start()).postMessage({ ask, ...details });
    return new Promise((resolve, reject) => this.#waiting.push({ resolve, reject }));
  }

  /** @returns {boolean} Whether it still holds what it was told. */
  get isAlive() {
    return this.#worker !== null;
  }

  /**
   * Hands over those of the `models` that the worker lacks. One for rules that have since changed is left out.
   * @returns {Promise<void>}
   */
  async sendModels() {
    for (const [name, file] of [...models]) {
      if (!this.#sent.has(file)) await this.ask("keep", { name, file }).catch(() => {});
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
    this.#listingSent = null;
  }

  /** @returns {Worker} */
  #start() {
    const worker = new Worker(script);
    worker.postMessage(compiled);
    worker.onmessage = ({ data }) => {
      if ("occasion" in data) this.#watch(data.occasion, data.culprit);
      else if ("fatal" in data) this.#fail(data.fatal);
      else if ("problem" in data) this.#waiting.shift()?.reject(data.problem);
      else this.#waiting.shift()?.resolve(data.answer);
    };
    return worker;
  }

  /**
   * @param {string | null} occasion What a student's code has been asked, or null once it has answered.
   * @param {string} culprit
   * @returns {void}
   */
  #watch(occasion, culprit = "your bot") {
    clearTimeout(this.#watchdog);
    if (occasion === null) return;
    const problem = `${occasion}, ${culprit} was still running after ${SECONDS_FOR_A_MOVE} seconds; look for a loop that never ends`;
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
