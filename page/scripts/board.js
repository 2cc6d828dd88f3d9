// A board of any game, to look at or to play on by mouse, touch or keyboard. It is a grid or a picture, and below
// that any legal moves that are no cells.

/** @import { Grid, Position, Shape } from "./types.js" */
import { make, setUsable } from "#dom";

/**
 * @typedef {object} Look What a cell or another move shows, beyond what the position says.
 * @property {[style: string, text: string][]} [notes]
 * @property {boolean} [favoured] The player whose thinking is shown would play here.
 * @property {boolean} [played] The game under analysis went on here.
 * @property {boolean} [hinted] The person is told to.
 * @property {boolean} [forbidden]
 * @property {boolean} [last]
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
    const { grid, names } = shape;
    this.shape = shape;
    this.area = grid ? grid.width * grid.rows.length : 0;
    /** Whether each move has room for its name and for notes. */
    this.hasDigits = !grid || names.length <= 9;
    /** @type {Set<number>} */
    this.usable = new Set();
    this.cells = names.map((_, cell) => make(choose ? "button" : "span", cell < this.area ? "cell" : "move"));
    this.picture = make("pre", "picture");
    if (choose) this.cells.forEach((button, cell) => this.listen(button, cell, choose));
    board.style.setProperty("--columns", String(grid?.width ?? 1));
    board.style.setProperty("--rows", String(grid?.rows.length ?? 1));
    board.classList.toggle("stones", !this.hasDigits);
    board.classList.toggle("pictured", !grid);
    const drawing = grid ? this.drawGrid(grid) : [this.picture];
    const others = names.length > this.area ? [make("div", "moves", ...this.cells.slice(this.area))] : [];
    board.replaceChildren(...drawing, ...others);
  }

  /**
   * @param {Grid} grid
   * @returns {HTMLElement[]}
   */
  drawGrid({ width, columns, rows, block }) {
    const cells = this.cells.slice(0, this.area);
    cells.forEach((cell, index) => {
      const column = index % width;
      const row = Math.floor(index / width);
      cell.classList.toggle("block-left", column > 0 && column % block[0] === 0);
      cell.classList.toggle("block-top", row > 0 && row % block[1] === 0);
    });
    if (this.hasDigits) return cells;
    const label = (/** @type {string} */ text) => make("span", "label", text);
    const body = cells.flatMap((cell, index) => (index % width ? [cell] : [make("span", "label side", rows[index / width]), cell]));
    return [...["", ...columns].map(label), ...body];
  }

  /**
   * The whole grid is one Tab stop: the cell that last had the focus.
   * @param {HTMLElement} button
   * @param {number} cell
   * @param {(cell: number) => void} choose
   * @returns {void}
   */
  listen(button, cell, choose) {
    const { grid, names } = this.shape;
    const chooseNamed = (/** @type {string} */ name) => {
      const meant = [...this.usable].find((usable) => names[usable] === name);
      if (meant !== undefined) choose(meant);
    };
    button.addEventListener("click", () => chooseNamed(names[cell]));
    if (!grid || cell >= this.area) return;
    const { width } = grid;
    const cells = this.cells.slice(0, this.area);
    button.tabIndex = cell === 0 ? 0 : -1;
    button.addEventListener("focus", () => cells.forEach((other) => (other.tabIndex = other === button ? 0 : -1)));
    button.addEventListener("keydown", (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      chooseNamed(event.key);
      if (!(event.key in ARROWS)) return;
      event.preventDefault();
      const [right, down] = ARROWS[event.key];
      const column = (cell % width) + right;
      if (column >= 0 && column < width) cells[cell + right + down * width]?.focus();
    });
  }

  /**
   * @param {Omit<Position, "moves">} position
   * @param {(cell: number) => Look} lookOf
   * @returns {void}
   */
  show({ marks, claims, picture, offered, line }, lookOf) {
    this.picture.textContent = picture;
    const { names, noun } = this.shape;
    const looks = names.map((_, cell) => lookOf(cell));
    this.usable = new Set([...looks.keys()].filter((cell) => looks[cell].usable));
    const hadFocus = this.cells.some((element) => element === document.activeElement);
    const usableNames = new Set([...this.usable].map((cell) => names[cell]));
    this.cells.forEach((element, cell) => {
      const { notes = [], heat = 0, favoured, played, hinted, forbidden, last } = looks[cell];
      const name = names[cell];
      const mark = marks[cell] ?? ".";
      const isCell = cell < this.area;
      const isOffered = offered.includes(cell);
      element.hidden = !isCell && !isOffered;
      element.replaceChildren(...notes.map(([style, text]) => make("span", style, text)));
      if (this.hasDigits || !isCell) element.prepend(make("span", "name", name));
      if (mark !== ".") element.append(make("span", `mark ${mark.toLowerCase()}`));
      element.style.setProperty("--heat", String(heat));
      const styles = { winning: line.includes(cell), offered: isOffered, "of-x": claims[cell] === "X", "of-o": claims[cell] === "O" };
      for (const [style, isOn] of Object.entries({ favoured, played, hinted, forbidden, last, ...styles })) {
        element.classList.toggle(style, Boolean(isOn));
      }
      if (!(element instanceof HTMLButtonElement)) return;
      const spoken = [mark !== "." ? mark : isOffered ? "legal" : "free", ...notes.map(([, text]) => text)];
      if (favoured) spoken.push("its choice");
      if (played) spoken.push("played next");
      if (hinted) spoken.push("play here");
      if (forbidden) spoken.push("forbidden");
      element.setAttribute("aria-label", `${noun[0].toUpperCase()}${noun.slice(1)} ${name}: ${spoken.join(", ")}`);
      setUsable(element, usableNames.has(name));
    });
    // The move that was just made may have gone from the list.
    if (hadFocus && this.cells.some((element) => element.hidden && element === document.activeElement)) {
      this.cells.find((element) => !element.hidden)?.focus({ preventScroll: true });
    }
  }
}

/**
 * @param {Pick<Position, "turn" | "forbidden">} position
 * @returns {string} What a person is told who is to move.
 */
export function yourMove({ turn, forbidden }) {
  return `Your move, as ${turn}.${forbidden.length ? " The striped cells are forbidden." : ""}`;
}
