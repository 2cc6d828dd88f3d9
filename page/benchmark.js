// Times docs/lab.html against the release build on one core. docs/performance.md has the method.

import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { launch } from "./tests/launch.js";

const REPEATS = 5;
const LAB = new URL("../docs/lab.html", import.meta.url);
const PROGRAM = fileURLToPath(new URL("../target/release/noughts", import.meta.url));
/** As `play.js` and `src/lab/playing.rs` have them. */
const PAUSE = 250;
const SIMULATIONS = 20_000;

const browser = await launch("light");
const folder = mkdtempSync(join(tmpdir(), "noughts-"));

function native(command, input = "") {
  const options = { cwd: folder, input, stdio: "pipe", env: { ...process.env, RAYON_NUM_THREADS: "1" } };
  const started = performance.now();
  const printed = execFileSync(PROGRAM, command.split(" "), options);
  return { printed, elapsed: performance.now() - started };
}

/** Milliseconds from a click until a text appears, by the page's own clock. */
function timeUntil(page, button, place, text) {
  return page.evaluate(([button, place, text]) => new Promise((resolve) => {
    const started = performance.now();
    const watched = document.querySelector(place);
    const check = () => watched.textContent.includes(text) && resolve(performance.now() - started);
    new MutationObserver(check).observe(watched, { childList: true, subtree: true });
    document.querySelector(button).click();
  }), [button, place, text]);
}

/** Prints the median of each figure that `measure` gives, on a new page each time. */
async function report(fragment, measure) {
  const rounds = [];
  for (let round = 0; round < REPEATS; round += 1) {
    const page = await browser.newPage();
    await page.goto(`${LAB}#${fragment}`);
    await page.waitForFunction(() => performance.getEntriesByName("usable").length > 0);
    await page.evaluate(() => {
      let last = performance.now();
      window.gaps = [];
      setInterval(() => window.gaps.push(-last + (last = performance.now())), 10);
    });
    rounds.push(await measure(page));
    await page.close();
  }
  for (const name of Object.keys(rounds[0])) {
    const median = rounds.map((figures) => figures[name]).sort((a, b) => a - b)[REPEATS >> 1];
    console.log(`${name}: ${Number(median.toPrecision(3))}`);
  }
}

await report("", async (page) => ({
  "ms until usable": await page.evaluate(() => performance.getEntriesByName("usable")[0].startTime),
  "ms until the default run is flawless": await timeUntil(page, "#train", "#train-verdict", "flawless"),
}));

for (const [learner, games] of [["mlp", 40_000], ["q-learning", 2_000_000], ["zero", 3000]]) {
  await report(`learner=${learner}&games=${games}`, async (page) => {
    const whole = await timeUntil(page, "#train", "#train-state", "Finished");
    const seconds = Number(/in ([\d.]+)\ss/.exec(await page.textContent("#train-count"))[1]);
    const longestGap = await page.evaluate(() => Math.max(...window.gaps));
    const { printed } = native(`train --learner ${learner} --games ${games} --log none --plots false --json`);
    return {
      [`${learner}: ms for the whole run`]: whole,
      [`${learner}: seconds of learning`]: seconds,
      [`${learner}: times as long as native`]: seconds / JSON.parse(printed).learning_seconds,
      [`${learner}: longest ms without a turn of the event loop`]: longestGap,
    };
  });
}

await report("tab=play&play-board=15x15", async (page) => {
  let inPage;
  // The first search is spent compiling.
  for (let game = 0; game < 3; game += 1) {
    await timeUntil(page, "#new-game", "#status", "Your move");
    inPage = (await timeUntil(page, "#board > :nth-child(137)", "#status", "Your move")) - PAUSE;
  }
  const [searching, idle] = [SIMULATIONS, 1].map((count) => native(`play zero@${count} --board 15x15`, "h8\n").elapsed);
  return { "gomoku: simulations a second": (1000 * SIMULATIONS) / inPage, "gomoku: share of native": (searching - idle) / inPage };
});

await report("board=15x15", async (page) => {
  await timeUntil(page, "#train", "#train-count", " of ");
  await page.waitForTimeout(1000);
  return { "ms until Stop answers": await timeUntil(page, "#stop", "#train-state", "Stopped") };
});

await browser.close();
rmSync(folder, { recursive: true });
