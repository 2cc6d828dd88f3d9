// The play screen of every page: a board, a line on how the game stands, and a way to step through it.
// `screen` in `parts.html` is its markup.

/** @import { Look } from "./board.js" */
/** @import { Position, Shape } from "./types.js" */
import { BoardView } from "#board";
import { byId, fill, onClick, setUsable } from "#dom";

/**
 * @typedef {object} Scene
 * @property {Omit<Position, "moves">} position
 * @property {(cell: number) => Look} lookOf
 * @property {string} status
 * @property {number} ply How many moves are on the board.
 * @property {number} length How many there are to step through.
 * @property {boolean} [canGoOn] Whether a step past the last move makes a new one.
 */

/** On a phone, the cells of a wider board are too small for a finger. */
const MOST_COLUMNS_AT_ONCE = 9;

export class Screen {
  #frame = byId("board-frame", HTMLElement);
  #slider = byId("ply", HTMLInputElement);
  #zoom = byId("zoom", HTMLInputElement);
  #ply = 0;
  #choose;
  #back;
  #next;
  /** @type {BoardView | null} */
  view = null;

  /**
   * @param {(ply: number) => void} goTo
   * @param {((cell: number) => void) | null} choose Null for games that are only watched.
   */
  constructor(goTo, choose) {
    this.#choose = choose;
    this.#back = onClick("back", () => goTo(this.#ply - 1));
    this.#next = onClick("next", () => goTo(this.#ply + 1));
    this.#slider.addEventListener("input", () => goTo(this.#slider.valueAsNumber));
    this.#zoom.checked = choose !== null;
    this.#zoom.addEventListener("change", () => this.#follow());
  }

  /**
   * @param {Shape} shape
   * @returns {void}
   */
  setShape(shape) {
    this.view = new BoardView(byId("board", HTMLElement), shape, this.#choose);
    byId("zooming", HTMLElement).hidden = (shape.grid?.width ?? 0) <= MOST_COLUMNS_AT_ONCE;
  }

  /**
   * @param {Scene} scene
   * @returns {void}
   */
  show({ position, lookOf, status, ply, length, canGoOn = false }) {
    const hasMoved = ply !== this.#ply || ply === 0;
    this.#ply = ply;
    this.view?.show(position, lookOf);
    fill("status", status);
    this.#slider.max = String(length);
    this.#slider.valueAsNumber = ply;
    this.#slider.ariaValueText = `After ${ply} of ${length} moves`;
    setUsable(this.#back, ply > 0);
    setUsable(this.#next, ply < length || canGoOn);
    if (!byId("zooming", HTMLElement).hidden && (hasMoved || this.#frame.querySelector(".hinted"))) this.#follow();
  }

  /** Scrolls a zoomed board to what matters, if that is out of sight. @returns {void} */
  #follow() {
    const frame = this.#frame;
    const cell = frame.querySelector(".hinted") ?? frame.querySelector(".last");
    if (!cell) return void (frame.scrollLeft = (frame.scrollWidth - frame.clientWidth) / 2);
    const [inner, outer] = [cell, frame].map((part) => part.getBoundingClientRect());
    const offCentre = inner.x + inner.width / 2 - (outer.x + outer.width / 2);
    if (Math.abs(offCentre) > outer.width / 2 - 2 * inner.width) frame.scrollLeft += offCentre;
  }
}
