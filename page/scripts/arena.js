// Playing on a small board: who sits where, which snapshot is the learner, and whose turn it is.

/** @import { Look } from "./board.js" */
/** @import { Arena, Mark, Policy, Rival, Stage, Weakness } from "./types.js" */
import { yourMove } from "#board";
import { describeRules, describeStep, stepInWords } from "#commentary";
import { drawCurves } from "#curve";
import { byId, embeddedData, fill, onClick, setUsable } from "#dom";
import { Game } from "#game";
import { lossRow } from "#loss";
import { Screen } from "#screen";

/** Milliseconds before a policy moves, so that its move can be followed. */
const PAUSE = { reply: 350, watching: 800 };
const PERSON = "person";
const LEARNER = "learner";

const arena = /** @type {Arena} */ (await embeddedData().json());
const game = new Game(arena);
const screen = new Screen(goTo, choose);
const seats = { X: byId("seat-x", HTMLSelectElement), O: byId("seat-o", HTMLSelectElement) };
const slider = byId("stage", HTMLInputElement);
const showsLearned = byId("show-learned", HTMLInputElement);
const showsTruth = byId("show-true", HTMLInputElement);
const undoButton = onClick("undo", undo);

/** @type {Weakness | null} The one that the person is being shown how to use. */
let lesson = null;
/** Whether each move waits for "Next move". */
let isPaused = false;
let timer = 0;

/** @returns {Stage} */
function stage() {
  return arena.stages[slider.valueAsNumber];
}

/**
 * @param {Mark} seat
 * @returns {Rival | null}
 */
function rivalIn(seat) {
  return arena.rivals[Number(seats[seat].value)] ?? null;
}

/**
 * @param {Mark | null} seat
 * @returns {Policy | null}
 */
function policyIn(seat) {
  return seat && (seats[seat].value === LEARNER ? stage() : rivalIn(seat));
}

/** @returns {boolean} */
function isWatching() {
  return policyIn("X") !== null && policyIn("O") !== null;
}

/** @returns {boolean} Whether the game waits for a person's move. */
function isOpen() {
  return policyIn(game.position.turn) === null;
}

/** @returns {number | null} The person's best chance of beating the learner, in a lesson. */
function lessonCell() {
  return lesson?.exploits[game.place] ?? null;
}

/** @returns {number} The number of moves that "Undo" leaves, or -1. */
function undoneLength() {
  return game.steps.findLastIndex(({ by }) => isWatching() || by === null);
}

/**
 * @param {number} cell
 * @returns {void}
 */
function choose(cell) {
  if (!isOpen()) return;
  game.play(game.moveAt(cell), null);
  update();
}

/** @returns {void} */
function advance() {
  const policy = policyIn(game.position.turn);
  if (policy) game.play(game.draw(policy), policy);
  update();
}

/**
 * @param {number} ply
 * @returns {void}
 */
function goTo(ply) {
  if (ply > game.steps.length + game.later.length) return advance();
  game.goTo(ply);
  isPaused = isWatching();
  update();
}

/** @returns {void} */
function undo() {
  game.takeBackTo(undoneLength());
  isPaused = isWatching();
  update();
}

/**
 * @param {Weakness | null} loss The lesson to give, if any.
 * @returns {void}
 */
function restart(loss = null) {
  game.takeBackTo(0);
  lesson = loss;
  isPaused = false;
  update();
}

/**
 * @param {Weakness} loss
 * @returns {void}
 */
function teach(loss) {
  seats.X.value = seats.O.value = PERSON;
  seats[loss.seat].value = LEARNER;
  restart(loss);
  screen.view?.cells.find(({ hidden }) => !hidden)?.focus({ preventScroll: true });
  byId("board", HTMLElement).scrollIntoView({ block: "center" });
}

/** @returns {string} */
function status() {
  const { turn, ending } = game.position;
  if (ending) return `Game over: ${ending}.`;
  const hint = lessonCell();
  if (hint !== null) return `To beat it, take ${arena.shape.noun} ${arena.shape.names[hint]}.`;
  return isOpen() ? yourMove(game.position) : `${turn} (${policyIn(turn)?.name}) to move.`;
}

/** @returns {string} What the free cells show. */
function key() {
  const learned = stage().numbers.map(({ meaning }) => meaning);
  const parts = [
    ...(showsLearned.checked ? [...learned, `A dashed ${arena.shape.grid ? "cell" : "move"} is one that the learner would play.`] : []),
    ...(showsTruth.checked ? ["The word is how the game then ends for the mover, under best play."] : []),
  ];
  return parts.join(" ");
}

/** @returns {string} How the learner fares against the rival who is seated, if one is. */
function odds() {
  const x = rivalIn("X");
  const o = rivalIn("O");
  const rival = x && o ? null : (x ?? o);
  return rival ? stage().odds[arena.rivals.indexOf(rival)][x ? 1 : 0] : "";
}

/** @returns {string} */
function lessonInWords() {
  if (!lesson) return "";
  const { turn, ending } = game.position;
  if (ending) return `${lesson.promise} Press “New game” to try again.`;
  const isOutOfReach = turn !== lesson.seat && lessonCell() === null;
  return isOutOfReach ? "From here it cannot be beaten. Press “New game” to try again." : (lesson.promise ?? "");
}

/**
 * @param {number} cell
 * @returns {Look}
 */
function lookOf(cell) {
  const { forbidden } = game.position;
  const move = game.moveAt(cell);
  const last = game.steps.at(-1);
  if (move === undefined) {
    const isLast = last && arena.moves[last.move].cell === cell;
    return { last: isLast, forbidden: forbidden.includes(cell) };
  }
  const numbers = showsLearned.checked ? stage().numbers.filter(({ texts }) => texts[move]) : [];
  /** @type {[string, string][]} */
  const notes = numbers.map(({ prefix, texts }) => ["learned", prefix + texts[move]]);
  const { truth } = arena.moves[move];
  if (showsTruth.checked) notes.push([`truth ${truth}`, truth]);
  const favoured = showsLearned.checked && stage().chances[move] > 0;
  return { notes, favoured, usable: isOpen(), hinted: cell === lessonCell() };
}

/** Shows the game as it stands, and lets any policy that is on move play. @returns {void} */
function update() {
  const { position, steps, later } = game;
  const canGoOn = isPaused && !position.ending;
  screen.show({ position, lookOf, status: status(), ply: steps.length, length: steps.length + later.length, canGoOn });
  const rivals = [...new Set([rivalIn("X"), rivalIn("O")])].filter((rival) => rival !== null);
  const ruled = rivals.filter(({ rules }) => rules.length > 0);
  fill("lesson", lessonInWords());
  fill("latest", ...game.steps.slice(-1).map((step) => stepInWords(arena, step)));
  fill("key", key());
  fill("odds", odds());
  fill("rules", ...ruled.map((rival) => describeRules(rival, game)));
  fill("moves", ...game.steps.map((step) => describeStep(arena, step)));
  byId("rule-hint", HTMLElement).hidden = rivals.length > 0;
  setUsable(undoButton, undoneLength() >= 0);
  clearTimeout(timer);
  if (!isPaused && later.length === 0 && policyIn(position.turn)) {
    timer = setTimeout(advance, isWatching() ? PAUSE.watching : PAUSE.reply);
  }
}

/** @returns {void} */
function showStage() {
  const { label, verdict, losses, point } = stage();
  fill("stage-name", label);
  fill("stage-verdict", verdict);
  fill("losses", ...losses.map((loss) => lossRow(loss, () => teach(loss))));
  slider.setAttribute("aria-valuetext", label);
  const stops = arena.stages.map((earlier) => earlier.point);
  drawCurves(byId("curve", SVGSVGElement), {
    title: "Positions in which it plays optimally",
    games: stops[stops.length - 1][0],
    curves: [{ points: arena.curve, style: "" }],
    milestones: arena.milestones,
    stops,
    here: point,
  });
  // A lesson belongs to one snapshot, but a person's game goes on against the new one.
  if (lesson) restart();
  else update();
}

for (const select of [seats.X, seats.O]) {
  const rivals = arena.rivals.map(({ name }, index) => new Option(name, String(index)));
  select.append(new Option("You", PERSON), new Option("Learner", LEARNER), ...rivals);
  select.addEventListener("change", () => restart());
}
screen.setShape(arena.shape);
seats.O.value = LEARNER;
slider.value = slider.max = String(arena.stages.length - 1);
slider.hidden = arena.stages.length === 1;

slider.addEventListener("input", showStage);
showsLearned.addEventListener("change", update);
showsTruth.addEventListener("change", update);
onClick("new-game", () => restart(lesson));
onClick("swap", () => {
  [seats.X.value, seats.O.value] = [seats.O.value, seats.X.value];
  restart();
});
showStage();
byId("game", HTMLElement).hidden = false;
