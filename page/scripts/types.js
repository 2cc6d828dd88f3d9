// The data that `src/page/` embeds. Cells, positions and moves are indices from 0.

/** @typedef {"X" | "O"} Mark */

/**
 * @typedef {object} Grid
 * @property {number} width
 * @property {string[]} columns The labels along the top.
 * @property {string[]} rows Those down the side.
 * @property {[width: number, height: number]} block There is a gap between two blocks of cells.
 */

/**
 * @typedef {object} Shape
 * @property {string[]} names The name of each move, the grid's cells first. Under gravity a column's cells share one.
 * @property {string} noun What those name: a cell, a column or a move.
 * @property {Grid | null} grid Without one, each position has a picture.
 */

/** @typedef {{name: string, games: number}} Milestone A standard of play, and the games from which it held. */

/**
 * @typedef {object} Position
 * @property {string} marks A letter for each cell: X, O or a full stop.
 * @property {string} claims The same for the cells that have become a player's, if the game has such.
 * @property {string | null} picture
 * @property {number[]} offered The legal moves, in a game whose free cells do not show them.
 * @property {Mark | null} turn Null once the game is over.
 * @property {string | null} ending How it ended, in words.
 * @property {boolean} isWon
 * @property {number[]} line The cells that won it.
 * @property {number[]} forbidden The free cells in which the mover may not play.
 * @property {number[]} moves
 */

/**
 * @typedef {object} Move
 * @property {number} cell
 * @property {number} next The position that it leads to.
 * @property {"win" | "draw" | "loss"} truth How the game then ends for the mover, under best play.
 * @property {string | null} mistake
 */

/**
 * @typedef {object} Policy
 * @property {string} name
 * @property {number[]} chances For each move.
 * @property {string[]} reasons For each position.
 */

/**
 * @typedef {Policy & {rules: string[], fired: (string | null)[]}} Rival
 * `fired` is the rule that decides in each position.
 */

/**
 * @typedef {object} Loss
 * @property {Mark} seat The learner's.
 * @property {string} text
 * @property {string | null} promise What the best response achieves, if the learner can lose at all.
 */

/** @typedef {Loss & {exploits: (number | null)[]}} Weakness For each position, the cell that beats it most often. */

/**
 * @typedef {object} Progress
 * @property {string} label
 * @property {string} verdict
 * @property {Point} point Its place on the learning curve.
 * @property {Weakness[]} losses
 * @property {{meaning: string, prefix: string, texts: string[]}[]} numbers With a text for each move.
 * @property {[asX: string, asO: string][]} odds How it fares against each rival.
 */

/** @typedef {Policy & Progress} Stage The learner at one of its snapshots. */

/** @typedef {[games: number, optimalShare: number]} Point */

/**
 * @typedef {object} Arena
 * @property {Shape} shape
 * @property {Position[]} positions The start is the first.
 * @property {Move[]} moves
 * @property {Stage[]} stages
 * @property {Rival[]} rivals
 * @property {Point[]} curve
 * @property {Milestone[]} milestones
 */

/**
 * @typedef {object} Replay
 * @property {string} title
 * @property {Record<Mark, string>} names
 * @property {number[]} cells
 * @property {number[]} places The position before each move, and after the last.
 * @property {string} ending
 */

/**
 * @typedef {object} Replays
 * @property {Shape} shape
 * @property {Replay[]} games
 * @property {Omit<Position, "moves">[]} positions
 */

export {};
