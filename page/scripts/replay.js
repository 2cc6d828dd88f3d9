// Stepping through a few training games on a larger board.

/** @import { Replays } from "./types.js" */
import { BoardView } from "#board";
import { byId, embeddedData, fill, onClick, setUsable } from "#dom";

const { shape, games } = /** @type {Replays} */ (await embeddedData().json());
const board = byId("board", HTMLElement);
const choice = byId("choice", HTMLSelectElement);
const slider = byId("step", HTMLInputElement);
const backButton = onClick("back", () => goTo(slider.valueAsNumber - 1));
const nextButton = onClick("next", () => goTo(slider.valueAsNumber + 1));
const view = new BoardView(board, shape, null);

/** @returns {void} */
function showMove() {
  const { moves, positions, ending } = games[choice.selectedIndex];
  const played = moves.slice(0, slider.valueAsNumber);
  const last = played.at(-1);
  const isOver = played.length === moves.length;
  view.show(positions[played.length], (cell) => ({ last: cell === last?.cell }));
  const said = last ? `Move ${played.length} of ${moves.length}: ${last.text}.` : "The start.";
  fill("status", isOver ? `${said} Game over: ${ending}.` : said);
  slider.setAttribute("aria-valuetext", said);
  board.setAttribute("aria-label", `The board after ${played.length} moves`);
  setUsable(backButton, played.length > 0);
  setUsable(nextButton, !isOver);
}

/**
 * @param {number} moves How many of the game's moves to show. The slider keeps it in range.
 * @returns {void}
 */
function goTo(moves) {
  slider.max = String(games[choice.selectedIndex].moves.length);
  slider.valueAsNumber = moves;
  showMove();
}

choice.append(...games.map(({ title }) => new Option(title)));
choice.selectedIndex = games.length - 1;

choice.addEventListener("change", () => goTo(0));
slider.addEventListener("input", showMove);
goTo(games[choice.selectedIndex].moves.length);
byId("game", HTMLElement).hidden = false;
