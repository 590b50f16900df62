/** Asking the server. Paths are from the site's root, which may hold a secret. */

import { toast } from "./dom.js";

const ROOT = new URL("../../", import.meta.url);

export class Refusal extends Error {
  /**
   * @param {string} message
   * @param {number} status 0 if the server could not be reached
   * @param {boolean} needsHand whether the move shows a hand that must be given
   */
  constructor(message, status, needsHand = false) {
    super(message);
    this.status = status;
    this.needsHand = needsHand;
  }
}

const unreachable = () => new Refusal("The server cannot be reached. Every move so far is saved.", 0);

/** @param {string} path */
export function address(path) {
  return new URL(path, ROOT).href;
}

/** @param {string} name */
export function gamePath(name) {
  return `games/${encodeURIComponent(name)}`;
}

/**
 * @param {string} path
 * @param {object | undefined} body a file, or values to send as JSON
 * @param {AbortSignal | undefined} signal
 */
async function request(path, body, signal) {
  const sent = body && { method: "POST", body: body instanceof Blob ? body : JSON.stringify(body) };
  const response = await fetch(address(path), { ...sent, signal }).catch((fault) => {
    throw signal?.aborted ? fault : unreachable();
  });
  if (response.ok) return response;
  const isJson = response.headers.get("content-type") === "application/json";
  const refusal = isJson ? await response.json() : { error: await response.text() };
  throw new Refusal(refusal.error, response.status, refusal.needs_hand);
}

/**
 * @template T
 * @param {string} path
 * @param {object} [body]
 * @param {AbortSignal} [signal]
 * @returns {Promise<T>}
 */
export async function ask(path, body, signal) {
  return (await request(path, body, signal)).json();
}

/**
 * Follows long work. The server stops the work when `signal` closes the connection.
 * @template T
 * @param {string} path
 * @param {object} body
 * @param {AbortSignal | undefined} signal
 * @param {(update: T) => unknown} onUpdate gets each update but the last
 * @returns {Promise<T>} the last
 */
export async function follow(path, body, signal, onUpdate = () => {}) {
  const reader = (await request(path, body, signal)).body?.pipeThrough(new TextDecoderStream()).getReader();
  let unread = "";
  for (;;) {
    const chunk = await reader?.read().catch(() => undefined);
    signal?.throwIfAborted();
    if (!chunk || chunk.done) throw unreachable();
    const lines = (unread + chunk.value).split("\n");
    unread = lines.pop() ?? "";
    const newest = JSON.parse(lines.at(-1) ?? "null");
    if (newest?.error) throw new Refusal(newest.error, 400);
    if (newest?.done) return newest;
    if (newest) await onUpdate(newest);
  }
}

/**
 * Tells the user of a refusal. Work that the page itself called off is no fault.
 * @param {unknown} fault
 */
export function report(fault) {
  if (fault instanceof Refusal) toast(fault.message);
  else if (!(fault instanceof DOMException && fault.name === "AbortError")) throw fault;
}

/** Work of which only the newest matters: starting it again calls off the last. */
export class Latest {
  #controller = new AbortController();

  restart() {
    this.#controller.abort();
    this.#controller = new AbortController();
    return this.#controller.signal;
  }
}

/**
 * @param {string} path of a route that makes a game
 * @param {object} body
 */
export async function openGame(path, body) {
  /** @type {{name: string}} */
  const { name } = await ask(path, body);
  location.assign(address(gamePath(name)));
}
