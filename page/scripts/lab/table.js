// The moves on the lab's table: a game, and while it is analysed a line that follows it or leaves it.
// It knows neither the page nor the rules.

/**
 * @typedef {object} Played A game as it was played.
 * @property {number[]} moves
 * @property {string | null} winner If its file names one.
 */

export class Table {
  /** @type {number[]} */
  line = [];
  /** How much of the line is on the board. */
  ply = 0;
  isAnalysing = false;
  /** @type {Played | null} The game under analysis, or the one from which the person has played on. */
  record = null;

  /** @returns {number[]} */
  get shown() {
    return this.line.slice(0, this.ply);
  }

  /** @returns {number} How many of the moves on the board are the record's. */
  get shared() {
    const first = this.shown.findIndex((cell, ply) => cell !== this.record?.moves[ply]);
    return first < 0 ? this.ply : first;
  }

  /**
   * @param {number} cell
   * @returns {void}
   */
  play(cell) {
    if (this.line[this.ply] !== cell) this.line = [...this.shown, cell];
    this.ply += 1;
    if (this.isAnalysing && this.record && this.shared === this.ply) this.line = this.record.moves;
  }

  /**
   * @param {number} ply How many moves to keep.
   * @returns {void}
   */
  takeBackTo(ply) {
    this.line = this.line.slice(0, ply);
    this.ply = ply;
  }

  /**
   * Without a record, it is the game in hand that is analysed.
   * @param {Played} record
   * @returns {void}
   */
  analyse(record = this.record ?? { moves: this.line, winner: null }) {
    if (record !== this.record) {
      this.line = record.moves;
      this.ply = record.moves.length;
    }
    this.record = record;
    this.isAnalysing = true;
  }

  /**
   * @param {number} ply In the record. By default it is where the board left it.
   * @returns {void}
   */
  returnToGame(ply = this.shared) {
    this.analyse();
    this.line = this.record?.moves ?? [];
    this.ply = ply;
  }

  /** @returns {void} */
  playOn() {
    this.isAnalysing = false;
    this.takeBackTo(this.ply);
    // From the end of the game there is nothing to return to.
    if (this.shared === this.ply && this.ply === this.record?.moves.length) this.record = null;
  }
}
