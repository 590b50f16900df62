/** What the application asks of its host. Here the answers come from Python, in a worker. */

/** @import {Status, ToPage, ToWorker} from "./messages.js" */
import { keepTheRest, startServiceWorker } from "./installing.js";

/** @typedef {{resolve(answer: object): void, reject(fault: unknown): void, onUpdate?(update: object): void}} Caller */

const RETRY_MILLISECONDS = 5000;

export const links = [{ text: "Licences", href: new URL("licences.txt", import.meta.url).href }];
export const keeping =
  "Games are kept in this browser alone. Clearing its data deletes them, and a browser may do that by itself " +
  "to a site that is not on the home screen, so download the games that you care about.";

/** @type {Map<number, Caller>} */
const callers = new Map();
/** @type {((status: Status) => void)[]} */
const listeners = [];
/** @type {Status} */
let status = { isReady: false, fraction: 0, message: "Loading the engine…" };
/** @type {Promise<Worker> | null} null from a failure until the next start */
let engine = null;
let lastId = 0;
let hasAskedToPersist = false;

/** @param {(status: Status) => void} listener */
export function watch(listener) {
  listeners.push(listener);
  listener(status);
}

/**
 * @param {string} action
 * @param {string} body
 * @param {{signal?: AbortSignal, onUpdate?: (update: object) => void}} options
 * @returns {Promise<object>}
 */
export function send(action, body, { signal, onUpdate } = {}) {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    if (!engine) throw new Error(status.message);
    const id = ++lastId;
    callers.set(id, { resolve, reject, onUpdate });
    post({ kind: "request", id, action, body });
    signal?.addEventListener("abort", () => {
      if (callers.delete(id)) post({ kind: "abort", id });
      reject(signal.reason);
    });
  });
}

/** @param {ToWorker} message */
function post(message) {
  engine?.then((worker) => worker.postMessage(message));
}

/** @param {Status} next */
function show(next) {
  if (next.isReady && !status.isReady) keepTheRest();
  status = next;
  for (const listener of listeners) listener(status);
}

/** @param {Promise<unknown>} before the worker starts after this, and requests wait for both */
function start(before) {
  engine = before.then(whenVisible).then(startWorker);
  post({ kind: "visibility", isHidden: false });
}

function whenVisible() {
  return new Promise((resolve) => {
    if (document.hidden) document.addEventListener("visibilitychange", resolve, { once: true });
    else resolve(null);
  });
}

function startWorker() {
  const worker = new Worker(new URL("worker/main.js", import.meta.url), { type: "module" });
  let hasEnded = false;

  /**
   * @param {string} message
   * @param {boolean} mayPass whether a start that failed is worth trying again
   */
  function end(message, mayPass) {
    if (hasEnded) return;
    hasEnded = true;
    worker.terminate();
    for (const caller of callers.values()) caller.reject(new Error(message));
    callers.clear();
    if (status.isReady) {
      show({ isReady: false, fraction: 0, message: "Starting the engine again…" });
      start(Promise.resolve());
    } else {
      engine = null;
      show({ isReady: false, hasFailed: true, message });
      if (mayPass) setTimeout(() => start(Promise.resolve()), RETRY_MILLISECONDS);
    }
  }

  const stopped = () => end("The engine stopped. Every move that was shown is saved.", true);
  worker.onerror = () =>
    status.isReady ? stopped() : end("The engine could not be loaded. Check the connection.", true);
  /** @param {MessageEvent<ToPage>} event */
  worker.onmessage = ({ data }) => {
    if (data.kind === "status") show(data.status);
    else if (data.kind === "failure") end(data.message, data.mayPass);
    else if (data.kind === "alive")
      navigator.locks.request(data.lock, stopped); // nothing else tells of its death
    else if (data.kind === "stored") askToPersist();
    else if (data.kind === "update") callers.get(data.id)?.onUpdate?.(JSON.parse(data.json));
    else {
      callers.get(data.id)?.resolve(JSON.parse(data.json));
      callers.delete(data.id);
    }
  };
  return worker;
}

/** Not until there is something to keep, since some browsers put the question to the person. */
function askToPersist() {
  if (!hasAskedToPersist) navigator.storage?.persist?.().catch(console.warn);
  hasAskedToPersist = true;
}

document.addEventListener("visibilitychange", () => post({ kind: "visibility", isHidden: document.hidden }));
if (!document.getElementById("unsupported")) start(startServiceWorker());
