// The board that is played on, by mouse, touch or keyboard.

/** @import { Game } from "./game.js" */
/** @import { Stage } from "./types.js" */
import { drawnMark, make, setShape, setUsable } from "./dom.js";

/**
 * @typedef {object} Look What the free cells show.
 * @property {Stage | null} learner
 * @property {boolean} truth
 * @property {boolean} isOpen Whether a person may move.
 */

export class BoardView {
  /**
   * @param {HTMLElement} board
   * @param {Game} game
   * @param {(cell: number) => void} choose
   */
  constructor(board, game, choose) {
    const { width } = game.arena;
    this.game = game;
    this.cells = [...game.position.marks].map((_, cell) => {
      const button = make("button", "cell");
      button.addEventListener("click", () => choose(cell));
      button.addEventListener("keydown", (event) => {
        const stride = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -width, ArrowDown: width }[event.key];
        if (stride === undefined) return;
        event.preventDefault();
        this.cells[cell + stride]?.focus();
      });
      return button;
    });
    setShape(board, width, this.cells.length / width);
    board.replaceChildren(...this.cells);
  }

  /**
   * @param {Look} look
   * @returns {void}
   */
  show(look) {
    const { arena, position, steps } = this.game;
    const last = steps.slice(-1).map((step) => arena.moves[step.move].cell);
    this.cells.forEach((button, cell) => {
      const [move, letter] = [this.game.moveAt(cell), position.marks[cell]];
      const notes = move === undefined ? [] : this.notes(move, look);
      const isFavoured = move !== undefined && (look.learner?.chances[move] ?? 0) > 0;
      const spoken = [letter === "." ? "free" : letter, ...notes.map((note) => note.textContent)];
      if (isFavoured) spoken.push("the learner's choice");
      button.setAttribute("aria-label", `Cell ${cell + 1}: ${spoken.join(", ")}`);
      button.replaceChildren(make("span", "name", String(cell + 1)), ...notes);
      if (letter !== ".") button.append(drawnMark(letter));
      button.classList.toggle("favoured", isFavoured);
      button.classList.toggle("last", last.includes(cell));
      button.classList.toggle("winning", position.line.includes(cell));
      setUsable(button, look.isOpen && move !== undefined);
    });
  }

  /**
   * @param {number} move
   * @param {Look} look
   * @returns {HTMLElement[]}
   */
  notes(move, { learner, truth }) {
    const numbers = learner?.numbers.filter(({ texts }) => texts[move]) ?? [];
    const notes = numbers.map(({ prefix, texts }) => make("span", "learned", prefix + texts[move]));
    const result = this.game.arena.moves[move].truth;
    return truth ? [...notes, make("span", `truth ${result}`, result)] : notes;
  }
}
