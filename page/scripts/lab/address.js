// The page's settings, which live in the fragment of its address so that a link carries them.

/** @import { Typed } from "./types.js" */

/** All other keys are settings of the training. */
const OF_THE_PAGE = ["tab", "play-board", "play-opponent", "play-seat", "play-moves", "compare-board", "entrant", "rules"];

const given = new URLSearchParams(location.hash.slice(1));

/**
 * @param {string} key
 * @returns {string | null}
 */
export function recall(key) {
  return given.get(key);
}

/**
 * @param {string} key
 * @param {string[]} texts With none, the key is forgotten.
 * @returns {void}
 */
export function remember(key, ...texts) {
  given.delete(key);
  texts.forEach((text) => given.append(key, text));
  history.replaceState(null, "", `#${String(given).replaceAll("%2C", ",")}`);
}

/** @returns {Typed} */
export function trainingSettings() {
  const keys = [...given.keys()].filter((key) => !OF_THE_PAGE.includes(key));
  return Object.fromEntries(keys.sort().map((key) => [key, given.getAll(key)]));
}
