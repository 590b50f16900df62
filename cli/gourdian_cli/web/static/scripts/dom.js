/** Finding elements, replacing them without disturbing their user, and saying things. */

const TOAST_MILLISECONDS = 7000;
const CLICK_MILLISECONDS = 80; // a touch's click comes a little after its release

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} kind
 * @param {ParentNode} within
 * @returns {T}
 */
export function find(selector, kind, within = document) {
  const found = within.querySelector(selector);
  if (!(found instanceof kind)) throw new Error(`the page has no ${selector}`);
  return found;
}

/**
 * @param {string} selector
 * @param {ParentNode} within
 * @returns {(HTMLElement | SVGElement)[]}
 */
export function all(selector, within = document) {
  return [...within.querySelectorAll(selector)].filter(isStyled);
}

/** @param {unknown} node */
export function isStyled(node) {
  return node instanceof HTMLElement || node instanceof SVGElement;
}

/**
 * Listens for events on any element that matches, now or later.
 * @param {string} type
 * @param {string} selector
 * @param {(element: HTMLElement | SVGElement, event: Event) => unknown} handle
 */
export function on(type, selector, handle) {
  document.addEventListener(type, (event) => {
    const element = event.target instanceof Element ? event.target.closest(selector) : null;
    if (isStyled(element)) handle(element, event);
  });
}

/**
 * Whatever had the focus keeps it, if the new content has its like.
 * @param {Element} region
 * @param {string} html made by the server, which escapes every name
 * @param {() => void} prepare makes the new content ready to take the focus
 */
export function fill(region, html, prepare = () => {}) {
  const focused = region.contains(document.activeElement) ? document.activeElement : null;
  const name = ["id", "data-place"].find((attribute) => focused?.hasAttribute(attribute));
  region.innerHTML = html;
  prepare();
  if (!name) return;
  const [like] = all(`[${name}="${CSS.escape(focused?.getAttribute(name) ?? "")}"]`, region);
  like?.focus({ preventScroll: true });
}

/** @type {Promise<unknown>} */
let released = Promise.resolve();
document.addEventListener("pointerdown", () => {
  released = new Promise((resolve) => {
    const release = () => setTimeout(resolve, CLICK_MILLISECONDS);
    for (const type of ["pointerup", "pointercancel"])
      document.addEventListener(type, release, { once: true });
  });
});

/** A button that is replaced while it is held down loses its click, so updates wait for this. */
export function fingerLifted() {
  return released;
}

let toastTimer = 0;

/** @param {string} message or nothing, to take the last one away */
export function toast(message = "") {
  find("#toast", HTMLElement).textContent = message;
  clearTimeout(toastTimer);
  if (message) toastTimer = setTimeout(toast, TOAST_MILLISECONDS);
}

/** @param {string} message for a screen reader */
export function announce(message) {
  find("#announcer", HTMLElement).textContent = message;
}

/**
 * The key of a shortcut, or nothing if the press is meant for a field, a dialog or the browser.
 * @param {KeyboardEvent} event
 */
export function shortcut(event) {
  const isTyping = event.target instanceof Element && event.target.closest("input, select, dialog[open]");
  if (isTyping || event.ctrlKey || event.metaKey || event.altKey) return "";
  return event.key.length === 1 ? event.key.toLowerCase() : event.key;
}
