// The buttons that start, pause, step and stop a run. `runs.js` decides what each press means.

import { byId, fill, onClick, setUsable } from "#dom";
import { trainingSettings } from "#lab/address";
import { Core, models } from "#lab/core";
import { attempt } from "#lab/messages";
import { codeOf, prepareBoard } from "#lab/own-game";
import { showRun } from "#lab/progress";
import { modelName, runs } from "#lab/runs";

const STATES = {
  running: "Training.",
  pausing: "Ending the games under way.",
  paused: "Paused.",
  finished: "Finished.",
  stopped: "Stopped.",
  failed: "It could not go on.",
};

const core = new Core();
const trainButton = onClick("train", () => press("train"));
const stepButton = onClick("step", () => press("step"));
const stopButton = onClick("stop", () => {
  presses += 1;
  core.interrupt();
  runs.stop();
  showButtons();
});
/** Tells work that has been overtaken by a later press. */
let presses = 0;

/** @returns {string} */
function recipe() {
  const typed = trainingSettings();
  return JSON.stringify({ typed, code: codeOf(typed.board?.at(-1)) });
}

/** @returns {void} */
function showButtons() {
  const { phase } = runs;
  const isBusy = phase === "running" || phase === "pausing";
  const state = phase === "idle" ? runs.all.at(-1)?.ending : phase;
  const hasChanged = phase === "paused" && !runs.canGoOn(recipe());
  fill("train", isBusy ? "Pause" : runs.canGoOn(recipe()) ? "Go on" : "Train");
  fill("train-state", state ? STATES[state] : "", hasChanged ? " With the changed settings, Train begins a new run." : "");
  setUsable(trainButton, phase !== "pausing");
  setUsable(stepButton, !isBusy);
  setUsable(stopButton, phase !== "idle");
}

/**
 * @param {"train" | "step"} button
 * @returns {Promise<void>}
 */
async function press(button) {
  let request = runs.press(button, recipe());
  showButtons();
  if (!request) return;
  const own = ++presses;
  const typed = trainingSettings();
  const hasWorked = await attempt("settings", async () => {
    if (request === "start") await prepareBoard(typed.board?.at(-1));
    while (request && own === presses) {
      request = runs.take(await core.ask(request, { typed }));
      const run = runs.all[runs.all.length - 1];
      if (run.outcome) models.set(modelName(run), run.outcome.model);
      showRun(run);
    }
  });
  if (!hasWorked && own === presses) runs.fail(core.isAlive);
  showButtons();
}

byId("settings-form", HTMLElement).addEventListener("settings", showButtons);
addEventListener("beforeunload", (event) => {
  if (runs.all.length > 0) event.preventDefault();
});
showButtons();
