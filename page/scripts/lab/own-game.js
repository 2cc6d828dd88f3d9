// A student's own game: its code, and the listing of its positions that the other tabs play on.

import { byId, fill, onClick, setUsable } from "#dom";
import { remember, trainingSettings } from "#lab/address";
import { Core, ownGame } from "#lab/core";
import { keepDrafts } from "#lab/drafts";
import { checkSyntax } from "#lab/syntax";

/** What boards and links call it. */
const NAME = "your-game";
const MOST_POSITIONS = 100_000;

const core = new Core();
const editor = byId("game-code", HTMLTextAreaElement);
const listButton = onClick("list-game", showOwnGame);
/** The code that `ownGame.listing` came from. */
let listedCode = "";

/**
 * Lists the code as it stands, unless that has been done.
 * @returns {Promise<void>} It is rejected with a message for the user.
 */
async function list() {
  const code = editor.value;
  if (ownGame.listing !== null && code === listedCode) return;
  checkSyntax(code);
  const listing = await core.ask("list", { rules: code, mostPositions: MOST_POSITIONS });
  const { summary, picture } = await core.ask("game", { listing });
  ownGame.listing = listing;
  listedCode = code;
  fill("game-summary", summary);
  fill("game-start", picture);
}

/**
 * @param {string | undefined} board
 * @returns {string | null} Its rules as they stand, if it is the student's game.
 */
export function codeOf(board) {
  return board === NAME ? editor.value : null;
}

/**
 * Call this before a request that names a board.
 * @param {string | undefined} board
 * @returns {Promise<void>}
 */
export async function prepareBoard(board) {
  if (board !== NAME) return;
  await list().catch(() => Promise.reject("your game has a flaw; the tab “Your game” shows it"));
}

/** @returns {Promise<void>} */
export async function showOwnGame() {
  showListed(false);
  fill("game-problem");
  editor.ariaInvalid = null;
  fill("game-state", "Listing its positions…");
  setUsable(listButton, false);
  try {
    await list();
    showListed(listedCode === editor.value);
  } catch (problem) {
    fill("game-problem", String(problem));
    editor.ariaInvalid = "true";
    byId("game-problem", HTMLElement).scrollIntoView({ block: "nearest" });
  }
  fill("game-state");
  setUsable(listButton, true);
}

/**
 * @param {boolean} isListed Whether the code in the editor is.
 * @returns {void}
 */
function showListed(isListed) {
  byId("game-listed", HTMLElement).hidden = !isListed;
}

keepDrafts(editor, "game");
editor.addEventListener("input", () => {
  showListed(false);
  fill("game-state", "The code has changed. Check it again.");
});
onClick("train-game", () => {
  // Those of another board, such as its opponents, may not fit.
  if (trainingSettings().board?.at(-1) !== NAME) Object.keys(trainingSettings()).forEach((key) => remember(key));
  remember("board", NAME);
  byId("tab-train", HTMLElement).click();
});
onClick("play-game", () => {
  remember("play-board", NAME);
  byId("tab-play", HTMLElement).click();
});
