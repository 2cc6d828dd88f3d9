// The few things that every script needs from the document.

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} kind
 * @returns {T}
 */
export function byId(id, kind) {
  const found = document.getElementById(id);
  if (found instanceof kind) return found;
  throw new Error(`the page has no ${kind.name} called ${id}`);
}

/**
 * A new element. Strings among its children stay text.
 * @param {string} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 * @returns {HTMLElement}
 */
export function make(tag, className, ...children) {
  const element = Object.assign(document.createElement(tag), { className });
  element.append(...children);
  return element;
}

/**
 * @param {string} id
 * @param {(Node | string)[]} children
 * @returns {void}
 */
export function fill(id, ...children) {
  byId(id, HTMLElement).replaceChildren(...children);
}

/**
 * Unlike `disabled`, this leaves the keyboard's focus where it is.
 * @param {Element} button
 * @param {boolean} isUsable
 * @returns {void}
 */
export function setUsable(button, isUsable) {
  button.setAttribute("aria-disabled", String(!isUsable));
}

/** @returns {Promise<unknown>} What the Rust side embedded. */
export function embeddedData() {
  const packed = atob(byId("data", HTMLScriptElement).text);
  const bytes = Uint8Array.from(packed, (letter) => letter.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}
