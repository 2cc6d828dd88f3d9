// A person's game against any player that suits the board, and its analysis.

/** @import { Advice, Cause, Opened, Position, Reply, Values } from "./types.js" */
import { yourMove } from "#board";
import { byId, fill, onClick, setUsable } from "#dom";
import { Screen } from "#screen";
import { recall, remember } from "#lab/address";
import { drawValues, standing, valueLook } from "#lab/analysis";
import { BoardPicker } from "#lab/board-picker";
import { Core, models, ownGame } from "#lab/core";
import { attempt, complain } from "#lab/messages";
import { prepareBoard } from "#lab/own-game";
import { Table } from "#lab/table";
import { drawThought } from "#lab/thought";
import { prose } from "#lab/widgets";

const MOST_MEGABYTES = 64;
/** Milliseconds before the opponent moves, so that its move can be followed. */
const PAUSE = 250;
/** @type {Advice} */
const NO_ADVICE = { cells: [], text: "" };

/** Answers at once, and so is never interrupted. */
const clerk = new Core();
/** Thinks about the position on the board. */
const thinker = new Core();
/** Looks for the turning point of a whole game. */
const reviewer = new Core();
const screen = new Screen(goTo, choose);
const picker = new BoardPicker("play-board", (board) => seat("play-board", board));
const opponentList = byId("opponent", HTMLSelectElement);
const seatList = byId("seat", HTMLSelectElement);
const movesField = byId("play-moves", HTMLInputElement);
const chooser = byId("model-file", HTMLInputElement);

/** `listing` is the student's game as it was when the table was set. */
const game = { board: "", opponent: "", seat: "X", seed: 0, listing: ownGame.listing };
let table = new Table();
/** @type {Map<string, Reply>} By the moves that led to it, itself included. */
const replies = new Map();
/** @type {Map<string, Values>} By the moves on the board. */
const values = new Map();
/** @type {Map<string, Cause>} By the moves of the game. */
const causes = new Map();
/** @type {Position & {legal: number[], movers: string[]} | null} Null while it is being asked for. */
let position = null;
/** Tells work that has been overtaken. */
let updates = 0;

const hintButton = onClick("hint", hint);
const undoButton = onClick("undo", () => position && change(() => table.takeBackTo(lastOwnMove())));
const playOnButton = onClick("play-on", () => change(() => table.playOn()));
const returnButton = onClick("to-game", () => change(() => table.returnToGame()));

/** @returns {number} Its place in the game, or -1. */
function lastOwnMove() {
  return position?.movers.lastIndexOf(game.seat) ?? -1;
}

/** @returns {boolean} */
function isOpen() {
  return Boolean(position?.turn) && (table.isAnalysing || position?.turn === game.seat);
}

/**
 * @param {() => void} act
 * @returns {Promise<boolean>}
 */
function change(act) {
  act();
  return update();
}

/**
 * @param {string} key
 * @param {string} value
 * @returns {Promise<boolean>}
 */
function seat(key, value) {
  remember(key, value);
  return showPlay();
}

/**
 * Sets the table as the address says. The game goes on if that is how it stood, or if the address is wrong.
 * @returns {Promise<boolean>}
 */
export async function showPlay() {
  const board = recall("play-board") ?? recall("board") ?? "3x3";
  picker.show(board);
  if (await attempt("board", () => setTable(board), picker.field)) return update();
  remember("play-board", game.board || "3x3");
  if (!game.board) await setTable("3x3");
  await update();
  return false;
}

/**
 * @param {string} name
 * @returns {Promise<void>}
 */
async function setTable(name) {
  await prepareBoard(name);
  await clerk.sendModels();
  const { board, opponents, shape, rule } = await clerk.ask("opponents", { board: name, models: [...models.keys()] });
  const [opponent, about] = opponents.find(([known]) => known === recall("play-opponent")) ?? opponents[0];
  opponentList.replaceChildren(...opponents.map(([known]) => new Option(known)));
  opponentList.value = opponent;
  seatList.value = recall("play-seat") === "O" ? "O" : "X";
  fill("about-opponent", ...prose(about), " ", ...prose(rule));
  screen.setShape(shape);
  const isSameGame = game.board === board && (shape.grid !== null || game.listing === ownGame.listing);
  const isSameMatch = table.isAnalysing || (game.opponent === opponent && game.seat === seatList.value);
  const linked = updates === 0 ? recall("play-moves") : null;
  Object.assign(game, { board, opponent, seat: seatList.value, listing: ownGame.listing });
  if (!isSameGame || !isSameMatch) restart();
  if (linked) (await clerk.ask("open", { board, text: linked })).moves.forEach((cell) => table.play(cell));
}

/** @returns {void} */
function restart() {
  table = new Table();
  game.seed = Math.floor(Math.random() * 2 ** 32);
  [replies, values, causes].forEach((known) => known.clear());
  reviewer.interrupt();
}

/**
 * @param {number} cell
 * @returns {void}
 */
function choose(cell) {
  if (isOpen()) change(() => table.play(cell));
}

/**
 * @param {number} ply
 * @returns {void}
 */
function goTo(ply) {
  table.analyse();
  change(() => (table.ply = Math.min(Math.max(0, ply), table.line.length)));
}

/** Shows the table as it stands, and starts whatever thinking is due. @returns {Promise<boolean>} */
function update() {
  const own = ++updates;
  const asked = { ...game, moves: table.shown };
  thinker.interrupt();
  position = null;
  return attempt("play", async () => {
    const shown = await clerk.ask("position", asked);
    if (own !== updates) return;
    position = shown;
    movesField.value = shown.written;
    if (!table.isAnalysing) remember("play-moves", ...(shown.written ? [shown.written] : []));
    draw();
    think(asked, own).catch((problem) => complain("play", String(problem)));
  });
}

/**
 * @param {typeof game & {moves: number[]}} asked
 * @param {number} own The number of the update.
 * @returns {Promise<void>}
 */
async function think(asked, own) {
  const key = String(asked.moves);
  if (table.isAnalysing) {
    if (position?.turn && !values.has(key)) values.set(key, await thinker.ask("values", asked));
  } else if (position?.ending) {
    if (position.isWon) await findCause({ moves: asked.moves, winner: null });
  } else if (!isOpen()) {
    await new Promise((resolve) => setTimeout(resolve, PAUSE));
    if (own !== updates) return;
    await thinker.sendModels();
    const reply = await thinker.ask("reply", asked);
    replies.set(String([...asked.moves, reply.cell]), reply);
    return void change(() => table.play(reply.cell));
  } else {
    return;
  }
  if (own === updates) draw();
}

/**
 * @param {{moves: number[], winner: string | null}} record
 * @returns {Promise<Cause>}
 */
async function findCause(record) {
  const known = causes.get(String(record.moves));
  if (known) return known;
  fill("advice", "Looking for the turning point…");
  reviewer.interrupt();
  const cause = await reviewer.ask("cause", { ...game, ...record });
  causes.set(String(record.moves), cause);
  return cause;
}

/** @returns {Advice} The turning point, where the board shows it or the end of its game. */
function causeInView() {
  const { isAnalysing, record, shown, shared, ply } = table;
  const cause = causes.get(String(isAnalysing ? record?.moves : shown));
  return cause && (!isAnalysing || (shared === ply && cause.number === ply + 1)) ? cause : NO_ADVICE;
}

/**
 * @param {Advice} advice
 * @returns {void}
 */
function draw({ cells, text } = causeInView()) {
  const { view } = screen;
  if (!position || !view) return;
  const { turn, ending, legal, forbidden } = position;
  const { isAnalysing, shown, ply, line } = table;
  const known = values.get(String(shown));
  const inPlay = ending ? `Game over: ${ending}.` : isOpen() ? yourMove(position) : "It is thinking…";
  screen.show({
    position,
    lookOf: (cell) => ({
      ...(isAnalysing && valueLook(cell, table, known, view)),
      last: cell === shown.at(-1),
      hinted: cells.includes(cell),
      forbidden: isOpen() && forbidden.includes(cell),
      usable: isOpen() && legal.includes(cell),
    }),
    status: isAnalysing ? standing(table, position, view) : inPlay,
    ply,
    length: line.length,
  });
  fill("advice", ...prose(text));
  byId("panel-play", HTMLElement).classList.toggle("analysing", isAnalysing);
  if (isAnalysing) drawValues(table, position, known, view);
  else drawThought(shown.map((_, last) => replies.get(String(shown.slice(0, last + 1)))).findLast(Boolean), view);
  setUsable(hintButton, isOpen());
  setUsable(undoButton, lastOwnMove() >= 0);
  setUsable(playOnButton, turn !== null);
  returnButton.hidden = table.record === null || (isAnalysing && table.shared === ply);
}

/** @returns {Promise<boolean>} */
function hint() {
  thinker.interrupt();
  fill("advice", "Looking for a hint…");
  return attempt("play", async () => draw(await thinker.ask("hint", { ...game, moves: table.shown })));
}

/** @returns {Promise<boolean>} */
function showTurningPoint() {
  return attempt("play", async () => {
    const { record } = table;
    if (!record) return;
    const { number, text } = await findCause(record);
    if (record !== table.record) return;
    if (number === null) draw({ cells: [], text: `No move was found that turned this game. ${text}`.trim() });
    else change(() => table.returnToGame(number - 1));
  });
}

/**
 * @param {Opened} opened
 * @returns {Promise<void>}
 */
async function analyse({ board, moves, winner }) {
  remember("play-board", board);
  remember("play-moves");
  await showPlay();
  await change(() => table.analyse({ moves, winner }));
}

/**
 * Analyses a saved game, or plays a saved model.
 * @param {File | undefined} chosen
 * @returns {Promise<void>}
 */
export async function openFile(chosen) {
  if (!chosen) return;
  await attempt("file", async () => {
    const { name, size } = chosen;
    if (size > MOST_MEGABYTES * 1e6) throw `${name} is too large: the page takes files of up to ${MOST_MEGABYTES} MB`;
    if (/\.(sgf|psq|pgn|rif|json|csv)$/i.test(name)) {
      return analyse(await clerk.ask("open", { board: "3x3", file: name, text: await chosen.text() }));
    }
    const file = new Uint8Array(await chosen.arrayBuffer());
    remember("play-board", await clerk.ask("keep", { name, file }));
    models.set(name, file);
    game.board = "";
    remember("play-moves");
    await seat("play-opponent", name);
  });
  chooser.value = "";
}

opponentList.addEventListener("change", () => seat("play-opponent", opponentList.value));
seatList.addEventListener("change", () => seat("play-seat", seatList.value));
chooser.addEventListener("change", () => openFile(chooser.files?.[0]));
movesField.addEventListener("change", () => {
  attempt("file", async () => analyse(await clerk.ask("open", { board: game.board, text: movesField.value })), movesField);
});
onClick("choose-model", () => chooser.click());
onClick("new-game", () => change(restart));
onClick("analyse", () => goTo(table.ply));
onClick("turning-point", showTurningPoint);
