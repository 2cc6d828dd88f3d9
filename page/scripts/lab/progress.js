// What a run has to show: its curve beside others on its board, its verdict and its files.

/** @import { Run } from "./runs.js" */
/** @import { Outcome, Typed } from "./types.js" */
import { drawCurves } from "#curve";
import { byId, fill, make, onClick } from "#dom";
import { remember } from "#lab/address";
import { modelName, runs } from "#lab/runs";
import { showStep } from "#lab/step";
import { drawTable, prose } from "#lab/widgets";

const STYLES = ["run-0", "run-1", "run-2", "run-3", "run-4", "run-5"];

const choice = byId("run-choice", HTMLSelectElement);
/** @type {Run | undefined} */
let shown;
/** @type {Outcome | null} The one whose files are on offer. */
let offered = null;
/** @type {Set<Run>} Those whose curves have been cleared away. */
const cleared = new Set();

/**
 * @param {Run} run
 * @returns {string} Its number, its learner and what else was set.
 */
function labelOf({ number, recipe, progress }) {
  const { typed } = /** @type {{typed: Typed}} */ (JSON.parse(recipe));
  const chosen = Object.entries(typed).filter(([key]) => key !== "board" && key !== "learner");
  const settings = chosen.map(([key, texts]) => `${key.replaceAll("_", " ")} ${texts.join(", ") || "none"}`);
  return [`Run ${number}: ${progress.learner} on ${progress.board}`, ...settings].join(" · ");
}

/**
 * @param {Run} run
 * @returns {void}
 */
export function showRun(run) {
  shown = run;
  cleared.delete(run);
  const { learner, board, games, total, seconds, step } = run.progress;
  if (choice.length !== runs.all.length) choice.replaceChildren(...runs.all.map((one) => new Option(labelOf(one))));
  choice.selectedIndex = run.number - 1;
  byId("runs", HTMLElement).hidden = runs.all.length < 2;
  drawChart();
  const count = `${games.toLocaleString("en")} of ${inGames(total)}, learned in ${seconds.toFixed(1)}\u00a0s`;
  fill("train-count", `Run ${run.number}, ${learner} on ${board}: ${count}.`);
  byId("last-game", HTMLElement).hidden = !step;
  if (step) showStep(step);

  const { verdict = [], terms = [], games: judged = games } = run.outcome ?? {};
  const age = judged === games ? [] : [`That was after ${inGames(judged)}, when it was last judged.`];
  fill("train-verdict", verdict[0] ?? "");
  fill("train-notes", ...[...age, ...verdict.slice(1), terms.join(" ")].map((text) => make("p", "quiet", ...prose(text))));
  byId("outcome", HTMLElement).hidden = !run.outcome;
  if (run.outcome && run.outcome !== offered) showOutcome(run, run.outcome);
}

/** The shown run, and the latest others that measure the same thing. @returns {void} */
export function drawChart() {
  const own = shown?.progress;
  const isAlike = (/** @type {Run} */ { progress }) => progress.board === own?.board && progress.rules === own.rules && progress.title === own.title;
  const others = runs.all.filter((run) => run !== shown && !cleared.has(run) && isAlike(run)).slice(1 - STYLES.length);
  const drawn = runs.all.filter((run) => run === shown || others.includes(run));
  drawCurves(byId("curve", SVGSVGElement), {
    title: own?.title ?? "Positions in which it plays optimally",
    games: own ? Math.max(...drawn.map(({ progress }) => progress.total)) : 10_000,
    curves: drawn.map(({ progress }, place) => ({ points: progress.points, style: STYLES[place] })),
    milestones: own?.milestones ?? [],
    stops: own?.points.slice(-1),
  });
  fill("legend", ...drawn.map((run, place) => {
    const held = run.progress.milestones.slice(0, 1).map(({ name, games }) => `, ${name} from ${inGames(games)}`);
    return make("span", STYLES[place], labelOf(run), ...held);
  }));
  byId("clear", HTMLElement).hidden = others.length === 0;
}

/**
 * @param {Run} run
 * @param {Outcome} outcome
 * @returns {void}
 */
function showOutcome(run, outcome) {
  offered = outcome;
  const { games, scores, model, metrics, command } = outcome;
  fill("files-title", `The model of run ${run.number} on ${run.progress.board}, after ${inGames(games)}`);
  offer("save-model", model);
  offer("save-metrics", metrics);
  byId("repeat", HTMLElement).hidden = command === null;
  fill("command", command ?? "");
  fill("copy", "Copy the command");
  byId("play-it", HTMLElement).onclick = () => {
    remember("play-board", run.progress.board);
    remember("play-opponent", modelName(run));
    byId("tab-play", HTMLElement).click();
  };
  const note = `${scores.method}. A score is the chance of a win less the chance of a loss. ${scores.legend ?? ""}`;
  fill("scores", ...(scores.table.rows.length ? [make("p", "quiet", ...prose(note.trim())), drawTable(scores.table)] : []));
}

/**
 * @param {string} id A link that downloads.
 * @param {BlobPart} content
 * @returns {void}
 */
function offer(id, content) {
  const link = byId(id, HTMLAnchorElement);
  URL.revokeObjectURL(link.href);
  link.href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
}

/**
 * @param {number} number
 * @returns {string}
 */
function inGames(number) {
  return `${number.toLocaleString("en")} ${number === 1 ? "game" : "games"}`;
}

choice.addEventListener("change", () => showRun(runs.all[choice.selectedIndex]));
onClick("clear", () => {
  runs.all.filter((run) => run !== shown).forEach((run) => cleared.add(run));
  drawChart();
});
onClick("copy", () => {
  // The clipboard API is missing on a school's plain http.
  getSelection()?.selectAllChildren(byId("command", HTMLElement));
  fill("copy", document.execCommand("copy") ? "Copied" : "Selected: now press Ctrl+C");
});
