// A walk through the listed positions. It knows no rules: every move and ending is looked up.

/** @import { Arena, Policy, Position } from "./types.js" */
import { drawn } from "#dice";

/**
 * @typedef {object} Step
 * @property {number} from The position before it.
 * @property {number} move
 * @property {Policy | null} by Null for a person.
 */

export class Game {
  /** @param {Arena} arena */
  constructor(arena) {
    this.arena = arena;
    /** @type {Step[]} */
    this.steps = [];
    /** @type {Step[]} Those that were stepped back over, in the order of play. */
    this.later = [];
  }

  /** @returns {number} */
  get place() {
    const last = this.steps.at(-1);
    return last ? this.arena.moves[last.move].next : 0;
  }

  /** @returns {Position} */
  get position() {
    return this.arena.positions[this.place];
  }

  /**
   * @param {number} cell
   * @returns {number | undefined} The move into it, if there is one.
   */
  moveAt(cell) {
    return this.position.moves.find((move) => this.arena.moves[move].cell === cell);
  }

  /**
   * @param {number | undefined} move Nothing happens without one.
   * @param {Policy | null} by
   * @returns {void}
   */
  play(move, by) {
    if (move === undefined) return;
    this.steps.push({ from: this.place, move, by });
    this.later = [];
  }

  /**
   * @param {number} ply How many of the moves to have on the board.
   * @returns {void}
   */
  goTo(ply) {
    const all = [...this.steps, ...this.later];
    this.steps = all.slice(0, ply);
    this.later = all.slice(ply);
  }

  /**
   * @param {number} ply How many moves to keep.
   * @returns {void}
   */
  takeBackTo(ply) {
    this.steps.length = ply;
    this.later = [];
  }

  /**
   * @param {Policy} policy
   * @returns {number | undefined} One of its moves, drawn by their chances.
   */
  draw({ chances }) {
    return drawn(this.position.moves, (move) => chances[move]);
  }
}
