// What the analysis board shows: where it stands in the game, and the value of each move.

/** @import { BoardView, Look } from "../board.js" */
/** @import { Table } from "./table.js" */
/** @import { Position, Values } from "./types.js" */
import { fill } from "#dom";
import { drawTable } from "#lab/widgets";

const MOVES_LISTED = 8;

/**
 * @param {Table} table
 * @returns {number | undefined} The move that the game went on with, unless the board has left the game.
 */
function nextInGame({ record, shared, ply }) {
  return shared === ply ? record?.moves[ply] : undefined;
}

/**
 * @param {Table} table
 * @param {Position} position
 * @param {BoardView} view
 * @returns {string}
 */
export function standing(table, { turn, ending }, { shape }) {
  const { record, shared, ply } = table;
  const place = shared < ply ? `A variation from move ${shared + 1}.` : `After ${ply} of ${record?.moves.length} moves.`;
  const next = nextInGame(table);
  if (ending) return `${place} Game over: ${ending}.`;
  return next === undefined ? `${place} ${turn} to move.` : `${place} ${turn} played ${shape.names[next]} next.`;
}

/**
 * @param {number} cell
 * @param {Table} table
 * @param {Values | undefined} values
 * @param {BoardView} view
 * @returns {Look}
 */
export function valueLook(cell, table, values, { hasDigits, area }) {
  const value = values?.moves.find((move) => move.cell === cell);
  const text = hasDigits || cell >= area ? value?.word : value?.sign;
  return {
    notes: value && text ? [[`truth ${value.proven ? value.word : "estimate"}`, text]] : [],
    played: cell === nextInGame(table),
  };
}

/**
 * @param {Table} table
 * @param {Position} position
 * @param {Values | undefined} values
 * @param {BoardView} view
 * @returns {void}
 */
export function drawValues(table, { turn }, values, { shape }) {
  const rows = values?.moves.slice(0, MOVES_LISTED).map(({ cell, word }) => [shape.names[cell], word]);
  fill("values-title", turn ? `The best moves for ${turn}` : "The end of the game");
  fill("values", ...(rows ? [drawTable({ header: [shape.noun, "value"], rows, labels: 1 })] : []));
  const key = values ? `Try one on the board, for either side. ${values.key}` : "Working them out…";
  const played = nextInGame(table) === undefined ? "" : " A dotted frame marks the move that the game went on with.";
  fill("values-key", turn ? key + played : "Step back to see the value of each move.");
}
