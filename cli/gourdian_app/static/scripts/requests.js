/** Asking the application, through the host. An answer that comes after its screen has gone is thrown away. */

import { send } from "../../host.js";
import { find, screenSignal, toast } from "./dom.js";
import { gameRoute, go } from "./route.js";

export const RETRY_MILLISECONDS = 1500;

/** @typedef {{signal?: AbortSignal, onUpdate?: (update: any) => void}} Options */

export class Refusal extends Error {
  /**
   * @param {string} message
   * @param {string} kind one of the application's, or "unreachable"
   */
  constructor(message, kind) {
    super(message);
    this.kind = kind;
  }
}

/**
 * @param {unknown} fault
 * @param {string[]} kinds
 */
export function isRefusal(fault, ...kinds) {
  return fault instanceof Refusal && kinds.includes(fault.kind);
}

/** @param {string} message which stays until the host answers again */
export function showTrouble(message) {
  const trouble = find("#trouble", HTMLElement);
  if (trouble.textContent !== message) trouble.textContent = message;
}

/**
 * Only `signal` abandons the work, so a move that has been sent is made even if its screen is left.
 * @param {string} action
 * @param {object} values
 * @param {Options} options
 * @returns {Promise<any>}
 */
export async function ask(action, values = {}, options = {}) {
  const screen = screenSignal();
  /** @type {{error?: string, kind?: string}} */
  const answer = await send(action, JSON.stringify(values), options).catch((fault) => {
    options.signal?.throwIfAborted();
    showTrouble(fault.message);
    screen.throwIfAborted();
    throw new Refusal(fault.message, "unreachable");
  });
  showTrouble("");
  screen.throwIfAborted();
  options.signal?.throwIfAborted();
  if (answer.error) throw new Refusal(answer.error, answer.kind ?? "refused");
  return answer;
}

/**
 * Asks again until the host can be reached, so it is only for actions that change nothing.
 * @type {typeof ask}
 */
export async function askUntilAnswered(action, values, options) {
  const screen = screenSignal();
  for (;;) {
    try {
      return await ask(action, values, options);
    } catch (fault) {
      if (!isRefusal(fault, "unreachable")) throw fault;
    }
    await new Promise((resolve) => setTimeout(resolve, RETRY_MILLISECONDS));
    screen.throwIfAborted();
  }
}

/**
 * Tells the person of a refusal. Work that the page itself called off is no fault.
 * @param {unknown} fault
 */
export function report(fault) {
  if (isRefusal(fault, "unreachable")) return; // which has a lasting message of its own
  if (fault instanceof Refusal) toast(fault.message);
  else if (!(fault instanceof DOMException && fault.name === "AbortError")) throw fault;
}

/** Work of which only the newest matters: starting it again calls off the last, and so does leaving. */
export class Latest {
  #controller = new AbortController();

  constructor() {
    screenSignal().addEventListener("abort", () => this.#controller.abort());
  }

  restart() {
    this.#controller.abort();
    this.#controller = new AbortController();
    return this.#controller.signal;
  }
}

/**
 * Goes to the game that an action has made. It ends only once the screen has been left, so that a second tap
 * cannot make another.
 * @param {{name: string}} answer
 * @param {{replace?: boolean}} [how]
 */
export function openGame({ name }, how) {
  const screen = screenSignal();
  go(gameRoute(name), how);
  return new Promise((resolve) => screen.addEventListener("abort", resolve));
}

/** @param {{file: string, data: string}} answer with the file's bytes in base64 */
export function saveFile({ file, data }) {
  const href = URL.createObjectURL(new Blob([Uint8Array.from(atob(data), (byte) => byte.charCodeAt(0))]));
  Object.assign(document.createElement("a"), { href, download: file }).click();
  screenSignal().addEventListener("abort", () => URL.revokeObjectURL(href));
}
