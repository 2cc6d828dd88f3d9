// Finds the line of a syntax error in a student's code, without running any of it.

/**
 * @param {string} code
 * @returns {void} It throws a message for the user.
 */
export function checkSyntax(code) {
  if (!code.trim()) throw "the box is empty; type your code into it";
  try {
    Function(code);
  } catch (error) {
    throw `your code does not run: ${parsingError(code) ?? error}`;
  }
}

/**
 * `Function` names no line, and blames the brackets that it puts around the code. A script is parsed bare.
 * @param {string} code It must not parse, or it would run.
 * @returns {string | null}
 */
function parsingError(code) {
  let found = null;
  const listen = (/** @type {ErrorEvent} */ event) => {
    event.preventDefault();
    const message = String(event.error).replace(/Failed to execute .\w+. on .\w+.: /, "");
    found = `${message}, in line ${Math.min(event.lineno, code.trimEnd().split("\n").length)}`;
  };
  // A first line of `#!` is all that a script may have and a function may not. The semicolon rules it out.
  const script = Object.assign(document.createElement("script"), { text: `;${code}` });
  addEventListener("error", listen);
  document.head.append(script);
  removeEventListener("error", listen);
  script.remove();
  return found;
}
