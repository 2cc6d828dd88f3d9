// Runs noughts in a scratch folder, and opens what it wrote in a browser.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { launch } from "./launch.js";

const built = fileURLToPath(new URL("../../target/debug/noughts", import.meta.url));
const program = resolve(process.env.NOUGHTS ?? built);


export const folder = mkdtempSync(join(tmpdir(), "noughts-page-"));
const browsers = { light: launch("light") };
after(async () => {
  for (const browser of Object.values(browsers)) await (await browser).close();
  rmSync(folder, { recursive: true });
});

export function noughts(...words) {
  return execFileSync(program, words, { cwd: folder, encoding: "utf8", stdio: "pipe", maxBuffer: 1e8 });
}

export const json = (...words) => JSON.parse(noughts(...words, "--json"));

/** A map from each position, such as `x...o....`, to the chance of each cell. */
export function policyOf(player) {
  const rows = noughts("policy", player).trim().split("\n").slice(1).map((row) => row.split(","));
  return new Map(rows.map(([position, ...chances]) => [position.replaceAll("/", ""), chances.map(Number)]));
}

/** A page for this file. The test fails if it writes to the console or asks for anything else. */
export async function pageFor(test, file, { colorScheme = "light", ...options } = {}) {
  const browser = await (browsers[colorScheme] ??= launch(colorScheme));
  const page = await browser.newPage({ offline: true, colorScheme, ...options });
  const url = pathToFileURL(file).href;
  const complaints = [];
  page.on("console", (message) => complaints.push(message.text()));
  page.on("pageerror", (error) => complaints.push(error.message));
  page.on("request", (request) => request.url().startsWith(url) || /^(blob|data):/.test(request.url()) || complaints.push(request.url()));
  test.after(async () => {
    await page.close();
    assert.deepEqual(complaints, []);
  });
  return [page, url];
}

/** Opens a folder's page from the disk, on a clock that only the test moves. */
export async function open(test, name, options) {
  const [page, url] = await pageFor(test, join(folder, name, "index.html"), options);
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(1e7);
  await page.goto(url);
  if (await page.locator("#game").count()) await page.locator("#game").waitFor();
  return page;
}

/** The marks on the board, such as `x...o....`. */
export function marksOn(page, board = "#board") {
  return page.$$eval(`${board} .cell`, (cells) =>
    cells.map((cell) => cell.querySelector(".mark")?.classList[1] ?? ".").join(""),
  );
}

/** The board after these cells, which count from 1. */
export function marksAfter(cells, area = 9) {
  return Array.from({ length: area }, (_, cell) => "xo"[cells.indexOf(cell + 1) % 2] ?? ".").join("");
}

/** The width or height, in pixels, of the smallest cell that these boards draw. */
export function smallestCell(page, boards) {
  return page.$$eval(`${boards} .cell`, (cells) => {
    const boxes = cells.filter((cell) => cell.checkVisibility()).map((cell) => cell.getBoundingClientRect());
    return boxes.length > 0 ? Math.min(...boxes.flatMap(({ width, height }) => [width, height])) : 0;
  });
}
