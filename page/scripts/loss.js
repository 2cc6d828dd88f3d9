// Whether a player can be beaten in a seat, and the offer to show how.

/** @import { Loss } from "./types.js" */
import { make } from "#dom";

/**
 * @param {Loss} loss
 * @param {() => void} teach
 * @returns {HTMLElement}
 */
export function lossRow({ seat, text, promise }, teach) {
  const button = make("button", "", "Show me how");
  button.setAttribute("aria-label", `Show me how it loses as ${seat}`);
  button.addEventListener("click", teach);
  return make("p", "row loss-row", make("span", "", text), ...(promise ? [button] : []));
}
