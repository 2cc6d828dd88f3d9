// The words beside the board: each move with its reason, and the rules that fired.

/** @import { Game, Step } from "./game.js" */
/** @import { Arena, Rival } from "./types.js" */
import { make } from "#dom";

/**
 * @param {Arena} arena
 * @param {Step} step
 * @returns {string}
 */
export function stepInWords({ positions, moves, shape }, { from, move, by }) {
  const reason = by?.reasons[from] ? `: ${by.reasons[from]}` : "";
  return `${positions[from].turn} (${by?.name ?? "you"}) takes ${shape.names[moves[move].cell]}${reason}.`;
}

/**
 * The same as an item of a list, with any mistake.
 * @param {Arena} arena
 * @param {Step} step
 * @returns {HTMLElement}
 */
export function describeStep(arena, step) {
  const { mistake } = arena.moves[step.move];
  const fault = mistake ? [" ", make("b", "", `✗ ${mistake}`)] : [];
  return make("li", "", stepInWords(arena, step), ...fault);
}

/**
 * A rival's rules in their order, with the one that decided its last move picked out.
 * @param {Rival} rival
 * @param {Game} game
 * @returns {HTMLElement}
 */
export function describeRules(rival, { steps }) {
  const last = steps.findLast(({ by }) => by === rival);
  const chips = rival.rules.map((rule) => {
    const chip = make("span", "", rule);
    if (last && rival.fired[last.from] === rule) chip.setAttribute("aria-current", "true");
    return chip;
  });
  return make("p", "rules", make("b", "", `${rival.name}:`), ...chips);
}
