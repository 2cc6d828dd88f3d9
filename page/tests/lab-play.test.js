import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { folder, marksOn, noughts, policyOf, smallestCell } from "./browser.js";
import { openLab, retype, shown, train } from "./lab.js";

/** Takes a cell, which counts from 1, and waits for the answer. */
async function take(page, number) {
  await shown(page, "#status", "Your move");
  const cell = page.locator("#board .cell").nth(number - 1);
  await cell.click();
  await cell.locator(".mark").waitFor();
  await shown(page, "#status", /Your move|Game over/);
}

function drop(page, name, bytes) {
  return page.evaluate(([name, bytes]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
    document.body.dispatchEvent(Object.assign(new Event("drop", { bubbles: true }), { dataTransfer }));
  }, [name, [...bytes]]);
}

test("a lost game names the move that lost it, and can be taken back", async (t) => {
  const page = await openLab(t, "tab=play&play-seat=O");
  const policy = policyOf("mlp");
  await shown(page, "#status", "Your move");
  const opening = (await marksOn(page)).indexOf("x");
  assert.ok(policy.get(".........")[opening] > 0);
  await page.click("#hint");
  await shown(page, "#advice", "Hint:");
  const unhinted = await page.$$eval("#board .cell", (cells) => cells.findIndex((cell) => !cell.matches(".hinted, :has(.mark)")));
  await take(page, unhinted + 1);
  while (!(await page.textContent("#status")).includes("over")) await take(page, (await marksOn(page)).indexOf(".") + 1);
  assert.match(await page.textContent("#status"), /X wins/);
  assert.match(await shown(page, "#advice", "point was"), new RegExp(`\\b${unhinted + 1}\\b`));
  assert.ok(await page.locator("#board .cell").nth(unhinted).evaluate((cell) => cell.matches(".hinted")));
  const marks = (await marksOn(page)).replaceAll(".", "").length;
  await page.click("#undo");
  await shown(page, "#status", "Your move");
  assert.equal((await marksOn(page)).replaceAll(".", "").length, marks - 2);
});

test("every opponent on offer answers, on a small board and in gomoku", async (t) => {
  for (const board of ["3x3", "15x15"]) {
    const page = await openLab(t, `tab=play&play-board=${board}`);
    const names = await page.locator("#opponent option").allTextContents();
    assert.ok(names.includes("easy") && names.includes("forks"));
    for (const name of names) {
      await page.selectOption("#opponent", name);
      await page.waitForFunction(() => !document.querySelector("#board .mark"));
      await take(page, 5);
      assert.match(await page.textContent("#thought"), /^It played/, name);
    }
  }
});

test("the model in training can be played by keyboard", async (t) => {
  const page = await openLab(t, "learner=qtable&games=500");
  await train(page);
  await page.press("#play-it", "Enter");
  assert.match(await shown(page, "#about-opponent", /./), /qtable from 500 games/);
  await shown(page, "#status", "Your move");
  await page.focus("#seat");
  for (const key of ["Tab", "ArrowRight", "ArrowRight", "Enter"]) await page.keyboard.press(key);
  await shown(page, "#thought", "It played");
  assert.equal(await marksOn(page), "..x.o....");
});

test("a dropped model brings its board, and a damaged one a message", async (t) => {
  noughts("train", "--board", "5x4k4", "--games", "9", "--out", "large");
  const page = await openLab(t);
  const model = readFileSync(join(folder, "large", "model.safetensors"));
  await drop(page, "model.safetensors", model);
  await shown(page, "#about-opponent", "zero from 9 games");
  assert.equal(await page.locator("#board .cell").count(), 20);
  const damaged = { "cut.safetensors": model.subarray(0, 5000), "empty": [], "<b>.csv": Buffer.from("game,moves\n1,5") };
  for (const [name, bytes] of Object.entries(damaged)) {
    await drop(page, name, bytes);
    await shown(page, "#problem", name);
  }
  await take(page, 1);
  assert.match(await page.textContent("#thought"), /^It played/);
});

test("no tab is wider than a phone, in light or dark", async (t) => {
  for (const colorScheme of ["light", "dark"]) {
    const page = await openLab(t, "learner=td&games=50&play-board=15x15", { colorScheme, viewport: { width: 390, height: 700 } });
    await page.click("#step");
    await shown(page, "#step-title", "Game 1");
    for (const [tab, part] of [["train", "#scores td"], ["play", "#status"], ["compare", "#matches td"]]) {
      await page.click(`#tab-${tab}`);
      await shown(page, part, /./);
      assert.ok(await page.$eval("html", (all) => all.scrollWidth <= all.clientWidth), tab);
    }
  }
});

test("under gravity a click anywhere in a column drops a mark into it", async (t) => {
  const page = await openLab(t, "tab=play&play-board=7x6k4-gravity&play-opponent=random");
  await shown(page, "#status", "Your move");
  await page.locator("#board .cell").nth(10).click();
  await page.locator("#board .mark.o").waitFor();
  assert.equal((await marksOn(page)).indexOf("x"), 38);
  assert.deepEqual((await page.locator("#board .label").allTextContents()).join(""), "1234567");
});

test("renju is played on the largest board, with its rule in words", async (t) => {
  const page = await openLab(t, "tab=play&play-board=20x20-renju&play-opponent=easy");
  await shown(page, "#about-opponent", "two 4s at once");
  assert.equal(await page.locator("#board .cell").count(), 400);
  await take(page, 400);
  assert.match(await page.textContent("#thought"), /^It played/);
});

test("a saved game is analysed, varied, played on and found again", async (t) => {
  const page = await openLab(t, "play-opponent=rules:first");
  await drop(page, "game-1.sgf", Buffer.from("(;GM[4]SZ[3]RU[3x3];B[bb];W[aa];B[cc];W[ba];B[ab];W[ca])"));
  await shown(page, "#status", "After 6 of 6 moves. Game over: O wins.");
  await page.click("#turning-point");
  await shown(page, "#status", "After 4 of 6 moves. X played 4 next.");
  assert.match(await page.textContent("#advice"), /move 5, X at 4.*a win into a loss/);
  await shown(page, "#values", "win");
  assert.deepEqual(await page.locator("#board .truth").allTextContents(), ["win", "loss", "loss", "loss", "loss"]);
  for (const [number, turn] of [[3, "O"], [6, "X"]]) {
    await page.locator("#board .cell").nth(number - 1).click();
    await shown(page, "#status", `A variation from move 5. ${turn} to move.`);
  }
  await page.click("#play-on");
  await take(page, 7);
  assert.equal(await page.textContent("#status"), "Game over: X wins.");
  await page.click("#to-game");
  await shown(page, "#status", "After 4 of 6 moves.");
  await page.click("#next");
  await shown(page, "#status", "After 5 of 6 moves.");
  assert.equal(await page.inputValue("#play-moves"), "5 1 9 2 4");
});

test("pasted moves get a value for every column", async (t) => {
  const page = await openLab(t, "tab=play&play-board=7x6k4-gravity");
  await shown(page, "#status", "Your move");
  await retype(page, "#play-moves", "4 4 3");
  await page.press("#play-moves", "Enter");
  await shown(page, "#values", "%");
  assert.equal(await page.locator("#board .truth").count(), 7);
});

test("a wrong board name leaves the game as it was", async (t) => {
  const page = await openLab(t, "tab=play");
  await take(page, 1);
  await page.selectOption("#play-board", "");
  await page.press("#play-board-other", "Enter");
  await shown(page, "#problem", "empty");
  await retype(page, "#play-board-other", "chess");
  await page.press("#play-board-other", "Enter");
  await shown(page, "#problem", "chess");
  await take(page, 2);
  await page.click("#undo");
  await page.waitForFunction(() => document.querySelectorAll("#board .mark").length === 2);
  assert.equal(await marksOn(page), "x...o....");
  await page.reload();
  await shown(page, "#status", "Your move");
  assert.equal(await marksOn(page), "x...o....", "and so does a reload");
  await page.click("#undo");
  await page.waitForFunction(() => !document.querySelector("#board .mark"));
});

test("a finger can hit a cell of every board, at both widths", async (t) => {
  for (const width of [390, 1100]) {
    const page = await openLab(t, "tab=play", { viewport: { width, height: 800 } });
    const boards = await page.$$eval("#play-board option", (options) => options.map(({ value }) => value));
    for (const board of boards.filter((board) => !["", "your-game"].includes(board))) {
      await page.$eval("#about-opponent", (about) => about.replaceChildren());
      await page.selectOption("#play-board", board);
      await shown(page, "#about-opponent", /./);
      assert.ok((await smallestCell(page, "#board")) >= (width === 390 ? 33 : 24), `${board} at ${width}`);
      assert.ok(await page.$eval("html", (all) => all.scrollWidth <= all.clientWidth), board);
    }
  }
});
