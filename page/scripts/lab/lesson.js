// Playing through a game that the student's player loses.

/** @import { Shape } from "../types.js" */
/** @import { Lesson } from "./types.js" */
import { BoardView } from "#board";
import { byId, fill } from "#dom";
import { prose } from "#lab/widgets";

/**
 * @param {Lesson} lesson
 * @param {Shape} shape
 * @returns {void}
 */
export function teach({ seat, line, chance, positions, blame }, shape) {
  const moves = line ?? [];
  let played = seat === "X" ? 1 : 0;
  const view = new BoardView(byId("lesson-board", HTMLElement), shape, (cell) => {
    if (cell !== moves[played]) return;
    // The player answers at once.
    played = Math.min(played + 2, moves.length);
    draw();
  });
  const draw = () => {
    const { ending } = positions[played];
    const next = moves[played];
    view.show(positions[played], (cell) => ({ last: cell === moves[played - 1], hinted: cell === next, usable: cell === next }));
    fill("lesson-status", ending ? `Game over: ${ending}.` : `Your player is ${seat}. To beat it, take ${shape.noun} ${shape.names[next]}.`);
    fill("lesson-note", ...prose(ending ? (blame ?? "") : `It is held to a line that it follows in ${chance} of such games.`));
  };
  draw();
  byId("lesson", HTMLElement).hidden = false;
  view.cells[moves[played]]?.focus({ preventScroll: true });
  byId("lesson", HTMLElement).scrollIntoView({ block: "nearest" });
}
