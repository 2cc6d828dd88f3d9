// A board of any size, to look at or to play on by mouse, touch or keyboard.

/** @import { Position, Shape } from "./types.js" */
import { make, setUsable } from "#dom";

/**
 * @typedef {object} Look What one cell shows.
 * @property {string} mark X, O or a full stop.
 * @property {[style: string, text: string][]} [notes]
 * @property {boolean} [favoured] The player whose thinking is shown would play here.
 * @property {boolean} [hinted] The person is told to.
 * @property {boolean} [forbidden]
 * @property {boolean} [last]
 * @property {boolean} [winning]
 * @property {boolean} [usable]
 * @property {number} [heat] From 0 to 1, where there is no room for notes.
 */

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class BoardView {
  /**
   * @param {HTMLElement} board
   * @param {Shape} shape
   * @param {((cell: number) => void) | null} choose Null for a board that is only looked at.
   */
  constructor(board, shape, choose) {
    const { width, names } = shape;
    this.shape = shape;
    this.hasDigits = names.length <= 9;
    /** @type {Set<number>} */
    this.usable = new Set();
    this.cells = names.map(() => make(choose ? "button" : "span", "cell"));
    if (choose) this.cells.forEach((button, cell) => this.listen(button, cell, choose));
    board.style.setProperty("--columns", String(width));
    board.style.setProperty("--rows", String(names.length / width));
    board.classList.toggle("stones", !this.hasDigits);
    board.replaceChildren(...(this.hasDigits ? this.cells : this.withCoordinates()));
  }

  /** @returns {HTMLElement[]} */
  withCoordinates() {
    const { width, columns, rows } = this.shape;
    const label = (/** @type {string} */ text) => make("span", "label", text);
    const body = this.cells.flatMap((cell, index) => (index % width ? [cell] : [label(rows[index / width]), cell]));
    return [...["", ...columns].map(label), ...body];
  }

  /**
   * The whole board is one Tab stop: the cell that last had the focus.
   * @param {HTMLElement} button
   * @param {number} cell
   * @param {(cell: number) => void} choose
   * @returns {void}
   */
  listen(button, cell, choose) {
    const { width, names } = this.shape;
    const chooseNamed = (/** @type {string} */ name) => {
      const meant = [...this.usable].find((usable) => names[usable] === name);
      if (meant !== undefined) choose(meant);
    };
    button.tabIndex = cell === 0 ? 0 : -1;
    button.addEventListener("focus", () => this.cells.forEach((other) => (other.tabIndex = other === button ? 0 : -1)));
    button.addEventListener("click", () => chooseNamed(names[cell]));
    button.addEventListener("keydown", (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      chooseNamed(event.key);
      if (!(event.key in ARROWS)) return;
      event.preventDefault();
      const [right, down] = ARROWS[event.key];
      const column = (cell % width) + right;
      if (column >= 0 && column < width) this.cells[cell + right + down * width]?.focus();
    });
  }

  /**
   * @param {(cell: number) => Look} lookOf
   * @returns {void}
   */
  show(lookOf) {
    const { names, noun } = this.shape;
    const looks = names.map((_, cell) => lookOf(cell));
    this.usable = new Set([...looks.keys()].filter((cell) => looks[cell].usable));
    const usableNames = new Set([...this.usable].map((cell) => names[cell]));
    this.cells.forEach((element, cell) => {
      const { mark, notes = [], heat = 0, favoured, hinted, forbidden, last, winning } = looks[cell];
      const name = names[cell];
      element.replaceChildren(...notes.map(([style, text]) => make("span", style, text)));
      if (this.hasDigits) element.prepend(make("span", "name", name));
      if (mark !== ".") element.append(make("span", `mark ${mark.toLowerCase()}`));
      element.style.setProperty("--heat", String(heat));
      for (const [style, isOn] of Object.entries({ favoured, hinted, forbidden, last, winning })) {
        element.classList.toggle(style, Boolean(isOn));
      }
      if (!(element instanceof HTMLButtonElement)) return;
      const spoken = [mark === "." ? "free" : mark, ...notes.map(([, text]) => text)];
      if (favoured) spoken.push("its choice");
      if (hinted) spoken.push("play here");
      if (forbidden) spoken.push("forbidden");
      element.setAttribute("aria-label", `${noun[0].toUpperCase()}${noun.slice(1)} ${name}: ${spoken.join(", ")}`);
      setUsable(element, usableNames.has(name));
    });
  }
}

/**
 * @param {Pick<Position, "turn" | "forbidden">} position
 * @returns {string} What a person is told who is to move.
 */
export function yourMove({ turn, forbidden }) {
  return `Your move, as ${turn}.${forbidden.length ? " The striped cells are forbidden." : ""}`;
}
