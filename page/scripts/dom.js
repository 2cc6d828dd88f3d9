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
 * A click on a button that is not usable does nothing.
 * @param {string} id
 * @param {() => unknown} act
 * @returns {HTMLButtonElement}
 */
export function onClick(id, act) {
  const button = byId(id, HTMLButtonElement);
  button.addEventListener("click", () => button.getAttribute("aria-disabled") === "true" || act());
  return button;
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

/** @returns {Response} What the Rust side embedded. */
export function embeddedData() {
  const packed = atob(byId("data", HTMLScriptElement).text);
  const bytes = new Uint8Array(packed.length).map((_, place) => packed.charCodeAt(place));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")));
}
