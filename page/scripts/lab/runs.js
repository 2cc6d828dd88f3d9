// The state of the lab's runs. It knows neither the page nor the core: it is told of each press and each
// answer, and says what to ask next. No run is ever dropped, and only Stop or a new run ends a paused one.

/** @import { Outcome, Progress } from "./types.js" */

/** @typedef {"start" | "train" | "step" | "pause"} Request */

/**
 * @typedef {object} Run
 * @property {number} number From 1.
 * @property {string} recipe All that it was begun with. It can go on only while that is what is asked for.
 * @property {Progress} progress
 * @property {Outcome | null} outcome Its latest model, with the verdict on that very model.
 * @property {"finished" | "stopped" | "failed" | null} ending
 */

export class Runs {
  /** @type {Run[]} Only the last may go on. */
  all = [];
  /** @type {Request | null} What the core is working on. */
  asked = null;
  /** @type {"train" | "step" | "pause"} What the person wants after that. */
  #wish = "pause";
  #nextRecipe = "";

  /** @returns {Run | undefined} The run that has not ended. */
  get live() {
    return this.all.findLast(({ ending }) => ending === null);
  }

  /** @returns {"idle" | "running" | "pausing" | "paused"} */
  get phase() {
    if (this.asked) return this.#wish === "train" ? "running" : "pausing";
    return this.live ? "paused" : "idle";
  }

  /**
   * @param {string} recipe
   * @returns {boolean}
   */
  canGoOn(recipe) {
    return this.live?.recipe === recipe;
  }

  /**
   * @param {"train" | "step"} button While it is running, "train" pauses.
   * @param {string} recipe As the page stands.
   * @returns {Request | null}
   */
  press(button, recipe) {
    if (this.asked) {
      if (this.#wish === "train" && button === "train") this.#wish = "pause";
      return null;
    }
    this.#wish = button;
    this.#nextRecipe = recipe;
    return (this.asked = this.canGoOn(recipe) ? button : "start");
  }

  /** The core must be interrupted, so that no answer follows. @returns {void} */
  stop() {
    this.asked = null;
    this.#end("stopped");
  }

  /**
   * @param {Progress} progress The answer to what was asked.
   * @returns {Request | null}
   */
  take(progress) {
    if (this.asked === "start") {
      this.#end("stopped");
      this.all.push({ number: this.all.length + 1, recipe: this.#nextRecipe, progress, outcome: null, ending: null });
    }
    const run = this.all[this.all.length - 1];
    run.progress = progress;
    run.outcome = progress.outcome ?? run.outcome;
    if (progress.finished) this.#end("finished");
    const isAtRest = progress.finished || this.asked === "step" || this.asked === "pause";
    return (this.asked = isAtRest ? null : this.#wish);
  }

  /**
   * What was asked has failed. Settings that were refused have not touched the paused run.
   * @param {boolean} isCoreAlive
   * @returns {void}
   */
  fail(isCoreAlive) {
    if (this.asked !== "start" || !isCoreAlive) this.#end("failed");
    this.asked = null;
  }

  /**
   * @param {Run["ending"]} ending
   * @returns {void}
   */
  #end(ending) {
    if (this.live) this.live.ending = ending;
  }
}

export const runs = new Runs();

/**
 * @param {Run} run
 * @returns {string} What requests and the list of opponents call its model.
 */
export function modelName({ number }) {
  return `your run ${number}`;
}
