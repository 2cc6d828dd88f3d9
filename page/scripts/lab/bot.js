// Runs a student's bot in the worker, and watches it for dice. `src/lab/bot.rs` is the other end.

/* exported StudentsBot */

/**
 * @typedef {object} BotQuestion
 * @property {string} position
 * @property {string} mover
 * @property {number[]} legal
 * @property {number} run Which of the two runs of the code answers. It seeds the dice of loading.
 * @property {boolean} isFresh Whether to load the code anew for this question.
 * @property {number} seed
 * @property {number} count
 */

/** @typedef {{move: (board: string[], me: string, legal: number[]) => unknown, loadedWithDice: boolean}} Loaded */

class StudentsBot {
  /** In seconds. */
  static #QUICK_ANSWER = 20e-6;
  static #LONGEST_QUICK_ANSWER = 0.02;
  static #state = 0;
  static #rolledDice = false;
  static #readClock = false;
  static #now = performance.now.bind(performance);
  /** @type {Set<string> | undefined} */
  static #ownGlobals;

  static {
    // A Weyl sequence with the finaliser of MurmurHash3.
    Math.random = () => {
      this.#rolledDice = true;
      let bits = (this.#state = (this.#state + 0x9e3779b9) | 0);
      bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
      bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
      return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
    };
    // Like the clock, these cannot be repeated.
    const watch = /** @type {(real: any) => any} */ (real) =>
      new Proxy(real, {
        apply: (...call) => ((this.#readClock = true), Reflect.apply(...call)),
        construct: (...call) => ((this.#readClock = true), Reflect.construct(...call)),
      });
    Date.now = watch(Date.now);
    globalThis.Date = watch(Date);
    performance.now = watch(performance.now);
    crypto.getRandomValues = watch(crypto.getRandomValues);
  }

  #code;
  /** @type {Loaded[]} */
  #runs;

  /** @param {string} code */
  constructor(code) {
    // Variables that an earlier bot never declared have become globals.
    const own = (StudentsBot.#ownGlobals ??= new Set(Object.keys(globalThis)));
    for (const name of Object.keys(globalThis)) if (!own.has(name)) Reflect.deleteProperty(globalThis, name);
    this.#code = code;
    this.#runs = [this.#load(0), this.#load(1)];
  }

  /**
   * @param {BotQuestion} question
   * @returns {string}
   */
  ask({ position, mover, legal, run, isFresh, seed, count }) {
    const started = StudentsBot.#now();
    const { move, loadedWithDice } = isFresh ? this.#load(run) : this.#runs[run];
    const marks = [...position.replaceAll("/", "").toUpperCase()].map((mark) => mark.replace(".", ""));
    const answer = () => {
      const value = move([...marks], mover, [...legal]);
      return typeof value === "object" || typeof value === "string" ? JSON.stringify(value) : String(value);
    };
    const values = StudentsBot.#watched(`Asked about ${position} as ${mover}`, seed, () => Array.from({ length: count }, answer));
    // The time decides how the dice are sampled, so a quick bot gets one figure and its audits repeat.
    const seconds = (StudentsBot.#now() - started) / 1000;
    const isQuick = seconds < StudentsBot.#LONGEST_QUICK_ANSWER;
    return JSON.stringify({
      values,
      rolled_dice: StudentsBot.#rolledDice,
      read_clock: StudentsBot.#readClock,
      loaded_with_dice: loadedWithDice,
      seconds: isQuick ? StudentsBot.#QUICK_ANSWER : seconds,
    });
  }

  /**
   * @param {number} seed
   * @returns {Loaded}
   */
  #load(seed) {
    let move;
    try {
      const program = new Function(`${this.#code}\n;return typeof move === "function" && move;`);
      move = StudentsBot.#watched("Before its first move", seed, program.bind(null));
    } catch (error) {
      throw `your code does not run: ${error}`;
    }
    if (!move) throw "your code has no function called `move`; begin with `function move(board, me, legal) {`";
    return { move, loadedWithDice: StudentsBot.#rolledDice };
  }

  /**
   * Runs some of the student's code. The page is told, so that it can end what never returns.
   * @template T
   * @param {string} occasion
   * @param {number} seed
   * @param {() => T} call
   * @returns {T}
   */
  static #watched(occasion, seed, call) {
    postMessage({ occasion });
    this.#state = seed;
    this.#rolledDice = false;
    this.#readClock = false;
    try {
      return call();
    } catch (error) {
      // `Function` puts two lines before the code.
      const line = error instanceof Error && /(?:<anonymous>|Function):(\d+):\d+/.exec(error.stack ?? "");
      throw line ? `${error}, in line ${Number(line[1]) - 2}` : String(error);
    } finally {
      postMessage({ occasion: null });
    }
  }
}
