// Runs the core, and a student's bot, away from the page. `core.js` is the other end.

/* exported askBot */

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
/** @type {(board: string[], me: string) => unknown} */
let bot;

/**
 * Runs some of the student's code. The page is told, so that it can end what never returns.
 * @template T
 * @param {string} occasion
 * @param {() => T} call
 * @returns {T}
 */
function watched(occasion, call) {
  postMessage({ occasion });
  try {
    return call();
  } catch (error) {
    // `Function` puts two lines before the code.
    const line = error instanceof Error && /(?:<anonymous>|Function):(\d+):\d+/.exec(error.stack ?? "");
    throw line ? `${error}, in line ${Number(line[1]) - 2}` : String(error);
  } finally {
    postMessage({ occasion: null });
  }
}

/**
 * @param {string} code
 * @returns {void}
 */
function loadBot(code) {
  try {
    bot = watched("Before its first move", new Function(`${code}\n;return typeof move === "function" && move;`).bind(null));
  } catch (error) {
    throw `your code does not run: ${error}`;
  }
  if (!bot) throw "your code has no function called `move`; begin with `function move(board, me) {`";
}

/**
 * The core calls this.
 * @param {string} position
 * @param {string} mover
 * @returns {string}
 */
function askBot(position, mover) {
  const board = [...position.replaceAll("/", "").toUpperCase()].map((mark) => mark.replace(".", ""));
  return watched(`Asked about ${position} as ${mover}`, () => {
    const answer = bot(board, mover);
    return typeof answer === "object" || typeof answer === "string" ? JSON.stringify(answer) : String(answer);
  });
}

/**
 * @param {{ask: string, name: string, file: Uint8Array, code?: string}} request
 * @returns {unknown}
 */
function answer({ code, ...request }) {
  if (request.ask === "keep") return core.keep(request.name, request.file);
  if (code !== undefined) loadBot(code);
  const answered = JSON.parse(core.answer(JSON.stringify(request)));
  if (answered.files) answered.files.model = core.newModel();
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
