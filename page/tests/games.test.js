// Games other than k in a row: a student's own in the lab, and the built-in ones.

import assert from "node:assert/strict";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { marksOn, noughts, open } from "./browser.js";
import { openLab, shown, untilUsable } from "./lab.js";

const DOTS = `python:${fileURLToPath(new URL("../../examples/dots_and_boxes.py", import.meta.url))}`;

async function edit(page, from, to) {
  const code = await page.inputValue("#game-code");
  assert.ok(code.includes(from), from);
  await page.fill("#game-code", code.replace(from, to));
  await page.click("#list-game");
}

test("Nim is listed, learned to the last position and played", async (t) => {
  const page = await openLab(t, "tab=game");
  assert.match(await shown(page, "#game-summary", "No flaw"), /752 positions.*O wins/);
  await page.click("#train-game");
  await page.click("#train");
  await shown(page, "#train-state", "Finished");
  assert.match(await page.textContent("#panel-train"), /flawless/i);

  await page.click("#tab-game");
  await page.click("#play-game");
  while (!(await shown(page, "#status", /Your move|Game over/)).includes("over")) {
    const before = await page.textContent("#board .picture");
    await page.locator("#board .move:visible").last().click();
    await page.waitForFunction((before) => document.querySelector("#board .picture").textContent !== before, before);
  }
  assert.match(await page.textContent("#status"), /O wins/);
});

test("edited rules are a new game, which stays in the browser and out of the link", async (t) => {
  const page = await openLab(t, "tab=game");
  await shown(page, "#game-summary", "752");
  await edit(page, "[1, 3, 5, 7]", "[1, 2]");
  assert.match(await shown(page, "#game-summary", "8 positions"), /X wins/);
  await page.click("#play-game");
  await shown(page, "#status", "Your move");
  assert.equal(await page.locator("#board .move:visible").count(), 3);
  assert.doesNotMatch(page.url(), /PILES|function/);
  await page.reload();
  await untilUsable(page);
  assert.match(await page.inputValue("#game-code"), /\[1, 2\]/);
});

test("a bug in the rules is shown with the way there", async (t) => {
  for (const [from, to, words] of [
    ["const { pile, left } = MOVES[action];", "const { pile, left } = state.piles[0] ? MOVES[action] : null;", /threw TypeError.*\n.*actions \[0\]/],
    ["state.piles.with(pile, left)", "Object.assign(state.piles, { [pile]: left })", /in place/],
    ["player: 1 - state.player", "player: 1 - state.player, seen: new Set()", /a Set/],
    ["[1, 3, 5, 7]", "[9, 9, 9, 9, 9, 9]", /more than 100,000 positions/],
    ["function mover(state) {", "function mover(state) { while (true);", /your game/],
  ]) {
    const page = await openLab(t, "tab=game");
    await shown(page, "#game-summary", "752");
    await edit(page, from, to);
    assert.match(await shown(page, "#game-problem", /./), words);
    assert.ok(await page.isHidden("#game-listed"));
  }
});

test("ultimate offers only the small board that the last move names", async (t) => {
  const page = await openLab(t, "tab=play&play-board=ultimate&play-opponent=easy");
  await shown(page, "#status", "Your move");
  await page.locator("#board .cell").nth(40).click();
  await page.locator("#board .mark.o").waitFor();
  await shown(page, "#status", "Your move");
  const reply = (await marksOn(page)).indexOf("o");
  const usable = await page.$$eval("#board .cell", (cells) => cells.flatMap((cell, index) => (cell.matches(".offered") ? [index] : [])));
  const smallBoard = (cell) => [Math.floor(cell / 27), Math.floor((cell % 9) / 3)].join();
  assert.equal(smallBoard(reply), "1,1");
  assert.deepEqual([...new Set(usable.map(smallBoard))], [[Math.floor(reply / 9) % 3, reply % 3].join()]);
});

test("on a run's page, whoever completes a box moves again", async (t) => {
  noughts("train", "--board", DOTS, "--out", "dots");
  const page = await open(t, "dots");
  assert.match(await page.textContent("body"), /flawless/);
  await page.locator("#game select").nth(1).selectOption({ label: "You" });
  for (const edge of [1, 3, 4, 6]) await page.locator("#board .move").nth(edge - 1).click();
  assert.match(await page.textContent("#board .picture"), /\| +O +\|/);
  assert.match(await page.textContent("#status"), /Your move, as O/);
});
