// A student's own player, by rules or by code, and what the judge finds in it.

/** @import { Shape } from "../types.js" */
/** @import { Comparison, Difference } from "./types.js" */
import { byId, fill, make, onClick, setUsable } from "#dom";
import { lossRow } from "#loss";
import { recall, remember } from "#lab/address";
import { BoardPicker } from "#lab/board-picker";
import { Core } from "#lab/core";
import { keepDrafts } from "#lab/drafts";
import { teach } from "#lab/lesson";
import { attempt, dismiss } from "#lab/messages";
import { chosenRules, drawRules } from "#lab/rules";
import { modelName, runs } from "#lab/runs";
import { checkSyntax } from "#lab/syntax";
import { drawTable, prose } from "#lab/widgets";

const core = new Core();
const editor = byId("bot", HTMLTextAreaElement);
const isBot = byId("by-code", HTMLInputElement);
const picker = new BoardPicker("compare-board", (board) => {
  remember("compare-board", board);
  showCompare();
});
const stopButton = onClick("stop-bot", () => rest("Stopped."));

/** @returns {string} */
function board() {
  return recall("compare-board") ?? "3x3";
}

/**
 * Takes down results that no longer belong to the player.
 * @param {string} status
 * @returns {void}
 */
function rest(status) {
  core.interrupt();
  setUsable(stopButton, false);
  dismiss("compare");
  fill("audit-title", "Its audit");
  fill("compare-verdict", status);
  document.querySelectorAll(".finding").forEach((part) => part.setAttribute("hidden", ""));
}

/** Rules are audited at once. Code runs only when the student asks. @returns {Promise<void>} */
export async function showCompare() {
  rest("Press “Audit my bot” to ask it about every position.");
  picker.show(board());
  byId("rules-editor", HTMLElement).hidden = isBot.checked;
  byId("bot-editor", HTMLElement).hidden = !isBot.checked;
  if (isBot.checked) return;
  drawRules(new Map(await core.ask("rules")), audit);
  await audit();
}

/** @returns {Promise<void>} */
async function audit() {
  rest("Asking it about every position…");
  setUsable(stopButton, true);
  const entrant = isBot.checked ? { entrant: "bot", code: editor.value } : { entrant: { rules: chosenRules() } };
  const learner = runs.all.findLast(({ progress, outcome }) => outcome && progress.board === board());
  const work = async () => {
    if (entrant.code !== undefined) checkSyntax(entrant.code);
    await core.sendModels();
    show(await core.ask("compare", { board: board(), learner: learner && modelName(learner), ...entrant }), learner?.number);
  };
  const hasWorked = await attempt("compare", work, isBot.checked ? editor : null);
  if (!hasWorked) fill("compare-verdict", "It was not judged.");
  setUsable(stopButton, false);
}

/**
 * @param {Comparison} comparison
 * @param {number | undefined} run The one whose model is the learner.
 * @returns {void}
 */
function show({ board, shape, verdict, terms, rivals, exact, losses, mistakes, matches, contrast }, run) {
  document.querySelectorAll(".finding:not(#lesson)").forEach((part) => part.removeAttribute("hidden"));
  fill("audit-title", `Its audit on ${board}`);
  fill("compare-verdict", ...prose(verdict));
  fill("compare-terms", ...prose(terms.join(" ")));
  if (isBot.checked) byId("compare-verdict", HTMLElement).scrollIntoView({ block: "nearest" });
  fill("matches-title", `Against the others on ${board}`);
  fill("matches-players", ...prose([...(run ? [`The learner is the model of your run ${run}.`] : []), ...rivals].join(" ")));
  fill("losses", ...losses.map((loss) => lossRow(loss, () => teach(loss, shape))));
  fill("mistakes", ...(mistakes.rows.length > 0 ? [drawTable(mistakes)] : []));
  fill("matches-method", exact ? "Every score is exact." : "Those marked ~ are sampled, with 95% intervals.");
  fill("matches", drawTable(matches));
  fill("contrast-title", `Where it differs from ${contrast.rival} on ${board}`);
  fill("contrast-summary", contrast.summary);
  fill("differences", ...contrast.shapes.map((difference) => drawDifference(difference, shape)));
  byId("differences-key", HTMLElement).hidden = contrast.shapes.length === 0;
}

/**
 * @param {Difference} difference
 * @param {Shape} shape
 * @returns {HTMLElement}
 */
function drawDifference({ position, sides, sentences }, { grid, names }) {
  const boards = sides.map(({ name, cells }) => {
    const drawn = cells.map((style, cell) => make("span", "cell", make("span", "name", names[cell]), make("span", style)));
    const sketch = Object.assign(make("div", "board sketch", ...drawn), { role: "img", ariaLabel: position });
    sketch.style.setProperty("--columns", String(grid?.width));
    return make("div", "", sketch, make("p", "quiet", name));
  });
  const caption = make("figcaption", "", ...sentences.map((sentence) => make("p", "sentence", sentence)));
  return make("figure", "", make("div", "pair", ...boards), caption);
}

keepDrafts(editor, "bot");
// A link with rules is meant to show them.
const hasOwnBot = editor.value !== editor.defaultValue && recall("rules") === null;
isBot.checked = recall("entrant") === null ? hasOwnBot : recall("entrant") === "bot";
byId("by-rules", HTMLInputElement).checked = !isBot.checked;

editor.addEventListener("input", () => rest("The code has changed. Audit it again."));
byId("entrant", HTMLElement).addEventListener("change", () => {
  remember("entrant", isBot.checked ? "bot" : "rules");
  showCompare();
});
onClick("audit", audit);
