import assert from "node:assert/strict";
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { folder, json, marksAfter, marksOn, noughts, open, policyOf } from "./browser.js";

noughts("train", "--out", "mlp");
// Unlike the network, it plays some moves more often than others.
noughts("train", "--out", "menace", "--learner", "menace", "--games", "300");

/** A run's snapshots and then its model, as players. */
function stagesOf(run) {
  const files = readdirSync(join(folder, run, "snapshots")).sort((a, b) => parseInt(a) - parseInt(b));
  return [...files.map((file) => `${run}/snapshots/${file}`), run];
}

const cell = (page, number) => page.locator("#board .cell").nth(number - 1);
const press = (page, name) => page.getByRole("button", { name }).first().click();
const slide = (page, stage) => page.locator("#stage").fill(String(stage));

async function seat(page, x, o) {
  await page.selectOption("#seat-x", { label: x });
  await page.selectOption("#seat-o", { label: o });
}

/**
 * Clicks through every position, and gives the cells that the board shows as the learner's.
 * It runs in the browser.
 */
function walkEveryPosition() {
  const cells = [...document.querySelectorAll("#board .cell")];
  const seen = {};
  (function walk() {
    const marks = cells.map((cell) => cell.querySelector(".mark")?.classList[1] ?? ".").join("");
    const free = cells.filter((cell) => cell.ariaDisabled === "false");
    if (marks in seen || free.length === 0) return;
    seen[marks] = cells.map((cell) => cell.classList.contains("favoured"));
    for (const cell of free) {
      cell.click();
      walk();
      document.getElementById("undo").click();
    }
  })();
  return seen;
}

test("a default run's page is under 2 MB", () => {
  assert.ok(statSync(join(folder, "mlp", "index.html")).size < 2e6);
});

test("in every position, a snapshot's moves are those of `noughts policy`", async (t) => {
  const page = await open(t, "mlp");
  const stages = stagesOf("mlp");
  assert.equal(await page.getAttribute("#stage", "max"), String(stages.length - 1));
  await seat(page, "You", "You");
  for (const [stage, player] of [...stages.entries()].filter(([stage]) => stage % 8 === 0 || !stages[stage + 1])) {
    await slide(page, stage);
    const expected = [...policyOf(player)].map(([marks, chances]) => [marks, chances.map(Boolean)]);
    assert.deepEqual(await page.evaluate(walkEveryPosition), Object.fromEntries(expected), player);
  }
});

test("each snapshot draws its moves by the chances of `noughts policy`", async (t) => {
  for (const run of ["mlp", "menace"]) {
    const page = await open(t, run);
    await seat(page, "Learner", "Learner");
    for (const [stage, player] of stagesOf(run).entries()) {
      const policy = policyOf(player);
      await slide(page, stage);
      for (const dice of [0.013, 0.411, 0.707, 0.989]) {
        await page.evaluate((dice) => void (Math.random = () => dice), dice);
        await press(page, "New game");
        await page.clock.runFor(10_000);
        const played = [];
        for (let chances; (chances = policy.get(marksAfter(played))); ) {
          let total = 0;
          played.push(1 + chances.findIndex((chance) => (total += chance) > dice));
        }
        const said = await page.locator("#moves li").allTextContents();
        assert.deepEqual(said.map((text) => Number(/takes (\d)/.exec(text)[1])), played, player);
      }
    }
  }
});

test("a person plays either seat, undoes and starts again", async (t) => {
  const page = await open(t, "mlp");
  await cell(page, 1).click();
  await cell(page, 2).click({ force: true });
  assert.equal(await marksOn(page), "x........", "it is not the person's turn");
  await page.clock.runFor(1000);
  assert.equal(await marksOn(page), "x...o....");
  await cell(page, 5).click({ force: true });
  assert.equal(await marksOn(page), "x...o....", "the cell is taken");
  await cell(page, 2).click();
  await press(page, "Undo");
  await page.clock.runFor(1000);
  assert.equal(await marksOn(page), "x...o....", "the reply is called off");
  await press(page, "Undo");
  assert.equal(await marksOn(page), ".........");

  await press(page, "Swap seats");
  await page.clock.runFor(1000);
  assert.match(await marksOn(page), /^\.*x\.*$/);
  assert.equal(await page.textContent("#status"), "Your move, as O.");
  await press(page, "New game");
  assert.equal(await marksOn(page), ".........");
});

test("the keyboard alone plays a game to its end", async (t) => {
  const page = await open(t, "mlp");
  await seat(page, "You", "You");
  await page.focus("#seat-o");
  for (const key of ["Tab", "Tab", "Enter", "ArrowDown", "ArrowLeft", "Space", "2", "ArrowRight", "Enter", "3", "9"]) {
    await page.keyboard.press(key);
  }
  assert.equal(await marksOn(page), "xxxoo....");
  assert.equal(await page.textContent("#status"), "Game over: X wins.");
  assert.equal(await page.locator("#board .winning").count(), 3);
  assert.match(await page.textContent("#moves li:nth-child(2)"), /^O \(you\) takes 4\. ✗ /);
  await page.keyboard.press("Tab");
  assert.equal(await page.evaluate(() => document.activeElement.id), "back", "the board is one stop");
});

test("the cells show the values that `noughts explain` gives", async (t) => {
  const page = await open(t, "mlp");
  await seat(page, "You", "You");
  await cell(page, 1).click();
  for (const [stage, player] of stagesOf("mlp").entries()) {
    await slide(page, stage);
    for (const [number, value] of Object.entries(json("explain", "1", player).players[0].values)) {
      const shown = await cell(page, number).locator(".learned").first().textContent();
      assert.ok(Math.abs(shown - value) <= 0.0051, `${shown} for ${value} in ${player}`);
    }
  }
  const truths = await page.locator("#board .truth").allTextContents();
  assert.deepEqual(truths, ["loss", "loss", "loss", "draw", "loss", "loss", "loss", "loss"]);
  await page.uncheck("#show-learned");
  await page.uncheck("#show-true");
  assert.equal(await page.locator("#board :is(.learned, .truth, .favoured)").count(), 0);
});

test("each stage has the verdict of `noughts audit`", async (t) => {
  const page = await open(t, "mlp");
  const pins = [];
  let lessons = 0;
  for (const [stage, player] of stagesOf("mlp").entries()) {
    const audit = json("audit", player);
    await slide(page, stage);
    pins.push(Number(await page.getAttribute("#curve circle.here", "cx")));
    assert.equal((await page.textContent("#stage-verdict")).includes("unbeatable"), audit.unbeatable);
    for (const [mark, { losing_line: line }] of [["X", audit.as_x], ["O", audit.as_o]]) {
      const button = page.getByRole("button", { name: `Show me how it loses as ${mark}` });
      assert.equal(await button.count(), line ? 1 : 0);
      if (!line) continue;
      await button.click();
      assert.match(await page.textContent("#lesson"), /loses [<>\d.]+% of games/);
      lessons += 1;
    }
  }
  assert.ok(lessons >= 2, "the untrained learner loses in both seats");
  assert.ok(pins.every((x, stage) => stage === 0 || x > pins[stage - 1]), "the pin moves on");
  assert.match(await page.textContent("header"), /stayed unbeatable from game 800, and flawless from game 1,600/);
  assert.equal(await page.locator("#curve text.milestone").count(), 2);
});

test("the lit moves deliver the loss that is promised", async (t) => {
  const page = await open(t, "menace");
  const { as_o: { worst_case_loss: promised } } = json("audit", "menace");
  const policy = policyOf("menace");
  await press(page, "Show me how it loses as O");
  // Every answer of the learner is drawn in turn, by dice that fall into its share.
  async function losses() {
    const status = await page.textContent("#status");
    if (!(await page.locator(".hinted").count())) return Number(status.includes("X wins"));
    const lit = await page.$$eval("#board .cell", (cells) => cells.findIndex((cell) => cell.matches(".hinted")));
    const before = await marksOn(page);
    const chances = policy.get(`${before.slice(0, lit)}x${before.slice(lit + 1)}`) ?? [1];
    let total = 0;
    let passed = 0;
    for (const chance of chances.filter(Boolean)) {
      await page.evaluate(([dice, lit]) => {
        Math.random = () => dice;
        document.querySelectorAll("#board .cell")[lit].click();
      }, [passed + chance / 2, lit]);
      await page.clock.runFor(400);
      total += chance * (await losses());
      passed += chance;
      await page.$eval("#undo", (button) => button.click());
    }
    return total;
  }
  assert.ok(promised > 0.1 && promised < 1);
  assert.ok(Math.abs((await losses()) - promised) < 1e-4);
});

test("a game can be stepped back through, and no label lies on the curve's frame", async (t) => {
  const page = await open(t, "mlp");
  await cell(page, 1).click();
  await page.clock.runFor(1000);
  await page.click("#back");
  await page.clock.runFor(1000);
  assert.equal(await marksOn(page), "x........");
  await page.click("#next");
  assert.equal(await marksOn(page), "x...o....");
  const boxes = (part) => page.$$eval(`#curve ${part}`, (all) => all.map((one) => one.getBoundingClientRect().toJSON()));
  const top = Math.min(...(await boxes(":is(line, polyline)")).map((box) => box.top));
  assert.ok((await boxes("text.milestone")).every((box) => box.bottom <= top));
});

test("a rule player shows which rule fired, and its exact odds", async (t) => {
  const page = await open(t, "mlp");
  await seat(page, "You", "forks");
  for (const [number, rule] of [[1, "centre"], [2, "block"], [9, "win"]]) {
    await cell(page, number).click();
    await page.clock.runFor(1000);
    assert.equal(await page.textContent("#rules [aria-current]"), rule);
    assert.match(await page.textContent("#latest"), new RegExp(`^O \\(forks\\) takes \\d: rule ${rule}:`));
  }
  await seat(page, "Learner", "forks");
  await page.clock.runFor(10_000);
  assert.equal(await page.textContent("#status"), "Game over: X wins.");
  assert.match(await page.textContent("#odds"), /^As X against forks, this learner wins 100% /);
});

test("under renju a forbidden cell is striped, and cannot be taken", async (t) => {
  noughts("train", "--out", "renju", "--learner", "qtable", "--board", "3x3-renju", "--games", "10");
  const page = await open(t, "renju");
  await seat(page, "You", "You");
  for (const number of [1, 2, 9, 5]) await cell(page, number).click();
  assert.equal(await page.textContent("#status"), "Your move, as X. The striped cells are forbidden.");
  assert.match(await page.getAttribute("#board .forbidden", "aria-label"), /^Cell 7/);
  await cell(page, 7).click({ force: true });
  assert.equal(await marksOn(page), "xo..o...x");
});
