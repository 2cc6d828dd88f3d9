// Lists every position of a student's game, in the worker. `src/game/other/listing.rs` checks what it finds.

/* exported GameLister */

class GameLister {
  static #NAMES = ["ACTIONS", "start", "mover", "legal", "play", "result", "show"];
  static #POSITIONS_BETWEEN_SIGNS_OF_LIFE = 64;

  /** @type {Record<string, any>} */
  #game = {};
  /** @type {string[]} Each state as JSON, which is also what tells two apart. */
  #keys = [];
  /** @type {unknown[]} */
  #states = [];
  /** @type {Map<string, number>} */
  #indices = new Map();
  /** @type {string[]} */
  #lines = [];
  #picture = "";

  /**
   * @param {string} code
   * @param {number} mostPositions It stops soon after it has found more.
   * @returns {string} A line of JSON for each message.
   */
  list(code, mostPositions) {
    try {
      this.#showLife();
      this.#load(code);
      this.#send({ game: { actions: this.#whole(this.#game.ACTIONS, "ACTIONS is"), about: String(this.#game.ABOUT ?? "") } });
      const start = this.#indexOf(this.#ask("start"), "start()");
      if (this.#keyOf(this.#ask("start"), "start()") !== this.#keys[start]) throw "start() answers differently when it is asked again";
      for (let index = 0; index < this.#states.length; index++) {
        this.#describe(index);
        if (this.#states.length > mostPositions) return this.#lines.join("\n");
      }
      for (let index = this.#states.length - 1; index >= 0; index--) this.#describe(index);
    } catch (problem) {
      this.#send({ fault: { problem: String(problem), picture: this.#picture } });
    } finally {
      postMessage({ occasion: null });
    }
    return this.#lines.join("\n");
  }

  /**
   * @param {string} code
   * @returns {void}
   */
  #load(code) {
    const fields = [...GameLister.#NAMES, "features", "ABOUT"].map((name) => `${name}: typeof ${name} === "undefined" ? undefined : ${name}`);
    try {
      this.#game = Function(`"use strict"; ${code}\n;return {${fields}};`)();
    } catch (error) {
      throw `loading it threw ${error}`;
    }
    const missing = GameLister.#NAMES.filter((name) => this.#game[name] === undefined);
    if (missing.length > 0) throw `it lacks ${missing.join(", ")}. A game has ${GameLister.#NAMES.join(", ")}`;
  }

  /**
   * @param {number} index
   * @returns {void}
   */
  #describe(index) {
    const state = this.#states[index];
    this.#picture = "";
    try {
      const picture = this.#ask("show", state);
      if (typeof picture !== "string") throw `show() gives ${picture}; it must return the picture as a string`;
      this.#picture = picture;
      const result = this.#ask("result", state) ?? null;
      const rest = result === null ? this.#movesOf(state) : { mover: 0, actions: [], children: [], features: [] };
      const position = { result: result === null ? null : this.#number(result, "result() gives"), picture, ...rest };
      this.#checkUnchanged(index);
      this.#send({ position });
    } catch (problem) {
      // That would also explain any other failure.
      this.#checkUnchanged(index);
      throw problem;
    }
  }

  /**
   * @param {unknown} state An unfinished one.
   * @returns {{mover: number, actions: number[], children: number[], features: number[]}}
   */
  #movesOf(state) {
    const actions = this.#items("legal", state).map((action) => this.#whole(action, "legal() gives")).sort((a, b) => a - b);
    const playable = actions.filter((action) => action >= 0 && action < this.#game.ACTIONS);
    const features = this.#game.features ? this.#items("features", state) : [];
    return {
      mover: this.#number(this.#ask("mover", state), "mover() gives"),
      actions,
      children: playable.map((action) => this.#indexOf(this.#ask("play", state, action), "play()")),
      features: features.map((feature) => this.#number(typeof feature === "boolean" ? Number(feature) : feature, "features() gives")),
    };
  }

  /**
   * @param {number} index
   * @returns {void}
   */
  #checkUnchanged(index) {
    if (JSON.stringify(this.#states[index]) !== this.#keys[index]) throw "the rules change a state in place; play() must return a new one";
  }

  /**
   * @param {unknown} state
   * @param {string} source
   * @returns {number}
   */
  #indexOf(state, source) {
    const key = this.#keyOf(state, source);
    const known = this.#indices.get(key);
    if (known !== undefined) return known;
    this.#indices.set(key, this.#keys.length);
    this.#keys.push(key);
    return this.#states.push(state) - 1;
  }

  /**
   * Refuses whatever JSON would lose, since two different states would then pass for one.
   * @param {unknown} state
   * @param {string} source
   * @returns {string}
   */
  #keyOf(state, source) {
    return JSON.stringify(state, (_, value) => {
      const isPlain = typeof value === "object" && (value === null || Array.isArray(value) || Object.getPrototypeOf(value) === Object.prototype);
      if (isPlain || ["string", "boolean"].includes(typeof value) || Number.isFinite(value)) return value;
      const kind = typeof value === "object" ? `a ${value.constructor?.name}` : String(value);
      throw `${source} gives ${value === state ? "" : "a state with "}${kind}; build a state of numbers, strings, arrays and plain objects`;
    });
  }

  /**
   * @param {string} name
   * @param {unknown} state
   * @returns {unknown[]}
   */
  #items(name, state) {
    const answer = this.#ask(name, state);
    if (!Array.isArray(answer)) throw `${name}() gives ${answer}; it must return an array`;
    return answer;
  }

  /**
   * @param {string} name
   * @param {unknown[]} given
   * @returns {unknown}
   */
  #ask(name, ...given) {
    try {
      return this.#game[name](...given);
    } catch (error) {
      throw `${name}(${given.map((value, place) => (place ? value : "state")).join(", ")}) threw ${error}`;
    }
  }

  /**
   * @param {unknown} value
   * @param {string} source
   * @returns {number}
   */
  #number(value, source) {
    if (typeof value === "number" && Math.abs(value) < 1e38) return value;
    throw `${source} ${JSON.stringify(value) ?? value}, which is no finite number`;
  }

  /**
   * @param {unknown} value
   * @param {string} source
   * @returns {number}
   */
  #whole(value, source) {
    if (Number.isSafeInteger(value)) return Number(value);
    throw `${source} ${JSON.stringify(value) ?? value}, which is no whole number`;
  }

  /**
   * @param {object} message
   * @returns {void}
   */
  #send(message) {
    if (this.#lines.push(JSON.stringify(message)) % GameLister.#POSITIONS_BETWEEN_SIGNS_OF_LIFE === 0) this.#showLife();
  }

  /** @returns {void} */
  #showLife() {
    postMessage({ occasion: "while its positions were listed", culprit: "your game" });
  }
}
