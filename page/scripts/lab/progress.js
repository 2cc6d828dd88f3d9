// What a run has to show: its curve beside earlier ones, its verdict, its last game and its files.

/** @import { Progress, Step, Typed } from "./types.js" */
import { BoardView } from "#board";
import { drawCurves } from "#curve";
import { byId, fill, make, onClick } from "#dom";
import { remember } from "#lab/address";
import { LEARNER } from "#lab/core";
import { attempt, drawTable, prose } from "#lab/widgets";

const STYLES = ["run-0", "run-1", "run-2", "run-3", "run-4", "run-5"];

/** @type {{progress: Progress, label: string, style: string}[]} The run under way is the last. */
let runs = [];

/**
 * @param {Progress} one
 * @param {Progress} other
 * @returns {boolean}
 */
function isSameGame(one, other) {
  return one.board === other.board && one.rules === other.rules;
}

/**
 * Earlier curves stay if they measure the same thing.
 * @param {Progress} progress
 * @param {Typed} typed
 * @returns {void}
 */
export function beginCurve(progress, typed) {
  const chosen = Object.entries(typed).filter(([key]) => key !== "board" && key !== "learner");
  const label = [progress.learner, ...chosen.map(([key, texts]) => `${key.replaceAll("_", " ")} ${texts.join(", ")}`)].join(" · ");
  const earlier = runs.filter((run) => isSameGame(run.progress, progress) && run.label !== label).slice(1 - STYLES.length);
  const style = STYLES.find((unused) => earlier.every((run) => run.style !== unused)) ?? "";
  runs = [...earlier, { progress, label, style }];
  byId("outcome", HTMLElement).hidden = true;
  showProgress(progress);
}

/**
 * @param {Progress} progress
 * @returns {void}
 */
export function showProgress(progress) {
  const { games, total, seconds, verdict, judged, finished, step } = progress;
  runs[runs.length - 1].progress = progress;
  drawChart();
  fill("train-count", `${games.toLocaleString("en")} of ${inGames(total)}, learned in ${seconds.toFixed(1)} s.`);
  const age = finished || judged === null ? [] : [`That was after ${inGames(judged)}, when it was last judged.`];
  fill("train-verdict", verdict[0] ?? "");
  fill("train-notes", ...[...age, ...verdict.slice(1)].map((text) => make("p", "quiet", ...prose(text))));
  byId("last-game", HTMLElement).hidden = !step;
  if (step) showStep(step);
  if (progress.files) showOutcome(progress, progress.files);
}

/** @returns {void} */
export function drawChart() {
  const latest = runs.at(-1)?.progress;
  const shown = runs.filter(({ progress }) => progress.title === latest?.title);
  drawCurves(byId("curve", SVGSVGElement), {
    title: latest?.title ?? "Positions in which it plays optimally",
    games: latest ? Math.max(...shown.map(({ progress }) => progress.total)) : 10_000,
    curves: shown.map(({ progress, style }) => ({ points: progress.points, style })),
    milestones: latest?.milestones ?? [],
    stops: latest?.points.slice(-1),
  });
  fill("legend", ...shown.map(({ progress, label, style }) => {
    const held = progress.milestones.slice(0, 1).map(({ name, games }) => `: ${name} from ${inGames(games)}`);
    return make("span", style, label, ...held);
  }));
  byId("clear", HTMLElement).hidden = shown.length < 2;
}

/**
 * @param {Step} step
 * @returns {void}
 */
function showStep({ title, shape, position, moves, working, updates }) {
  new BoardView(byId("step-board", HTMLElement), shape, null).show(position, (cell) => ({ last: cell === moves.at(-1) }));
  fill("step-title", `${title}: ${position.ending}`);
  if (working) {
    const lines = working.lines.flatMap(([move, sum]) => [make("dt", "quiet", move), make("dd", "", sum)]);
    fill("working", make("p", "formula", working.rule), make("p", "quiet", working.key), make("dl", "", ...lines));
  } else {
    const so = updates ? `It has had ${updates} so far. ` : "";
    fill("working", make("p", "", `${so}Choose a table, such as q-learning or menace, to see each update as a sum.`));
  }
}

/**
 * @param {Progress} progress
 * @param {NonNullable<Progress["files"]>} files
 * @returns {void}
 */
function showOutcome({ board, scores, judged }, { games, model, metrics, command }) {
  byId("outcome", HTMLElement).hidden = false;
  fill("files-title", `The model after ${inGames(games)}`);
  offer("save-model", model);
  offer("save-metrics", metrics);
  byId("repeat", HTMLElement).hidden = command === null;
  fill("command", command ?? "");
  fill("copy", "Copy the command");
  byId("play-it", HTMLElement).onclick = () => {
    remember("play-board", board);
    remember("play-opponent", LEARNER);
    byId("tab-play", HTMLElement).click();
  };
  const note = `${scores?.method}, after ${inGames(judged ?? 0)}. A score is the chance of a win less the chance of a loss. ${scores?.legend ?? ""}`;
  fill("scores", ...(scores?.table.rows.length ? [make("p", "quiet", ...prose(note.trim())), drawTable(scores.table)] : []));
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

onClick("clear", () => {
  runs = runs.slice(-1);
  drawChart();
});
onClick("copy", () =>
  attempt("train-problem", async () => {
    await navigator.clipboard.writeText(byId("command", HTMLElement).innerText);
    fill("copy", "Copied");
  }),
);
