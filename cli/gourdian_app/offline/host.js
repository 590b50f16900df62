/** What the application asks of its host. Here the answers come from Python, in a worker. */

/** @import {Status} from "../host.js" */
/** @import {ToPage, ToWorker} from "./messages.js" */
import { keepTheRest, startServiceWorker } from "./installing.js";

/** @typedef {{resolve(answer: object): void, reject(fault: unknown): void, onUpdate?(update: object): void}} Caller */

const RETRY_MILLISECONDS = 5000;
const FLICKER_MILLISECONDS = 300; // a shorter wait is not shown
const READY = { isReady: true };
const KEEPING =
  "Games are kept in this browser alone. Clearing its data deletes them, and a browser may do that by itself " +
  "to a site that is not on the home screen, so download the games that you care about.";

export const links = [{ text: "Licences", href: new URL("licences.txt", import.meta.url).href }];
export const keeping = new Text(KEEPING);

/** @type {Map<number, Caller>} */
const callers = new Map();
/** @type {((status: Status) => void)[]} */
const listeners = [];
/** @type {Status} */
let status = loading(0);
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
  let [hasStarted, hasEnded, weightsTimer] = [false, false, 0];

  /**
   * @param {string} message
   * @param {boolean} mayPass whether a start that failed is worth trying again
   */
  function end(message, mayPass) {
    if (hasEnded) return;
    hasEnded = true;
    worker.terminate();
    clearTimeout(weightsTimer);
    for (const caller of callers.values()) caller.reject(new Error(message));
    callers.clear();
    if (hasStarted) {
      show(loading(0));
      start(Promise.resolve());
    } else {
      engine = null;
      show({ isReady: false, hasFailed: true, message });
      if (mayPass) setTimeout(() => start(Promise.resolve()), RETRY_MILLISECONDS);
    }
  }

  const stopped = () => end("The engine stopped. Every move that was shown is saved.", true);
  worker.onerror = () =>
    hasStarted ? stopped() : end("The engine could not be downloaded. Check the connection.", true);
  /** @param {MessageEvent<ToPage>} event */
  worker.onmessage = ({ data }) => {
    switch (data.kind) {
      case "progress":
        return show(loading(data.fraction));
      case "ready":
        hasStarted = true;
        show(READY);
        return keepTheRest(() => {
          keeping.data = `Gourdian now works here with no network. ${KEEPING}`;
        });
      case "weights":
        clearTimeout(weightsTimer);
        if (!data.isDownloading) return show(READY);
        weightsTimer = setTimeout(() => show(loading(0.9)), FLICKER_MILLISECONDS);
        return;
      case "alive":
        return navigator.locks.request(data.lock, stopped); // nothing else tells of a worker's death
      case "stored":
        return askToPersist();
      case "update":
        return callers.get(data.id)?.onUpdate?.(JSON.parse(data.json));
      case "answer":
        callers.get(data.id)?.resolve(JSON.parse(data.json));
        return callers.delete(data.id);
      case "failure":
        return end(data.message, data.mayPass);
    }
  };
  return worker;
}

/** @param {number} fraction of the download. The last tenth of the bar is for starting Python. */
function loading(fraction) {
  return {
    isReady: false,
    fraction: 0.9 * fraction,
    message: `${fraction < 1 ? "Loading" : "Starting"} the engine…`,
  };
}

/** Not until there is something to keep, since some browsers put the question to the person. */
function askToPersist() {
  if (!hasAskedToPersist) navigator.storage?.persist?.().catch(console.warn);
  hasAskedToPersist = true;
}

document.addEventListener("visibilitychange", () => post({ kind: "visibility", isHidden: document.hidden }));
if (!document.getElementById("unsupported")) start(startServiceWorker());
