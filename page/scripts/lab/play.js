// A person's game against any player that suits the board.

/** @import { Shape } from "../types.js" */
/** @import { Advice, Position, Reply } from "./types.js" */
import { BoardView, yourMove } from "#board";
import { byId, fill, onClick, setUsable } from "#dom";
import { recall, remember } from "#lab/address";
import { Core, models, ownGame } from "#lab/core";
import { prepareBoard } from "#lab/own-game";
import { BoardPicker, attempt, drawTable, prose } from "#lab/widgets";

const MOST_MEGABYTES = 64;
/** Milliseconds before the opponent moves, so that its move can be followed. */
const PAUSE = 250;

const core = new Core();
/** Tries out files, so that a damaged one does not disturb the game. */
const reader = new Core();
const picker = new BoardPicker("play-board", (board) => seat("play-board", board));
const opponentList = byId("opponent", HTMLSelectElement);
const seatList = byId("seat", HTMLSelectElement);
const chooser = byId("model-file", HTMLInputElement);

/** @type {{board: string, opponent: string, seat: string, seed: number, moves: number[]}} */
let game = { board: "", opponent: "", seat: "X", seed: 0, moves: [] };
/** @type {Reply[]} By the move's place in the game. */
let replies = [];
/** @type {BoardView} */
let view;
/** @type {Position & {legal: number[]} | null} Null while it is being asked for. */
let position = null;
/** @type {string[]} The player of each move, as far as the game has been shown. */
let movers = [];
/** @type {string | null} The student's game as it was when the table was set. */
let listing = null;
let timer = 0;

const hintButton = onClick("hint", () => advise("hint"));
const undoButton = onClick("undo", () => {
  movers.length = game.moves.length = lastOwnMove();
  update();
});

/** @returns {number} Its place in the game, or -1. */
function lastOwnMove() {
  return movers.lastIndexOf(game.seat);
}

/** @returns {void} */
function dropWork() {
  clearTimeout(timer);
  core.interrupt();
}

/**
 * @param {string} key
 * @param {string} value
 * @returns {void}
 */
function seat(key, value) {
  remember(key, value);
  if (key === "play-board") remember("play-opponent");
  showPlay();
}

/** Sets the table as the address says. The game goes on if that is how it stood. @returns {Promise<boolean>} */
export function showPlay() {
  dropWork();
  const board = recall("play-board") ?? recall("board") ?? "3x3";
  picker.show(board);
  return attempt("play-problem", async () => {
    await prepareBoard(board);
    await core.sendModels();
    const { opponents, shape, rule } = await core.ask("opponents", { board, models: [...models.keys()] });
    const [opponent, about] = opponents.find(([name]) => name === recall("play-opponent")) ?? opponents[0];
    opponentList.replaceChildren(...opponents.map(([name]) => new Option(name)));
    opponentList.value = opponent;
    seatList.value = recall("play-seat") === "O" ? "O" : "X";
    fill("about-opponent", ...prose(about), " ", ...prose(rule));
    view = new BoardView(byId("board", HTMLElement), shape, choose);
    const hasSameRules = shape.grid !== null || listing === ownGame.listing;
    listing = ownGame.listing;
    const isSame = hasSameRules && game.board === board && game.opponent === opponent && game.seat === seatList.value;
    Object.assign(game, { board, opponent, seat: seatList.value });
    if (isSame) update();
    else restart();
  });
}

/** @returns {void} */
function restart() {
  game.moves = [];
  game.seed = Math.floor(Math.random() * 2 ** 32);
  replies = [];
  movers = [];
  update();
}

/**
 * @param {number} cell
 * @returns {void}
 */
function choose(cell) {
  if (position?.turn !== game.seat) return;
  game.moves.push(cell);
  update();
}

/** Shows the game as it stands, and lets the opponent move if it is its turn. @returns {Promise<boolean>} */
function update() {
  dropWork();
  position = null;
  return attempt("play-problem", async () => {
    const shown = await core.ask("position", game);
    const { turn, ending } = shown;
    position = shown;
    movers = shown.movers;
    drawGame({ cells: [], text: "" });
    drawThought(replies.findLast((reply, ply) => reply && ply < game.moves.length), view.shape);
    fill("status", ending ? `Game over: ${ending}.` : turn === game.seat ? yourMove(position) : "It is thinking…");
    setUsable(hintButton, turn === game.seat);
    setUsable(undoButton, lastOwnMove() >= 0);
    if (turn === game.seat) return;
    if (ending) return advise("cause");
    await new Promise((resolve) => (timer = setTimeout(resolve, PAUSE)));
    await core.sendModels();
    const reply = await core.ask("reply", game);
    replies[game.moves.push(reply.cell) - 1] = reply;
    update();
  });
}

/**
 * @param {"hint" | "cause"} kind
 * @returns {Promise<boolean>}
 */
function advise(kind) {
  dropWork();
  if (kind === "hint") fill("advice", "Looking…");
  return attempt("play-problem", async () => drawGame(await core.ask(kind, game)));
}

/**
 * @param {Advice} advice
 * @returns {void}
 */
function drawGame({ cells, text }) {
  if (!position) return;
  const { turn, legal, forbidden } = position;
  view.show(position, (cell) => ({
    last: cell === game.moves.at(-1),
    hinted: cells.includes(cell),
    forbidden: turn === game.seat && forbidden.includes(cell),
    usable: turn === game.seat && legal.includes(cell),
  }));
  fill("advice", ...prose(text));
}

/**
 * @param {Reply | undefined} reply
 * @param {Shape} shape
 * @returns {void}
 */
function drawThought(reply, shape) {
  const board = byId("thought-board", HTMLElement);
  board.hidden = !reply;
  fill("thought", reply?.text ?? "Its reasons appear here once it has moved.");
  fill("thought-key", view.hasDigits && reply?.table ? `Each ${shape.grid ? "free cell" : "move"} shows its ${reply.table.header[1]}.` : "");
  // A small board has room for one figure in each cell.
  const table = view.hasDigits && reply?.table?.header.length === 2 ? null : reply?.table;
  fill("thought-table", ...(table ? [drawTable(table)] : []));
  if (!reply) return;
  const sketch = new BoardView(board, shape, null);
  sketch.show(reply.position, (cell) => ({
    notes: sketch.hasDigits ? [["learned", reply.figures[cell] ?? ""]] : [],
    heat: sketch.hasDigits ? 0 : reply.heat[cell],
    favoured: reply.choices.includes(cell),
  }));
}

/**
 * @param {File | undefined} chosen
 * @returns {Promise<void>}
 */
export async function playModel(chosen) {
  if (!chosen) return;
  await attempt("model-problem", async () => {
    if (chosen.size > MOST_MEGABYTES * 1e6) throw `${chosen.name} is too large: the page takes models of up to ${MOST_MEGABYTES} MB`;
    const name = chosen.name;
    const file = new Uint8Array(await chosen.arrayBuffer());
    remember("play-board", await reader.ask("keep", { name, file }));
    models.set(name, file);
    game.opponent = "";
    seat("play-opponent", name);
  });
  chooser.value = "";
}

opponentList.addEventListener("change", () => seat("play-opponent", opponentList.value));
seatList.addEventListener("change", () => seat("play-seat", seatList.value));
chooser.addEventListener("change", () => playModel(chooser.files?.[0]));
onClick("choose-model", () => chooser.click());
onClick("new-game", () => view && restart());
