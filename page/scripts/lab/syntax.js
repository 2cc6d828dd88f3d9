// Finds the line of a syntax error in a student's code, without running any of it.

/**
 * @param {string} code
 * @returns {Promise<void>} It is rejected with a message for the user.
 */
export async function checkSyntax(code) {
  if (!code.trim()) throw "the box is empty; type your code into it";
  try {
    Function(code);
  } catch {
    throw `your code does not run: ${await parsingError(code)}`;
  }
}

/**
 * `Function` names no line, and blames the brackets that it puts around the code. A worker parses it bare.
 * @param {string} code It must not parse, or it would run.
 * @returns {Promise<string>}
 */
function parsingError(code) {
  const address = URL.createObjectURL(new Blob([code], { type: "text/javascript" }));
  const worker = new Worker(address);
  return new Promise((resolve) => {
    worker.onerror = (event) => {
      event.preventDefault();
      worker.terminate();
      URL.revokeObjectURL(address);
      resolve(`${event.message.replace(/^Uncaught /, "")}, in line ${Math.min(event.lineno, code.trimEnd().split("\n").length)}`);
    };
  });
}
