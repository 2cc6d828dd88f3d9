// The lab's model of its runs, against a make-believe core, under random presses.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Runs } from "#lab/runs";

const GAMES = 6;

/** Park and Miller's generator. */
function dice(seed) {
  return (sides) => (seed = (seed * 48271) % 2147483647) % sides;
}

/** Holds one run, and keeps it if the next is refused. */
class Core {
  run = null;

  answer(request, recipe) {
    if (request === "start") {
      if (recipe === "mistyped") return null;
      this.run = { recipe, games: 0 };
    }
    assert.ok(this.run && this.run.games < GAMES, `${request} needs a run that can go on`);
    if (request === "train" || request === "step") this.run.games += 1;
    const finished = this.run.games === GAMES;
    const isJudged = finished || request === "step" || request === "pause" || this.run.games === 3;
    return { ...this.run, finished, outcome: isJudged ? { ...this.run } : null };
  }
}

test("no sequence of presses loses a run or mixes two up", () => {
  const seen = new Set();
  for (let seed = 1; seed <= 500; seed += 1) {
    const roll = dice(seed);
    const runs = new Runs();
    const core = new Core();
    let form = "a";
    let sent = form;
    for (let presses = 0; presses < 60; presses += 1) {
      const before = structuredClone(runs.all);
      const action = ["train", "step", "stop", "edit", "answer", "answer", "answer", "answer"][roll(8)];
      if (action === "edit") form = ["a", "b", "mistyped"][roll(3)];
      else if (action === "stop") {
        if (runs.asked) core.run = null;
        runs.stop();
      } else if (action !== "answer") {
        const request = runs.press(action, form);
        if (request) sent = form;
        if (request && before.at(-1)?.ending === null && before.at(-1).recipe === form) assert.equal(request, action);
      } else if (runs.asked) {
        const progress = core.answer(runs.asked, sent);
        if (progress) runs.take(progress);
        else runs.fail(true);
        if (!progress) assert.deepEqual(runs.all, before, "refused settings change nothing");
      }

      seen.add(runs.phase);
      before.forEach((earlier, place) => {
        const run = runs.all[place];
        if (earlier.ending) assert.deepEqual(run, earlier, "a run that has ended stays as it is");
        assert.ok((run.outcome?.games ?? -1) >= (earlier.outcome?.games ?? -1), "no model is lost");
      });
      for (const run of runs.all) {
        seen.add(run.ending);
        assert.equal(run.progress.recipe, run.recipe);
        assert.equal(run.outcome?.recipe ?? run.recipe, run.recipe);
        assert.ok(run.ending || run === runs.all.at(-1));
      }
      if (runs.phase === "paused") assert.equal(runs.live.outcome.games, core.run.games, "a pause hands over the model");
    }
  }
  assert.deepEqual(seen, new Set(["idle", "running", "pausing", "paused", "finished", "stopped", null]));
});
