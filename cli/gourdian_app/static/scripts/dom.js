/** Finding elements, replacing them without disturbing their user, and saying things. */

const TOAST_MILLISECONDS = { least: 5000, perLetter: 50 };

let screen = new AbortController();

/** It aborts when the present screen is left, which ends that screen's listeners and its work. */
export function screenSignal() {
  return screen.signal;
}

/** @returns {AbortSignal} the next screen's */
export function leaveScreen() {
  screen.abort();
  screen = new AbortController();
  return screen.signal;
}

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
 * Listens for as long as this screen is shown.
 * @template {keyof DocumentEventMap} T
 * @param {T} type
 * @param {(event: DocumentEventMap[T]) => unknown} handle
 */
export function listen(type, handle) {
  document.addEventListener(type, handle, { signal: screen.signal });
}

/**
 * Listens on any element of this screen that matches, now or later.
 * @param {keyof DocumentEventMap} type
 * @param {string} selector
 * @param {(element: HTMLElement | SVGElement, event: Event) => unknown} handle
 */
export function on(type, selector, handle) {
  listen(type, (event) => {
    const element = event.target instanceof Element ? event.target.closest(selector) : null;
    if (isStyled(element)) handle(element, event);
  });
}

/**
 * Whatever had the focus keeps it, if the new content has its like.
 * @param {Element} region
 * @param {string} html made by the application, which escapes every name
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

let toastTimer = 0;

/** @param {string} message or nothing, to take the last one away */
export function toast(message = "") {
  find("#toast", HTMLElement).textContent = message;
  clearTimeout(toastTimer);
  if (message)
    toastTimer = setTimeout(toast, TOAST_MILLISECONDS.least + TOAST_MILLISECONDS.perLetter * message.length);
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
