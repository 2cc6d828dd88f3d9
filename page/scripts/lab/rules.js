// The list in which a student orders rules.

import { byId, fill, make } from "#dom";
import { recall, remember } from "#lab/address";

const adder = byId("add-rule", HTMLSelectElement);

/** @returns {string[]} */
export function chosenRules() {
  return [...new Set((recall("rules") ?? "win,block").split(","))].filter(Boolean);
}

/**
 * @param {Map<string, string>} purposes Of every rule, by its name.
 * @param {() => void} changed
 * @returns {void}
 */
export function drawRules(purposes, changed) {
  const rules = chosenRules();
  /** @type {(next: string[], focus: string) => void} */
  const change = (next, focus) => {
    remember("rules", next.join(","));
    drawRules(purposes, changed);
    (document.getElementById(focus) ?? adder).focus();
    changed();
  };
  const item = (/** @type {string} */ rule, /** @type {number} */ place) => {
    const others = rules.toSpliced(place, 1);
    /** @type {[sign: string, label: string, next: string[]][]} */
    const edits = [
      ["↑", `Move ${rule} up`, others.toSpliced(Math.max(0, place - 1), 0, rule)],
      ["↓", `Move ${rule} down`, others.toSpliced(place + 1, 0, rule)],
      ["×", `Remove ${rule}`, others],
    ];
    const buttons = edits.map(([sign, label, next]) => {
      const id = label.replaceAll(" ", "-");
      return Object.assign(make("button", "", sign), { id, ariaLabel: label, title: label, onclick: () => change(next, id) });
    });
    return make("li", "", make("span", "", make("b", "", rule), " ", make("span", "quiet", purposes.get(rule) ?? "")), ...buttons);
  };
  fill("rule-list", ...rules.map(item));
  const unused = [...purposes].filter(([rule]) => !rules.includes(rule));
  adder.replaceChildren(...unused.map(([rule, purpose]) => new Option(`${rule}: ${purpose}`, rule)));
  byId("add", HTMLElement).onclick = () => adder.value && change([...rules, adder.value], "add");
}
