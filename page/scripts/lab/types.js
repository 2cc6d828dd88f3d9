// The answers of `src/lab/`. Cells are indices from 0.

/** @import { Loss, Milestone, Point, Position as Listed, Shape } from "../types.js" */

/** @typedef {Omit<Listed, "moves">} Position */

/** @typedef {Record<string, string[]>} Typed The texts that were given for each setting. */

/** @typedef {{header: string[], rows: string[][], labels: number}} Table After the `labels` come figures. */

/**
 * @typedef {object} Field
 * @property {string} key
 * @property {string} help
 * @property {"several" | "switch" | "choice" | "text"} kind
 * @property {[name: string, help: string][]} choices
 * @property {string[]} usual
 */

/**
 * @typedef {object} Step One game of training.
 * @property {string} title
 * @property {Shape} shape
 * @property {Position} position
 * @property {number[]} moves
 * @property {{rule: string, key: string, lines: [move: string, sum: string][]} | null} working
 * @property {string | null} updates How many a network has had.
 */

/**
 * @typedef {object} Progress
 * @property {string} board
 * @property {string | null} rules Their fingerprint, for a game other than k in a row.
 * @property {string} learner
 * @property {number} games
 * @property {number} total
 * @property {number} seconds
 * @property {boolean} finished
 * @property {string} title What the curve measures.
 * @property {Point[]} points
 * @property {Milestone[]} milestones
 * @property {number | null} judged The games after which the verdict and the scores were found.
 * @property {string[]} verdict
 * @property {{method: string, table: Table, legend: string | null} | null} scores
 * @property {{games: number, metrics: string, command: string | null, model: Uint8Array<ArrayBuffer>} | null} files
 * @property {Step} [step]
 */

/**
 * @typedef {object} Reply The opponent's move, and what it thought.
 * @property {number} cell
 * @property {string} text
 * @property {Position} position Before the move.
 * @property {number[]} choices
 * @property {(string | null)[]} figures For each cell.
 * @property {number[]} heat For each cell.
 * @property {Table | null} table
 */

/** @typedef {{cells: number[], text: string}} Advice */

/** @typedef {Loss & {positions: Position[], blame: string | null}} Lesson */

/** @typedef {{position: string, sides: {name: string, cells: string[]}[], sentences: string[]}} Difference */

/**
 * @typedef {object} Comparison
 * @property {Shape} shape
 * @property {string} verdict
 * @property {boolean} exact
 * @property {Lesson[]} losses
 * @property {Table} mistakes
 * @property {Table} matches
 * @property {{rival: string, summary: string, shapes: Difference[]}} contrast
 */

/**
 * @typedef {object} Answers By the name of the request.
 * @property {{fields: Field[], problem: string | null}} form
 * @property {Progress} start
 * @property {Progress} train
 * @property {Progress} step
 * @property {Progress} pause
 * @property {string} keep The model's board.
 * @property {{opponents: [name: string, about: string][], shape: Shape, rule: string}} opponents
 * @property {Position & {legal: number[], movers: string[]}} position
 * @property {Reply} reply
 * @property {Advice} hint
 * @property {Advice} cause
 * @property {[name: string, purpose: string][]} rules
 * @property {string} list
 * @property {{summary: string, picture: string}} game
 * @property {Comparison} compare
 */

export {};
