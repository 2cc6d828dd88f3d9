// Starts the Chromium on the PATH, or the browser that NOUGHTS_BROWSER names.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { basename, delimiter, resolve } from "node:path";
import { chromium, firefox } from "playwright-core";

const name = process.env.NOUGHTS_BROWSER  ?? "chromium";
const executablePath = process.env.PATH.split(delimiter).map((folder) => resolve(folder, name)).find(existsSync);
assert.ok(executablePath, `there is no ${name}; name a Chromium or a Firefox in NOUGHTS_BROWSER`);

export const isFirefox = /firefox/i.test(basename(name));

/** Firefox takes its colours when it starts, and Chromium with each page. */
export function launch(colorScheme) {
  if (!isFirefox) return chromium.launch({ executablePath, args: ["--disable-quic"] });
  const firefoxUserPrefs = { "layout.css.prefers-color-scheme.content-override": colorScheme === "dark" ? 0 : 1 };
  return firefox.launch({ executablePath, channel: "moz-firefox", firefoxUserPrefs });
}
