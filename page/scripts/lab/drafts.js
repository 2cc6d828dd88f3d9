// Keeps a student's code in the browser. Each tab has its own draft, and a new tab starts from the latest.
// What one tab replaces of another's can be brought back.

import { byId, fill } from "#dom";

const MOST_KEPT = 10;

/**
 * @param {HTMLTextAreaElement} editor
 * @param {string} name The template has `NAME-kept` for a note, and `NAME-earlier` for the replaced drafts.
 * @returns {void}
 */
export function keepDrafts(editor, name) {
  const key = `noughts-${name}`;
  const list = byId(`${name}-earlier`, HTMLSelectElement);
  /** @type {() => {code: string, date: string}[]} */
  const replaced = () => JSON.parse(localStorage.getItem(`${key}-earlier`) ?? "[]");
  /** @type {(code: string) => void} */
  const setAside = (code) => {
    const others = replaced().filter((draft) => draft.code !== code);
    const draft = { code, date: new Date().toLocaleString() };
    localStorage.setItem(`${key}-earlier`, JSON.stringify([draft, ...others].slice(0, MOST_KEPT)));
  };
  const offer = () => {
    const options = replaced().map(({ code, date }) => new Option(`${code.split("\n").length} lines, replaced ${date}`, code));
    list.replaceChildren(new Option("Bring back earlier code…", ""), ...options);
    list.hidden = options.length === 0;
  };
  /** @type {(use: () => void) => void} */
  const withStorage = (use) => {
    try {
      use();
      offer();
    } catch {
      fill(`${name}-kept`, "This browser lets the page store nothing, so copy your code before you leave.");
    }
  };

  withStorage(() => (editor.value = sessionStorage.getItem(key) ?? localStorage.getItem(key) ?? editor.defaultValue));
  editor.addEventListener("input", () =>
    withStorage(() => {
      const latest = localStorage.getItem(key);
      if (latest && latest !== sessionStorage.getItem(key)) setAside(latest);
      localStorage.setItem(key, editor.value);
      sessionStorage.setItem(key, editor.value);
    }),
  );
  list.addEventListener("change", () => {
    const code = list.value;
    withStorage(() => setAside(editor.value));
    editor.value = code;
    editor.dispatchEvent(new Event("input"));
  });
}
