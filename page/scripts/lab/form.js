// The settings of the training, as the core declares them for the chosen learner and board.

/** @import { Field } from "./types.js" */
import { byId, fill, make, onClick } from "#dom";
import { remember, trainingSettings } from "#lab/address";
import { BoardPicker } from "#lab/board-picker";
import { Core } from "#lab/core";
import { attempt } from "#lab/messages";
import { prepareBoard } from "#lab/own-game";
import { prose } from "#lab/widgets";

/** @type {Record<string, string>} The settings that are not folded away, with their captions. */
const IN_VIEW = { learner: "Learner", opponents: "Opponents", epsilon: "Exploring, ε", learning_rate: "Learning rate, α", games: "Games" };

const core = new Core();
const form = byId("settings-form", HTMLElement);
const picker = new BoardPicker("train-board", (board) => change("board", [board], ["3x3"]));
/** @type {Field[]} */
let drawn = [];
/** The learner for which they were drawn. */
let drawnFor = "";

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
  const formOf = () => core.ask("form", { typed: trainingSettings() });
  // The usual learner depends on other settings, but only a new board may replace the one on show.
  if (key !== "learner" && key !== "board" && learnerOf((await formOf()).fields) !== drawnFor) remember("learner", drawnFor);
  const { fields } = await formOf();
  const isNewLearner = learnerOf(fields) !== drawnFor;
  const lost = drawn.filter((old) => (old.isStepSize && isNewLearner) || !fields.some((field) => field.key === old.key));
  lost.forEach((field) => remember(field.key));
  await showForm();
}

/**
 * @param {Field[]} fields
 * @returns {string}
 */
function learnerOf(fields) {
  return String(trainingSettings().learner?.at(-1) ?? fields.find(({ key }) => key === "learner")?.usual);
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
  return Object.assign(group, { id: `set-${key}` });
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
    input.value = input.value.trim();
    change(key, [input.value], usual);
  });
  input.setAttribute("placeholder", String(usual));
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
  return attempt("settings", async () => {
    form.dispatchEvent(new Event("settings"));
    const typed = trainingSettings();
    picker.show(typed.board?.at(-1) ?? "3x3");
    await prepareBoard(typed.board?.at(-1));
    const { fields, problem } = await core.ask("form", { typed });
    byId("reset", HTMLElement).hidden = Object.keys(typed).length === 0;
    // Drawing them anew would lose what is being typed.
    if (JSON.stringify(fields) !== JSON.stringify(drawn) || learnerOf(fields) !== drawnFor) {
      const focused = document.activeElement?.id ?? "";
      const inView = Object.keys(IN_VIEW).flatMap((key) => fields.filter((field) => field.key === key));
      const folded = fields.filter((field) => !inView.includes(field) && field.key !== "board");
      fill("main-settings", ...inView.map(drawField));
      fill("more-settings", ...folded.map(drawField));
      if (focused) document.getElementById(focused)?.focus();
      drawn = fields;
      drawnFor = learnerOf(fields);
    }
    if (problem) throw problem;
  });
}

/** Drops the keys of a link that mean nothing. @returns {Promise<string | null>} What to say about them. */
export async function dropStrangers() {
  const strangers = await core.ask("strangers", { keys: Object.keys(trainingSettings()) });
  strangers.forEach(({ key }) => remember(key));
  const names = strangers.map(({ key, meant }) => `\`${key}\`${meant ? ` (did it mean \`${meant}\`?)` : ""}`);
  return names.length > 0 ? `the lab does not know the link's ${names.join(" or ")}, and has passed over it` : null;
}

onClick("reset", () => {
  Object.keys(trainingSettings()).forEach((key) => remember(key));
  drawn = [];
  showForm();
});
