// Stepping through games that the page holds.

/** @import { Replay, Replays } from "./types.js" */
import { byId, embeddedData } from "#dom";
import { Screen } from "#screen";

const { shape, games, positions } = /** @type {Replays} */ (await embeddedData().json());
const screen = new Screen((ply) => replay(current, ply), null);
let current = games[0];

export { games };

/**
 * @param {Replay} game
 * @param {number} ply How many of its moves to show.
 * @returns {void}
 */
export function replay(game, ply) {
  current = game;
  const { names, cells, places, ending } = game;
  const mover = positions[places[ply - 1]]?.turn;
  const said = mover ? `Move ${ply} of ${cells.length}: ${mover} (${names[mover]}) plays ${shape.names[cells[ply - 1]]}.` : "The start.";
  screen.show({
    position: positions[places[ply]],
    lookOf: (cell) => ({ last: cell === cells[ply - 1] }),
    status: ply === cells.length ? `${said} Game over: ${ending}.` : said,
    ply,
    length: cells.length,
  });
}

screen.setShape(shape);
byId("game", HTMLElement).hidden = false;
