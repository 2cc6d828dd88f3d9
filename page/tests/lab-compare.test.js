import assert from "node:assert/strict";
import { test } from "node:test";
import { marksOn, noughts } from "./browser.js";
import { openLab, rowsOf, shown, train, untilUsable } from "./lab.js";

async function audit(page, code) {
  await page.check("#by-code");
  await page.fill("#bot", code);
  await page.click("#audit");
}

/** The page's findings must be those of the commands for the player of this name. */
async function assertJudgedAs(page, player) {
  const verdict = await shown(page, "#compare-verdict", "Your player");
  const audited = noughts("audit", player).replaceAll(/\s+/g, " ");
  assert.ok(audited.includes(verdict.replace("Your player ", "")), verdict);
  const [header, ...rows] = await rowsOf(page, "#matches");
  const compared = noughts("compare", player, ...header.slice(2)).split("\n").map((line) => line.match(/[+-]?\d\.\d{3}/g)?.join());
  for (const row of rows) assert.ok(compared.includes(row.slice(1).join()), row.join());
}

test("ordered rules are judged as on the command line", async (t) => {
  const page = await openLab(t, "tab=compare&rules=block,win");
  await assertJudgedAs(page, "rules:block,win");
  await page.getByRole("button", { name: "Move win up" }).click();
  await page.selectOption("#add-rule", "fork");
  await page.click("#add");
  await assertJudgedAs(page, "rules:win,block,fork");
  assert.match(page.url(), /rules=win,block,fork/);
});

test("a bot is judged exactly, and its losing game can be played through", async (t) => {
  const page = await openLab(t, "tab=compare");
  await audit(page, "const move = (board) => board.indexOf('');");
  await assertJudgedAs(page, "rules:first");
  await page.getByRole("button", { name: "loses as O" }).click();
  while (await page.locator("#lesson .hinted").count()) await page.click("#lesson .hinted");
  assert.match(await page.textContent("#lesson-status"), /X wins/);
  assert.equal((await marksOn(page, "#lesson-board")).replaceAll(".", "").length, 5);
  await audit(page, "const move = (board) => board[4] ? [...board.keys()].filter((cell) => !board[cell]) : 4;");
  await assertJudgedAs(page, "rules:centre");
});

test("a bot that rolls dice is sampled, alike in every audit, and one that remembers is refused", async (t) => {
  const page = await openLab(t, "tab=compare");
  const figures = [];
  for (const comment of ["", "// again"]) {
    await audit(page, `const move = (board) => board.join("") ? board.indexOf("") : Math.floor(9 * Math.random()); ${comment}`);
    assert.match(await shown(page, "#compare-verdict", "Your player"), /Not exact, but sampled/);
    figures.push(await page.textContent("#losses"), (await rowsOf(page, "#matches"))[1].join());
  }
  assert.deepEqual(figures.slice(0, 2), figures.slice(2));
  assert.match(figures[1], /~/);
  assert.match(await page.textContent("#matches-method"), /sampled/);
  for (const [code, cause] of [
    [`const move = (board) => (Date.now(), board.indexOf(""));`, /the clock/],
    [`const last = Math.random() < 0.5; const move = (board) => last ? board.lastIndexOf("") : board.indexOf("");`, /one run/],
  ]) {
    await audit(page, code);
    assert.match(await shown(page, "#compare-verdict", "Your player"), cause);
  }
  await audit(page, `let turn = 0; const move = (board) => turn++ % 2 ? board.lastIndexOf("") : board.indexOf("");`);
  assert.match(await shown(page, "#problem", /./), /earlier questions/);
});

test("the learner joins the table once it is trained", async (t) => {
  const page = await openLab(t, "learner=qtable&games=500");
  await train(page);
  await page.click("#tab-compare");
  await shown(page, "#contrast-title", "learner");
  assert.equal((await rowsOf(page, "#matches"))[0][2], "learner");
});

test("a faulty bot gets a message, and the page lives on", async (t) => {
  const page = await openLab(t, "tab=compare");
  for (const [code, message] of [
    ["function move(board) {\n  return bored[0];\n}", /threw ReferenceError.*bored.*line 2/],
    ["function move() { return 4; }", /board\[4\] is taken/],
    ["function move() { return 9; }", /returned .*9.*from 0 to 8/],
    ["function move() {}", /returned .*undefined/],
    ["function move() { return move(); }", /threw .*(stack|recursion)/],
    ["function move() {\n  return 4 4;\n}", /does not run: SyntaxError.*in line 2/],
    ["function move() {\n  return 4;\n", /SyntaxError: (Unexpected end of input|missing } after function body), in line 2/],
    [" ", /empty/],
    ["function play() {}", /no function called move/],
    ["function move() { for (;;); }", /Asked about \S+ as [XO].*still running/],
    ["function move() { const free = []; for (let i = 0; i < 9; ) free.push(i); }", /your bot/],
    ["for (;;);", /still running/],
  ]) {
    await audit(page, code);
    assert.match(await shown(page, "#problem", /./), message);
  }
  await audit(page, "const move = (board) => board.indexOf('');");
  await shown(page, "#compare-verdict", "can be beaten");
});

test("a bot outlasts a reload, but neither that nor a link runs it", async (t) => {
  const page = await openLab(t, "tab=compare");
  const code = "console.log('it ran'); // mine";
  await page.check("#by-code");
  await page.fill("#bot", code);
  assert.doesNotMatch(page.url(), /mine/);
  await page.reload();
  await untilUsable(page);
  assert.equal(await page.inputValue("#bot"), code);
  assert.match(await page.textContent("#compare-verdict"), /^Press/);
  const linked = await openLab(t, "tab=compare&rules=<img src onerror=console.log(1)>&code=console.log(2)");
  assert.match(await shown(linked, "#problem", /./), /<img src/);
});

test("the example bot works on every listed board, and each result names its board", async (t) => {
  const page = await openLab(t, "tab=compare&entrant=bot");
  const boards = await page.$$eval("#compare-board option", (options) => options.map(({ value }) => value).filter(Boolean));
  for (const board of boards) {
    await page.selectOption("#compare-board", board);
    await page.click("#audit");
    await shown(page, "#compare-verdict", "Your player");
    assert.match(await page.textContent("#audit-title"), new RegExp(`on ${board.slice(0, 3)}`));
  }
});

test("code that is edited during its audit gets no verdict", async (t) => {
  const page = await openLab(t, "tab=compare&entrant=bot");
  await page.evaluate(() => {
    document.getElementById("audit").click();
    const editor = document.getElementById("bot");
    setTimeout(() => editor.dispatchEvent(new Event("input")));
  });
  await page.waitForTimeout(3000);
  assert.match(await page.textContent("#compare-verdict"), /has changed/);
});

test("another tab's bot replaces neither this tab's nor, for good, the stored one", async (t) => {
  const page = await openLab(t, "tab=compare&rules=win");
  await page.check("#by-code");
  await page.fill("#bot", "// mine");
  await page.evaluate(() => localStorage.setItem("noughts-bot", "// the other tab's"));
  await page.reload();
  await untilUsable(page);
  assert.ok(await page.isVisible("#bot"));
  assert.equal(await page.inputValue("#bot"), "// mine");
  await page.fill("#bot", "// mine, changed");
  await page.selectOption("#bot-earlier", { index: 1 });
  assert.equal(await page.inputValue("#bot"), "// the other tab's");
});
