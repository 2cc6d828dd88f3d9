// What the opponent thought about its last move.

/** @import { Reply } from "./types.js" */
import { BoardView } from "#board";
import { byId, fill } from "#dom";
import { drawTable } from "#lab/widgets";

/**
 * @param {Reply | undefined} reply
 * @param {BoardView} view The board of the game.
 * @returns {void}
 */
export function drawThought(reply, { shape, hasDigits }) {
  const board = byId("thought-board", HTMLElement);
  board.hidden = !reply;
  fill("thought", reply?.text ?? "Its reasons appear here once it has moved.");
  const figures = hasDigits && reply?.table ? `Each ${shape.grid ? "free cell" : "move"} shows its ${reply.table.header[1]}. ` : "";
  fill("thought-key", figures + (reply?.key ?? ""));
  // A small board has room for one figure in each cell.
  const table = hasDigits && reply?.table?.header.length === 2 ? null : reply?.table;
  fill("thought-table", ...(table ? [drawTable(table)] : []));
  if (!reply) return;
  const sketch = new BoardView(board, shape, null);
  sketch.show(reply.position, (cell) => ({
    notes: hasDigits ? [["learned", reply.figures[cell] ?? ""]] : [],
    heat: hasDigits ? 0 : reply.heat[cell],
    favoured: reply.choices.includes(cell),
  }));
}
