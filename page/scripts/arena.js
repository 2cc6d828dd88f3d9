// Playing on a small board: who sits where, which snapshot is the learner, and whose turn it is.

/** @import { Arena, Loss, Mark, Policy, Rival, Stage } from "./types.js" */
import { BoardView } from "./board.js";
import { describeRules, describeStep, stepInWords } from "./commentary.js";
import { drawCurve } from "./curve.js";
import { byId, embeddedData, fill, make, setUsable } from "./dom.js";
import { Game } from "./game.js";

/** Milliseconds before a policy moves, so that its move can be followed. */
const PAUSE = { reply: 350, watching: 800 };
const [PERSON, LEARNER] = ["person", "learner"];

const arena = /** @type {Arena} */ (await embeddedData());
const game = new Game(arena);
const board = new BoardView(byId("board", HTMLElement), game, choose);
const seats = { X: byId("seat-x", HTMLSelectElement), O: byId("seat-o", HTMLSelectElement) };
const slider = byId("stage", HTMLInputElement);
const showsLearned = byId("show-learned", HTMLInputElement);
const showsTruth = byId("show-true", HTMLInputElement);
const undoButton = byId("undo", HTMLButtonElement);
const nextButton = byId("next", HTMLButtonElement);

/** @type {Loss | null} The losing game that is being stepped through. */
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
  return lesson !== null || (policyIn("X") !== null && policyIn("O") !== null);
}

/** @returns {boolean} Whether the game waits for a person's move. */
function isOpen() {
  return !lesson && policyIn(game.position.turn) === null;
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
  if (lesson?.line) game.play(game.moveAt(lesson.line[game.steps.length]), policy);
  else if (policy) game.play(game.draw(policy), policy);
  update();
}

/** @returns {void} */
function undo() {
  if (undoneLength() < 0) return;
  game.steps.length = undoneLength();
  isPaused = isWatching();
  update();
}

/**
 * @param {Loss | null} loss The losing game to step through, if any.
 * @returns {void}
 */
function restart(loss = null) {
  [game.steps, lesson, isPaused] = [[], loss, loss !== null];
  update();
}

/**
 * @param {Loss} loss
 * @returns {void}
 */
function teach(loss) {
  seats.X.value = seats.O.value = PERSON;
  seats[loss.seat].value = LEARNER;
  restart(loss);
  nextButton.focus({ preventScroll: true });
  byId("board", HTMLElement).scrollIntoView({ block: "center" });
}

/** @returns {string} */
function status() {
  const { turn, ending } = game.position;
  if (ending) return `Game over: ${ending}.`;
  if (lesson?.line) {
    return `How it loses as ${lesson.seat}: ${game.steps.length} of ${lesson.line.length} moves.`;
  }
  return isOpen() ? `Your move, as ${turn}.` : `${turn} (${policyIn(turn)?.name}) to move.`;
}

/** @returns {string} What the free cells show. */
function key() {
  const learned = stage().numbers.map(({ meaning }) => meaning);
  const parts = [
    ...(showsLearned.checked ? [...learned, "A dashed cell is one that the learner would play."] : []),
    ...(showsTruth.checked ? ["The word is how the game then ends for the mover, under best play."] : []),
  ];
  return parts.join(" ");
}

/** @returns {string} How the learner fares against the rival who is seated, if one is. */
function odds() {
  const [x, o] = [rivalIn("X"), rivalIn("O")];
  const rival = x && o ? null : (x ?? o);
  return rival ? stage().odds[arena.rivals.indexOf(rival)][x ? 1 : 0] : "";
}

/** Shows the game as it stands, and lets any policy that is on move play. @returns {void} */
function update() {
  board.show({ learner: showsLearned.checked ? stage() : null, truth: showsTruth.checked, isOpen: isOpen() });
  const rivals = [...new Set([rivalIn("X"), rivalIn("O")])].filter((rival) => rival !== null);
  const ruled = rivals.filter(({ rules }) => rules.length > 0);
  const person = lesson ? "opponent" : "you";
  fill("status", status());
  fill("latest", ...game.steps.slice(-1).map((step) => stepInWords(arena, step, person)));
  fill("key", key());
  fill("odds", odds());
  fill("rules", ...ruled.map((rival) => describeRules(rival, game)));
  fill("moves", ...game.steps.map((step) => describeStep(arena, step, person)));
  byId("rule-hint", HTMLElement).hidden = rivals.length > 0;
  nextButton.hidden = !isPaused;
  setUsable(nextButton, !game.position.ending);
  setUsable(undoButton, undoneLength() >= 0);
  clearTimeout(timer);
  if (!isPaused && policyIn(game.position.turn)) {
    timer = setTimeout(advance, isWatching() ? PAUSE.watching : PAUSE.reply);
  }
}

/** @returns {void} */
function showStage() {
  const { label, verdict, losses } = stage();
  const row = (/** @type {Loss} */ loss) => {
    const button = make("button", "", "Show me how");
    button.setAttribute("aria-label", `Show me how it loses as ${loss.seat}`);
    button.addEventListener("click", () => teach(loss));
    return make("p", "row", make("span", "", loss.text), ...(loss.line ? [button] : []));
  };
  fill("stage-name", label);
  fill("stage-verdict", verdict);
  fill("losses", ...losses.map(row));
  slider.setAttribute("aria-valuetext", label);
  drawCurve(byId("curve", SVGSVGElement), arena, stage());
  // A losing game belongs to one snapshot, but a person's game goes on against the new one.
  if (lesson) restart();
  else update();
}

for (const select of [seats.X, seats.O]) {
  const rivals = arena.rivals.map(({ name }, index) => new Option(name, String(index)));
  select.append(new Option("You", PERSON), new Option("Learner", LEARNER), ...rivals);
  select.addEventListener("change", () => restart());
}
seats.O.value = LEARNER;
slider.value = slider.max = String(arena.stages.length - 1);
slider.hidden = arena.stages.length === 1;

slider.addEventListener("input", showStage);
showsLearned.addEventListener("change", update);
showsTruth.addEventListener("change", update);
undoButton.addEventListener("click", undo);
nextButton.addEventListener("click", advance);
byId("new-game", HTMLButtonElement).addEventListener("click", () => restart());
byId("swap", HTMLButtonElement).addEventListener("click", () => {
  [seats.X.value, seats.O.value] = [seats.O.value, seats.X.value];
  restart();
});
byId("board", HTMLElement).addEventListener("keydown", ({ key: typed, ctrlKey, metaKey, altKey }) => {
  if (/^[1-9]$/.test(typed) && !(ctrlKey || metaKey || altKey)) choose(Number(typed) - 1);
});
showStage();
byId("game", HTMLElement).hidden = false;
