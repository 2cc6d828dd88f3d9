// Parts that more than one tab shows.

/** @import { Table } from "./types.js" */
import { make } from "#dom";

/**
 * The core's text as a sentence, in which backticks mark code.
 * @param {string} text
 * @returns {(Node | string)[]}
 */
export function prose(text) {
  const sentence = text.replace(/^(?=[a-z]+,? )./, (letter) => letter.toUpperCase()).replace(/[^.?]$/, "$&.");
  return sentence.split("`").map((piece, place) => (place % 2 ? make("code", "", piece) : piece));
}

/**
 * @param {Table} table
 * @returns {HTMLElement}
 */
export function drawTable({ header, rows, labels }) {
  const line = (/** @type {string[]} */ texts, /** @type {string} */ tag) => {
    const figures = texts.slice(labels).map((text) => make(tag, "figure", text));
    return make("tr", "", make("th", "", texts.slice(0, labels).join(" · ")), ...figures);
  };
  const body = make("tbody", "", ...rows.map((row) => line(row, "td")));
  const frame = make("div", "wide", make("table", "", make("thead", "", line(header, "th")), body));
  return Object.assign(frame, { tabIndex: 0, role: "group", ariaLabel: "Table" });
}
