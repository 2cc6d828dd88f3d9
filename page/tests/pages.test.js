import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { folder, json, marksAfter, marksOn, noughts, open, smallestCell } from "./browser.js";

const overflowOf = (page) => page.$eval("html", (all) => all.scrollWidth - all.clientWidth);

const NAME = "</script><!--<img src onerror>&amp;\"'{{ 1 }}";

/** A player whose name holds NAME. A label may have no slash, so it is the path of a rule card. */
function rivalOn(board) {
  const path = `${NAME}${board}.toml`;
  mkdirSync(join(folder, "<"), { recursive: true });
  writeFileSync(join(folder, path), `board = "${board}"\nrules = ["win", "block"]`);
  return path;
}

noughts("train", "--out", "small", "--learner", "qtable", "--games", "50", "--opponent", rivalOn("3x3"));
noughts("train", "--out", "large", "--board", "5x4k4", "--games", "9", "--opponent", rivalOn("5x4k4"));
const study = { title: NAME, seeds: 2, learner: "qtable", games: 50, opponents: [rivalOn("3x3")] };
const lines = Object.entries(study).map(([key, value]) => `${key} = ${JSON.stringify(value)}`);
writeFileSync(join(folder, "study.toml"), lines.join("\n"));
noughts("experiment", "study.toml", "--out", "study");

test("a larger board steps through the games of its log", async (t) => {
  const page = await open(t, "large");
  const log = readFileSync(join(folder, "large", "games.csv"), "utf8").trim().split("\n");
  for (const [index, number] of [1, 3, 5, 7, 9].entries()) {
    const moves = log[number].split(",").at(-3).split(" ").map(Number);
    await page.selectOption("#choice", { index });
    for (let played = 1; played <= moves.length; played += 1) {
      await page.click("#next");
      assert.equal(await marksOn(page), marksAfter(moves.slice(0, played), 20));
    }
    const ending = /Game over: (.*)\./.exec(await page.textContent("#status"))[1];
    assert.ok((await page.textContent("#choice :checked")).includes(ending));
    await page.click("#back");
    assert.equal(await marksOn(page), marksAfter(moves.slice(0, -1), 20));
  }
});

test("names and titles stay text", async (t) => {
  for (const [name, places] of [
    ["small", ["#seat-o", "table", "summary"]],
    ["large", ["#choice", "table"]],
    ["study", ["h1", "title"]],
  ]) {
    const page = await open(t, name);
    // A page shows a player's file without its folders.
    const text = name === "study" ? NAME : NAME.split("/")[1];
    for (const place of places) assert.ok((await page.textContent(place)).includes(text), `${name} ${place}`);
    assert.equal(await page.locator("[onerror]").count(), 0);
    assert.ok((await page.locator(".plot svg text").count()) > 0, "it has plots");
  }
});

test("no page is wider than a phone, in light or dark", async (t) => {
  for (const name of ["small", "large", "study"]) {
    const backgrounds = new Set();
    for (const colorScheme of ["light", "dark"]) {
      const page = await open(t, name, { colorScheme, viewport: { width: 320, height: 640 } });
      assert.equal(await overflowOf(page), 0, name);
      backgrounds.add(await page.evaluate(() => getComputedStyle(document.body).backgroundColor));
    }
    assert.equal(backgrounds.size, 2);
  }
});

test("on a phone, plots can be read, row names stay in view, and the slider is beside the board", async (t) => {
  for (const name of ["small", "large", "study"]) {
    const page = await open(t, name, { viewport: { width: 390, height: 700 } });
    const heights = await page.$$eval(".panels text", (words) =>
      words.map((word) => word.getAttribute("font-size") * Math.hypot(word.getScreenCTM().a, word.getScreenCTM().b)),
    );
    assert.ok(Math.min(...heights) >= 8, `${name}: ${Math.min(...heights)}`);
    await page.$eval(".wide", (table) => table.scrollBy(1000, 0));
    assert.ok((await page.locator("tbody th").first().boundingBox()).x > 0);
    if (name !== "small") continue;
    const [slider, board] = await Promise.all(["#stage", "#board"].map((part) => page.locator(part).boundingBox()));
    assert.ok(board.y + board.height - slider.y < 500);
  }
});

test("a larger board says what wins and what each rival is", async (t) => {
  const text = await (await open(t, "large")).textContent("body");
  assert.match(text, /4 or more in a row wins/);
  assert.match(text, /forks does the first of these/);
  assert.match(text, /To play it, drop .* on the lab/);
});

test("a league shows the ranking of the command, and fits a phone", async (t) => {
  const { ranking } = json("compare", "forks", "<i>ann=rules:first", "minimax:2", "--openings", "random", "--out", "league");
  const page = await open(t, "league", { viewport: { width: 320, height: 640 } });
  const rows = await page.locator("table").first().locator("tbody tr").allTextContents();
  assert.equal(rows.length, 3);
  ranking.forEach(({ player }, place) => assert.ok(rows[place].includes(player), rows[place]));
  assert.equal(await overflowOf(page), 0);
});

test("any cell of a large league opens its results and a game from the start, and a tie is named", async (t) => {
  const players = ["ann=perfect", "bob=perfect", ...Array.from({ length: 8 }, (_, index) => `r${index}=random`)];
  noughts("compare", ...players, "--out", "ten");
  const page = await open(t, "ten");
  assert.match(await page.textContent(".verdict"), /ann and bob share the first place.*ann wins .*, draws .* and loses/);
  assert.deepEqual((await page.locator("#cross thead th").allTextContents()).slice(1, 4), ["ann", "bob", "r0"]);
  await page.locator("#cross tbody tr").nth(4).locator("td").nth(7).click();
  assert.match(await page.textContent("#pair-results"), /against r5, r2 wins 58.5%, draws 12.7% and loses 28.8%/);
  assert.equal(await marksOn(page), ".........");
  await page.click("#next");
  assert.match(await page.textContent("#status"), /X \(r2\) plays/);
});

test("every board is drawn large enough, at both widths", async (t) => {
  noughts("compare", "forks", "random", "--out", "pair");
  noughts("compare", "forks", "random", "--board", "15x15", "--games", "1", "--out", "gomoku");
  for (const width of [390, 1100]) {
    for (const [name, least] of [["small", 60], ["large", 40], ["pair", 60], ["gomoku", 18]]) {
      const page = await open(t, name, { viewport: { width, height: 700 } });
      assert.ok((await smallestCell(page, "#board")) >= least, `${name} at ${width}`);
      assert.ok((await smallestCell(page, ".board")) >= 18, `a sketch of ${name} at ${width}`);
      assert.equal(await overflowOf(page), 0);
    }
  }
});
