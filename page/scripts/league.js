// Opens a pair of a league: its results, and one of its games.

import { byId, fill } from "#dom";
import { games, replay } from "#replay";

const table = byId("cross", HTMLTableElement);
const seats = { X: byId("pair-x", HTMLSelectElement), O: byId("pair-o", HTMLSelectElement) };

/** @returns {void} */
function showPair() {
  const game = games.find(({ names }) => names.X === seats.X.value && names.O === seats.O.value);
  table.querySelector("[aria-current]")?.removeAttribute("aria-current");
  table.rows[seats.X.selectedIndex + 1].cells[seats.O.selectedIndex + 1].ariaCurrent = "true";
  fill("pair-results", game?.title ?? "These two did not meet.");
  byId("pair-game", HTMLElement).hidden = !game;
  if (game) replay(game, 0);
}

table.addEventListener("click", ({ target }) => {
  if (!(target instanceof HTMLTableCellElement && target.matches("td") && target.parentElement instanceof HTMLTableRowElement)) return;
  seats.X.selectedIndex = target.parentElement.rowIndex - 1;
  seats.O.selectedIndex = target.cellIndex - 1;
  showPair();
  byId("game", HTMLElement).scrollIntoView({ block: "nearest" });
});
seats.X.addEventListener("change", showPair);
seats.O.addEventListener("change", showPair);
seats.O.selectedIndex = Math.min(1, seats.O.length - 1);
showPair();
