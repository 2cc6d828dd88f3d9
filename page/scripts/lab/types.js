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
 * @property {boolean} isStepSize Its value suits only the learner that it was chosen for.
 */

/**
 * @typedef {object} Step One game of training.
 * @property {string} title
 * @property {Shape} shape
 * @property {Position} position
 * @property {number[]} moves
 * @property {{rule: string, key: string, rounding: string | null, lines: [move: string, sum: string][]} | null} working
 * @property {string | null} updates How many a network has had.
 */

/**
 * @typedef {object} Outcome A model, and what was found in it.
 * @property {number} games
 * @property {Uint8Array<ArrayBuffer>} model
 * @property {string[]} verdict
 * @property {string[]} terms What the words of the verdict mean.
 * @property {{method: string, table: Table, legend: string | null}} scores
 * @property {string} metrics
 * @property {string | null} command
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
 * @property {Outcome | null} outcome If there is a newer one than in the last answer.
 * @property {Step} [step]
 */

/**
 * @typedef {object} Reply The opponent's move, and what it thought.
 * @property {number} cell
 * @property {string} text
 * @property {Position} position Before the move.
 * @property {number[]} choices
 * @property {(string | null)[]} figures For each cell.
 * @property {string} key What the figures mean.
 * @property {number[]} heat For each cell.
 * @property {Table | null} table
 */

/** @typedef {{cells: number[], text: string}} Advice */

/** @typedef {Advice & {number: number | null}} Cause The move on which a game turned, from 1. */

/** @typedef {{moves: {cell: number, word: string, sign: string, proven: boolean}[], key: string}} Values The best first. */

/** @typedef {{board: string, moves: number[], winner: string | null}} Opened */

/** @typedef {{position: Position, moves: {cell: number, chance: number, next: number}[]}} Turn */

/**
 * The start comes first. The person has one move in a turn, or else is told of the dead end.
 * @typedef {Loss & {turns: Turn[], deadEnd: string}} Lesson
 */

/** @typedef {{position: string, sides: {name: string, cells: string[]}[], sentences: string[]}} Difference */

/**
 * @typedef {object} Comparison
 * @property {string} board
 * @property {Shape} shape
 * @property {string} verdict
 * @property {string[]} terms What its words mean.
 * @property {string[]} rivals Who they are.
 * @property {boolean} exact
 * @property {Lesson[]} losses
 * @property {Table} mistakes
 * @property {Table} matches
 * @property {{rival: string, summary: string, shapes: Difference[]}} contrast
 */

/**
 * @typedef {object} Answers By the name of the request.
 * @property {{fields: Field[], problem: string | null}} form
 * @property {{key: string, meant: string | null}[]} strangers
 * @property {Progress} start
 * @property {Progress} train
 * @property {Progress} step
 * @property {Progress} pause
 * @property {string} keep The model's board.
 * @property {{board: string, opponents: [name: string, about: string][], shape: Shape, rule: string}} opponents
 * @property {Position & {legal: number[], movers: string[], written: string}} position
 * @property {Reply} reply
 * @property {Advice} hint
 * @property {Cause} cause
 * @property {Values} values
 * @property {Opened} open
 * @property {[name: string, purpose: string][]} rules
 * @property {string} list
 * @property {{summary: string, picture: string}} game
 * @property {Comparison} compare
 */

export {};
