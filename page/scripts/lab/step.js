// One game of training, with what was learned from it.

/** @import { Step } from "./types.js" */
import { BoardView } from "#board";
import { byId, fill, make } from "#dom";

/**
 * @param {Step} step
 * @returns {void}
 */
export function showStep({ title, shape, position, moves, working, updates }) {
  new BoardView(byId("step-board", HTMLElement), shape, null).show(position, (cell) => ({ last: cell === moves.at(-1) }));
  fill("step-title", `${title}: ${position.ending}`);
  if (working) {
    const lines = working.lines.flatMap(([move, sum]) => [make("dt", "quiet", move), make("dd", "", sum)]);
    fill("working", make("p", "formula", working.rule), make("p", "quiet", working.key), make("dl", "", ...lines), make("p", "quiet", working.rounding ?? ""));
  } else {
    const so = updates ? `It has had ${updates} so far. ` : "";
    fill("working", make("p", "", `${so}A network's arithmetic is too long to show. To see every sum, set the learner to q-learning or menace.`));
  }
}
