import assert from "node:assert/strict";
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { folder, noughts } from "./browser.js";
import { LAB, openLab, retype, shown, train, untilUsable } from "./lab.js";
import { isFirefox } from "./launch.js";

const STALE = "differs from the command line's; if the core has changed, run `cargo run -p build-lab --example build-lab`";

async function download(page, link) {
  // Firefox saves the file without telling the driver.
  if (isFirefox) return Buffer.from(await page.$eval(link, async ({ href }) => [...(await window.blobs[href].bytes())]));
  const [file] = await Promise.all([page.waitForEvent("download"), page.click(link)]);
  return readFileSync(await file.path());
}

/** Runs the command that the page offers, and gives both sides' copies of each file. */
async function repeat(page, out) {
  const printed = noughts(...(await page.textContent("#command")).split(" ").slice(1), "--out", out);
  const pair = async (link, name) => [await download(page, link), readFileSync(join(folder, out, name))];
  const untimed = (table) => {
    const rows = String(table).trim().split("\n").map((row) => row.split(","));
    return rows.map((row) => row.filter((_, column) => !rows[0][column].includes("seconds")));
  };
  const models = await pair("#save-model", "model.safetensors");
  const metrics = await pair("#save-metrics", "metrics.csv");
  return { printed: printed.replaceAll(/\s+/g, " "), models, metrics: metrics.map(untimed) };
}

async function assertRepeats(page, out) {
  const { printed, models, metrics } = await repeat(page, out);
  assert.ok(printed.includes(await page.textContent("#train-verdict")), `the verdict ${STALE}`);
  assert.ok(models[0].equals(models[1]), `the model ${STALE}`);
  assert.deepEqual(...metrics);
}

test("the lab is one file of at most 8 MB", () => assert.ok(statSync(LAB).size <= 8e6));

test("it offers the learners of the command line", async (t) => {
  const page = await openLab(t);
  const listed = /--learner[^]*?values:\s+([^\]]*)\]/.exec(noughts("train", "-h"))[1].split(/,\s+/);
  assert.deepEqual(await page.locator("#set-learner option").allTextContents(), listed);
});

for (const learner of ["qtable", "q-learning", "sarsa", "monte-carlo", "td", "menace"]) {
  test(`${learner} learns byte for byte as on the command line`, async (t) => {
    const page = await openLab(t, `learner=${learner}&games=3000&seed=7`);
    await train(page);
    await assertRepeats(page, learner);
  });
}

// Their products are rounded differently, so only the first games agree.
for (const learner of ["mlp", "zero", "dqn", "reinforce"]) {
  test(`${learner} starts as on the command line`, async (t) => {
    const page = await openLab(t, `learner=${learner}&games=100&seed=7`);
    await train(page);
    const { models, metrics } = await repeat(page, learner);
    assert.equal(...models.map((model) => /settings.*?}/.exec(model.toString("latin1"))[0]), `a setting ${STALE}`);
    assert.deepEqual(...metrics.map((rows) => rows.slice(0, 2)));
  });
}

test("the default run ends flawless", async (t) => {
  const page = await openLab(t);
  await train(page);
  assert.match(await page.textContent("#train-verdict"), /flawless/);
  assert.match(await page.textContent("#curve"), /unbeatable from [\d,]+/);
});

test("steps and pauses change nothing that is learned", async (t) => {
  const page = await openLab(t, "learner=q-learning&opponents=forks&games=400000");
  await page.click("#step");
  assert.match(await shown(page, "#step-title", "Game 1"), /learner.*forks|forks.*learner/);
  // The table starts at 0, so only the last move of the first game has anything to learn from.
  const sums = await page.locator("#working dd").allTextContents();
  assert.deepEqual([sums[0], sums.at(-1)], ["0 + 0.1 × [0 + 0.9 × 0 − 0] = 0", "0 + 0.1 × [−1 + 0.9 × 0 − 0] = −0.1"]);
  await page.$eval("#train", (button) => [button.click(), button.click()]);
  await shown(page, "#train", "Go on");
  await train(page);
  await assertRepeats(page, "stepped");
});

test("a step of MENACE shows its beads", async (t) => {
  const page = await openLab(t, "learner=menace&opponents=forks");
  await page.click("#step");
  assert.match(await shown(page, "#working dd", /./), /^\d [+−] [13] = \d$/);
});

test("a link with a setting that its learner lacks is refused", async (t) => {
  const page = await openLab(t, "learner=menace&epsilon=0.3");
  await shown(page, "#problem", "menace has no use for");
});

test("settings go into the address, and earlier curves stay", async (t) => {
  const page = await openLab(t, "learner=sarsa&games=500");
  await train(page);
  await page.locator("#set-epsilon").selectText();
  await page.keyboard.type("0.3");
  await page.uncheck("#set-opponents-forks");
  await train(page);
  assert.equal(await page.locator("#curve .trace").count(), 2);
  assert.match(await page.textContent("#command"), /--opponent corners --opponent random --opponent self.* --epsilon 0.3/);
  await page.reload();
  await untilUsable(page);
  assert.equal(await page.inputValue("#set-epsilon"), "0.3");
  assert.equal(await page.isChecked("#set-opponents-forks"), false);
  // MENACE has no ε.
  await page.selectOption("#set-learner", "menace");
  await page.waitForFunction(() => !location.hash.includes("epsilon"));
  await train(page);
});

test("bad settings get a message, and can be reset", async (t) => {
  for (const [fragment, message] of [
    ["epsilon=2", /epsilon/],
    ["board=4x4", /1 GB/],
    ["board=9x9&replay=5000000", /1 GB/],
    ["opponents=cmd:ls", /program/],
    ["init=model.safetensors", /command line alone/],
    ["learner=<img src onerror=alert(1)>", /<img src/],
  ]) {
    const page = await openLab(t, fragment);
    await page.click("#train");
    assert.match(await shown(page, "#problem", /./), message);
    await page.click("#reset");
    await page.click("#step");
    await shown(page, "#step-title", "Game 1");
  }
});

test("a long run can be stopped, and another begun", async (t) => {
  const page = await openLab(t, "board=15x15");
  await page.click("#train");
  await shown(page, "#train-count", "0 of");
  await page.click("#stop");
  await page.selectOption("#train-board", "3x3");
  await page.click("#step");
  await shown(page, "#step-title", "Game 1");
});

test("a finished run outlasts a step, a new board and bad settings", async (t) => {
  const page = await openLab(t, "learner=qtable&games=500");
  await train(page);
  const model = await download(page, "#save-model");
  await page.click("#step");
  await shown(page, "#step-title", "Game 1");
  assert.equal(await page.locator("#curve .trace").count(), 2);

  await retype(page, "#set-games", "many");
  await page.click("#train");
  await shown(page, "#problem", "games");
  assert.equal(await page.getAttribute("#set-games", "aria-invalid"), "true");
  await retype(page, "#set-games", "500");
  await page.click("#step");
  await shown(page, "#step-title", "Game 2");

  await page.selectOption("#train-board", "3x3-misere");
  await train(page);
  assert.match(await page.textContent("#files-title"), /run 3 on 3x3-misere/);
  await page.selectOption("#run-choice", { index: 0 });
  assert.equal(await page.locator("#curve .trace").count(), 2);
  assert.ok(model.equals(await download(page, "#save-model")));
});

test("the verdict after a pause is that of the download", async (t) => {
  const page = await openLab(t, "learner=q-learning");
  for (const game of [1, 2, 3]) {
    await page.click("#step");
    await shown(page, "#step-title", `Game ${game}`);
  }
  writeFileSync(join(folder, "paused.safetensors"), await download(page, "#save-model"));
  assert.ok(noughts("audit", "paused.safetensors").includes((await page.textContent("#train-verdict")).replace("It ", "")));
  assert.match(await page.textContent("#working"), /rounded/);
  const isHeld = await page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));
  assert.ok(isHeld, "leaving asks first");
});

test("the form describes its learner, and carries nothing over to another", async (t) => {
  const page = await openLab(t, "learner=q-learning&learning_rate=0.5");
  const about = () => page.textContent("#set-learner + .quiet");
  const before = await about();
  await page.selectOption("#set-learner", "sarsa");
  await page.waitForFunction(() => document.querySelector("#set-learning_rate").value !== "0.5");
  assert.notEqual(await about(), before);
  assert.doesNotMatch(page.url(), /learning_rate/);

  const large = await openLab(t, "board=7x6k4-gravity");
  await large.check("#set-opponents-random");
  await large.waitForFunction(() => location.hash.includes("learner=zero"));
  assert.equal(await large.inputValue("#set-learner"), "zero");
});

test("a message is in view on a phone, and moves nothing", async (t) => {
  const page = await openLab(t, "epsilom=0.3", { viewport: { width: 390, height: 700 } });
  assert.match(await shown(page, "#problem", "passed over"), /^The lab does not know the link's epsilom \(did it mean epsilon\?\)[^,]*, and has passed over it. $/);
  await page.fill("#set-epsilon", "");
  const before = await page.locator("#set-games").boundingBox();
  await page.press("#set-epsilon", "Enter");
  await shown(page, "#problem", "empty");
  assert.deepEqual(await page.locator("#set-games").boundingBox(), before);
  const { y, height } = await page.locator("#message").boundingBox();
  assert.ok(y >= 0 && y + height <= 700);
});

test("the command runs with no rivals, and is copied without the clipboard API", async (t) => {
  const page = await openLab(t, "learner=qtable&games=50&rivals=");
  await train(page);
  await assertRepeats(page, "no-rivals");
  await page.evaluate(() => {
    Object.defineProperty(navigator, "clipboard", { value: undefined });
    addEventListener("copy", () => (window.copied = String(getSelection())));
  });
  await page.click("#copy");
  assert.equal(await page.evaluate(() => window.copied.trim()), await page.textContent("#command"));
});
