// Beating the student's player, which plays freely, by the best response to it.

/** @import { Shape } from "../types.js" */
/** @import { Lesson } from "./types.js" */
import { BoardView } from "#board";
import { drawn } from "#dice";
import { byId, fill } from "#dom";

/**
 * @param {Lesson} lesson
 * @param {Shape} shape
 * @returns {void}
 */
export function teach({ seat, promise, turns, deadEnd }, shape) {
  let turn = turns[0];
  let last = -1;
  /** @type {(move: {cell: number, next: number}) => void} */
  const play = ({ cell, next }) => {
    last = cell;
    turn = turns[next];
  };
  const answer = () => {
    while (turn.position.turn === seat && turn.moves.length > 0) {
      play(drawn(turn.moves, ({ chance }) => chance) ?? turn.moves[0]);
    }
    const { position, moves } = turn;
    const best = moves.at(0)?.cell;
    view.show(position, (cell) => ({ last: cell === last, hinted: cell === best, usable: cell === best }));
    const advice = best === undefined ? deadEnd : `Your player is ${seat}. To beat it, take ${shape.noun} ${shape.names[best]}.`;
    fill("lesson-status", position.ending ? `Game over: ${position.ending}.` : advice);
    fill("lesson-note", promise ?? "", best === undefined ? " Press “Show me how” to try again." : "");
  };
  const view = new BoardView(byId("lesson-board", HTMLElement), shape, () => {
    play(turn.moves[0]);
    answer();
  });
  answer();
  byId("lesson", HTMLElement).hidden = false;
  view.cells[turn.moves[0]?.cell]?.focus({ preventScroll: true });
  byId("lesson", HTMLElement).scrollIntoView({ block: "nearest" });
}
