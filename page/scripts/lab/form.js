// The settings of the training, as the core declares them for the chosen learner and board.

/** @import { Field } from "./types.js" */
import { byId, fill, make, onClick } from "#dom";
import { remember, trainingSettings } from "#lab/address";
import { Core } from "#lab/core";
import { prepareBoard } from "#lab/own-game";
import { BoardPicker, attempt, prose } from "#lab/widgets";

/** @type {Record<string, string>} The settings that are not folded away, with their captions. */
const IN_VIEW = { learner: "Learner", opponents: "Opponents", epsilon: "Exploring, ε", learning_rate: "Learning rate, α", games: "Games" };

const core = new Core();
const form = byId("settings-form", HTMLElement);
const picker = new BoardPicker("train-board", (board) => change("board", [board], ["3x3"]));
/** @type {Field[]} */
let drawn = [];

/**
 * @param {string} key
 * @param {string[]} texts
 * @param {string[]} usual
 * @returns {Promise<void>}
 */
async function change(key, texts, usual) {
  remember(key, ...(String(texts) === String(usual) ? [] : texts));
  form.dispatchEvent(new Event("settings"));
  // Any flaw is shown below.
  await prepareBoard(trainingSettings().board?.at(-1)).catch(() => {});
  const { fields } = await core.ask("form", { typed: trainingSettings() });
  const lost = drawn.filter((old) => !fields.some((field) => field.key === old.key));
  lost.forEach((field) => remember(field.key));
  await showForm();
}

/**
 * @param {Field} field
 * @param {string[]} texts
 * @returns {HTMLElement}
 */
function tickBoxes({ key, choices, usual }, texts) {
  const names = new Set([...usual, ...choices.map(([name]) => name), ...texts]);
  const boxes = [...names].filter(Boolean).map((value) => {
    const box = document.createElement("input");
    return Object.assign(box, { type: "checkbox", id: `set-${key}-${value}`, value, checked: texts.includes(value) });
  });
  const group = make("div", "ticks", ...boxes.map((box) => make("label", "", box, ` ${box.value}`)));
  group.addEventListener("change", () => {
    const ticked = boxes.filter(({ checked }) => checked).map(({ value }) => value);
    change(key, ticked.length > 0 ? ticked : [""], usual);
  });
  return group;
}

/**
 * @param {Field} field
 * @param {string[]} texts
 * @returns {HTMLElement}
 */
function control({ key, kind, choices, usual }, texts) {
  const input = document.createElement(kind === "text" ? "input" : "select");
  const names = kind === "switch" ? ["true", "false"] : choices.map(([name]) => name);
  if (kind !== "text") input.append(...[...new Set([...names, ...texts])].map((name) => new Option(name)));
  input.addEventListener("change", () => {
    input.value = input.value.trim() || String(usual);
    change(key, [input.value], usual);
  });
  return Object.assign(input, { id: `set-${key}`, value: texts.at(-1) ?? "" });
}

/**
 * @param {Field} field
 * @returns {HTMLElement}
 */
function drawField(field) {
  const { key, kind, choices, usual } = field;
  const texts = trainingSettings()[key] ?? usual;
  const caption = IN_VIEW[key] ?? key.replaceAll("_", " ");
  const about = key === "learner" && choices.find(([name]) => name === texts[0])?.[1];
  const help = make("span", "quiet", ...prose(about || field.help));
  if (kind === "several") return make("fieldset", "field", make("legend", "", caption), tickBoxes(field, texts), help);
  return make("label", "field", make("b", "", caption), control(field, texts), help);
}

/** @returns {Promise<boolean>} */
export function showForm() {
  return attempt("settings-problem", async () => {
    const typed = trainingSettings();
    picker.show(typed.board?.at(-1) ?? "3x3");
    await prepareBoard(typed.board?.at(-1));
    const { fields, problem } = await core.ask("form", { typed });
    byId("reset", HTMLElement).hidden = Object.keys(typed).length === 0;
    // Drawing them anew would lose what is being typed.
    if (JSON.stringify(fields) !== JSON.stringify(drawn)) {
      const focused = document.activeElement?.id ?? "";
      const inView = Object.keys(IN_VIEW).flatMap((key) => fields.filter((field) => field.key === key));
      const folded = fields.filter((field) => !inView.includes(field) && field.key !== "board");
      fill("main-settings", ...inView.map(drawField));
      fill("more-settings", ...folded.map(drawField));
      if (focused) document.getElementById(focused)?.focus();
      drawn = fields;
    }
    if (problem) throw problem;
  });
}

onClick("reset", () => {
  Object.keys(trainingSettings()).forEach((key) => remember(key));
  form.dispatchEvent(new Event("settings"));
  drawn = [];
  showForm();
});
