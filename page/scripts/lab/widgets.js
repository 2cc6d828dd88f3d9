// Parts that more than one tab shows.

/** @import { Table } from "./types.js" */
import { byId, fill, make } from "#dom";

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
 * Does some work, and shows in an element why it failed, if it does.
 * @param {string} id
 * @param {() => Promise<unknown>} work
 * @returns {Promise<boolean>} Whether it succeeded.
 */
export async function attempt(id, work) {
  fill(id);
  try {
    await work();
    return true;
  } catch (problem) {
    fill(id, ...prose(String(problem)));
    return false;
  }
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

/**
 * Fills an editor with what the browser has stored for it, and stores each change.
 * @param {HTMLTextAreaElement} editor
 * @param {string} key
 * @param {string} noteId The element that says so if the browser stores nothing.
 * @returns {void}
 */
export function keepInStorage(editor, key, noteId) {
  const withStorage = (/** @type {(storage: Storage) => void} */ use) => {
    try {
      use(localStorage);
    } catch {
      fill(noteId, "This browser lets the page store nothing, so copy your code before you leave.");
    }
  };
  withStorage((storage) => (editor.value = storage.getItem(key) ?? editor.defaultValue));
  editor.addEventListener("input", () => withStorage((storage) => storage.setItem(key, editor.value)));
}

/** The template's list of usual boards, with a field for any other. */
export class BoardPicker {
  /**
   * @param {string} id
   * @param {(board: string) => void} choose
   */
  constructor(id, choose) {
    this.list = byId(id, HTMLSelectElement);
    this.other = byId(`${id}-other`, HTMLInputElement);
    this.list.addEventListener("change", () => {
      this.other.hidden = this.list.value !== "";
      if (this.list.value) choose(this.list.value);
      else this.other.value = "";
    });
    this.other.addEventListener("change", () => this.other.value.trim() && choose(this.other.value.trim()));
  }

  /**
   * @param {string} board
   * @returns {void}
   */
  show(board) {
    this.other.hidden = [...this.list.options].some(({ value }) => value === board);
    this.list.value = this.other.hidden ? board : "";
    this.other.value = board;
  }
}
