// Opening the lab, and what its tests share.

import { fileURLToPath } from "node:url";
import { pageFor } from "./browser.js";

export const LAB = fileURLToPath(new URL("../../docs/lab.html", import.meta.url));

export async function openLab(test, fragment = "", options = {}) {
  const [page, url] = await pageFor(test, LAB, options);
  page.setDefaultTimeout(60_000);
  await page.addInitScript(() => {
    const create = URL.createObjectURL;
    const blobs = (window.blobs = {});
    URL.createObjectURL = (blob) => {
      const address = create(blob);
      blobs[address] = blob;
      return address;
    };
  });
  await page.goto(`${url}#${fragment}`);
  await untilUsable(page);
  return page;
}

export const untilUsable = (page) => page.waitForFunction(() => performance.getEntriesByName("usable").length > 0);

/** Waits until an element holds a text, and gives all that it holds. */
export const shown = (page, selector, hasText) => page.locator(selector, { hasText }).first().textContent();

export async function train(page) {
  await page.click("#train");
  await shown(page, "#train-state", "Finished");
}

export function rowsOf(page, selector) {
  return page.$$eval(`${selector} tr`, (rows) => rows.map((row) => [...row.cells].map((cell) => cell.textContent)));
}

/** Types over a field's text. In Firefox, `fill` would not count as a change. */
export async function retype(page, selector, text) {
  await page.locator(selector).selectText();
  await page.keyboard.type(text);
}
