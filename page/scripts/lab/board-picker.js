// Choosing a board.

import { byId } from "#dom";
import { complain, dismiss } from "#lab/messages";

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
      else Object.assign(this.other, { value: "" }).focus();
    });
    const submit = () => {
      if (this.other.value.trim()) choose(this.other.value.trim());
      else complain("board", "the box is empty; type a board, such as `5x4k4`", this.other);
    };
    this.other.addEventListener("change", submit);
    // An empty box has not changed.
    this.other.addEventListener("keydown", ({ key }) => key === "Enter" && !this.other.value && submit());
    this.other.addEventListener("input", () => dismiss("board"));
  }

  /** @returns {HTMLElement} The one of the two that holds the board. */
  get field() {
    return this.other.hidden ? this.list : this.other;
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
