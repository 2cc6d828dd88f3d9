// Runs noughts in a scratch folder, and opens what it wrote in Chromium.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { after } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const built = fileURLToPath(new URL("../../target/debug/noughts", import.meta.url));
const program = resolve(process.env.NOUGHTS ?? built);
const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
assert.ok(executablePath, "put `chromium` on the PATH, or name a browser in CHROMIUM");

export const folder = mkdtempSync(join(tmpdir(), "noughts-page-"));
const browser = await chromium.launch({ executablePath, args: ["--disable-quic"] });
after(async () => {
  await browser.close();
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

/**
 * Opens a folder's page from the disk, on a clock that only the test moves. The test fails if
 * the page writes to the console or asks for anything else.
 */
export async function open(test, name, options = {}) {
  const page = await browser.newPage({ offline: true, ...options });
  const [url, complaints] = [pathToFileURL(join(folder, name, "index.html")).href, []];
  page.on("console", (message) => complaints.push(message.text()));
  page.on("pageerror", (error) => complaints.push(error.message));
  page.on("request", (request) => request.url() === url || complaints.push(request.url()));
  test.after(async () => {
    await page.close();
    assert.deepEqual(complaints, []);
  });
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(1e7);
  await page.goto(url);
  if (await page.locator("#game").count()) await page.locator("#game").waitFor();
  return page;
}

/** The marks on the board, such as `x...o....`. */
export function marksOn(page) {
  return page.$$eval("#board .cell", (cells) =>
    cells.map((cell) => cell.querySelector(".mark")?.classList[1] ?? ".").join(""),
  );
}

/** The board after these cells, which count from 1. */
export function marksAfter(cells, area = 9) {
  return Array.from({ length: area }, (_, cell) => "xo"[cells.indexOf(cell + 1) % 2] ?? ".").join("");
}
