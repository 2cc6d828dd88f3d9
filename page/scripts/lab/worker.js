// Runs the core, and a student's bot or game, away from the page. `core.js` is the other end.

/* exported askBot */
/* global GameLister, StudentsBot */

/**
 * @typedef {object} Binding The class in `lab/binding/`.
 * @property {(request: string) => string} answer
 * @property {(name: string, file: Uint8Array) => string} keep
 * @property {() => Uint8Array | undefined} newModel
 */

/** @type {{initSync: (from: {module: WebAssembly.Module}) => void, Core: new () => Binding}} */
// @ts-expect-error The builder puts wasm-bindgen's script before this one.
const glue = wasm_bindgen; // eslint-disable-line no-undef

/** @type {Binding} */
let core;
/** @type {StudentsBot} */
let studentsBot;

/**
 * The core calls this.
 * @param {string} question
 * @returns {string}
 */
function askBot(question) {
  return studentsBot.ask(JSON.parse(question));
}

/**
 * @param {{ask: string, name: string, file: Uint8Array, rules: string, mostPositions: number, code?: string}} request
 * @returns {unknown}
 */
function answer({ code, ...request }) {
  if (request.ask === "keep") return core.keep(request.name, request.file);
  if (request.ask === "list") return new GameLister().list(request.rules, request.mostPositions);
  if (code !== undefined) studentsBot = new StudentsBot(code);
  const answered = JSON.parse(core.answer(JSON.stringify(request)));
  if (answered.outcome) answered.outcome.model = core.newModel();
  return answered;
}

onmessage = ({ data }) => {
  if (data instanceof WebAssembly.Module) {
    glue.initSync({ module: data });
    core = new glue.Core();
    return;
  }
  try {
    postMessage({ answer: answer(data) });
  } catch (error) {
    // Anything but the core's own message leaves it unfit to go on.
    if (typeof error === "string") postMessage({ problem: error });
    else if (error instanceof WebAssembly.RuntimeError) postMessage({ fatal: "that needs more than the page's 1 GB of memory; choose smaller settings, or use the command line" });
    else postMessage({ fatal: `noughts itself went wrong: ${error}` });
  }
};
