// A few games from the training of a run on a large board.

import { byId } from "#dom";
import { games, replay } from "#replay";

const choice = byId("choice", HTMLSelectElement);
const last = games[games.length - 1];

choice.append(...games.map(({ title }) => new Option(title)));
choice.selectedIndex = games.length - 1;
choice.addEventListener("change", () => replay(games[choice.selectedIndex], 0));
replay(last, last.cells.length);
