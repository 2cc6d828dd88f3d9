// A run that the page starts, pauses, steps and stops.

/** @import { Progress } from "./types.js" */
import { byId, fill, onClick, setUsable } from "#dom";
import { trainingSettings } from "#lab/address";
import { Core, LEARNER, models, ownGame } from "#lab/core";
import { prepareBoard } from "#lab/own-game";
import { beginCurve, showProgress } from "#lab/progress";
import { attempt } from "#lab/widgets";

const core = new Core();
/** @type {"idle" | "running" | "pausing" | "paused"} */
let state = "idle";
/** The settings of the run under way, as JSON. */
let begunWith = "";
/** @type {string | null} The student's game as it was then, if the run is on it. */
let begunOn = null;

const trainButton = onClick("train", () => (state === "running" ? enter("pausing") : run(false)));
const stepButton = onClick("step", () => run(true));
const stopButton = onClick("stop", () => {
  core.interrupt();
  enter("idle");
  fill("train-state", "Stopped.");
});

/** @returns {boolean} */
function canGoOn() {
  return state === "paused" && begunWith === JSON.stringify(trainingSettings()) && [null, ownGame.listing].includes(begunOn);
}

/**
 * @param {typeof state} next
 * @returns {void}
 */
function enter(next) {
  state = next;
  const isBusy = state === "running" || state === "pausing";
  fill("train", isBusy ? "Pause" : canGoOn() ? "Go on" : "Train");
  fill("train-state", { idle: "", running: "Training.", pausing: "Ending the games under way.", paused: "Paused." }[state]);
  setUsable(trainButton, state !== "pausing");
  setUsable(stepButton, !isBusy);
  setUsable(stopButton, state !== "idle");
}

/**
 * @param {Progress} progress
 * @returns {boolean} Whether the run is over.
 */
function take(progress) {
  if (progress.files) models.set(LEARNER, progress.files.model);
  showProgress(progress);
  return progress.finished;
}

/**
 * Goes on with the run, or begins one, until it ends or is paused.
 * @param {boolean} isOneGame
 * @returns {Promise<void>}
 */
async function run(isOneGame) {
  const isNew = !canGoOn();
  let isFinished = false;
  enter(isOneGame ? "pausing" : "running");
  const hasWorked = await attempt("train-problem", async () => {
    if (isNew) {
      const typed = trainingSettings();
      const isOwnGame = await prepareBoard(typed.board?.at(-1));
      begunWith = JSON.stringify(typed);
      begunOn = isOwnGame ? ownGame.listing : null;
      beginCurve(await core.ask("start", { typed }), typed);
      models.delete(LEARNER);
    }
    while (state === "running" && !isFinished) isFinished = take(await core.ask("train"));
    if (!isFinished) isFinished = take(await core.ask(isOneGame ? "step" : "pause"));
  });
  enter(hasWorked && !isFinished ? "paused" : "idle");
  if (isFinished) fill("train-state", "Finished.");
}

byId("settings-form", HTMLElement).addEventListener("settings", () => {
  fill("train-problem");
  if (state === "paused") enter(state);
});
enter("idle");
