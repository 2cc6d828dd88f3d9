import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { folder, marksOn, noughts, policyOf } from "./browser.js";
import { openLab, shown, train } from "./lab.js";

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
  await shown(page, "#advice", "Hint");
  const unhinted = await page.$$eval("#board .cell", (cells) => cells.findIndex((cell) => !cell.matches(".hinted, :has(.mark)")));
  await take(page, unhinted + 1);
  while (!(await page.textContent("#status")).includes("over")) await take(page, (await marksOn(page)).indexOf(".") + 1);
  assert.match(await page.textContent("#status"), /X wins/);
  assert.match(await shown(page, "#advice", /./), new RegExp(`\\b${unhinted + 1}\\b`));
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
    await shown(page, "#model-problem", name);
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
