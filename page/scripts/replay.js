// Stepping through a few training games on a larger board.

/** @import { Replays } from "./types.js" */
import { byId, drawnMark, embeddedData, fill, make, setShape, setUsable } from "./dom.js";

const { columns, height, games } = /** @type {Replays} */ (await embeddedData());
const board = byId("board", HTMLElement);
const choice = byId("choice", HTMLSelectElement);
const slider = byId("step", HTMLInputElement);
const backButton = byId("back", HTMLButtonElement);
const nextButton = byId("next", HTMLButtonElement);
const cells = Array.from({ length: columns.length * height }, () => make("span", "cell"));

/** @returns {void} */
function showMove() {
  const { moves, ending, line } = games[choice.selectedIndex];
  const played = moves.slice(0, slider.valueAsNumber);
  const [last, isOver] = [played.at(-1), played.length === moves.length];
  cells.forEach((cell, index) => {
    cell.replaceChildren();
    cell.classList.toggle("last", index === last?.cell);
    cell.classList.toggle("winning", isOver && line.includes(index));
  });
  played.forEach(({ cell, mark }) => cells[cell].append(drawnMark(mark)));
  const said = last ? `Move ${played.length} of ${moves.length}: ${last.text}.` : "The empty board.";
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

setShape(board, columns.length, height);
board.append(...["", ...columns].map((letter) => make("span", "label", letter)));
for (let row = 0; row < height; row += 1) {
  const inRow = cells.slice(row * columns.length, (row + 1) * columns.length);
  board.append(make("span", "label", String(row + 1)), ...inRow);
}
choice.append(...games.map(({ title }) => new Option(title)));
choice.selectedIndex = games.length - 1;

choice.addEventListener("change", () => goTo(0));
slider.addEventListener("input", showMove);
backButton.addEventListener("click", () => goTo(slider.valueAsNumber - 1));
nextButton.addEventListener("click", () => goTo(slider.valueAsNumber + 1));
goTo(cells.length);
byId("game", HTMLElement).hidden = false;
