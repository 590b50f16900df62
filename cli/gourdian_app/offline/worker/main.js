/** The worker. It gives Python one slice of one request at a time, and stores what that changed. */

/** @import {ToPage, ToWorker} from "../messages.js" */
/** @import {Bridge, Request} from "./python.js" */
import { DownloadError } from "./downloads.js";
import { missedWeights, startPython } from "./python.js";
import * as storage from "./storage.js";

/** @typedef {{id: number, action: string, body: string, request?: Request, isAborted?: boolean}} Job */

const NO_WEIGHTS =
  "The engine for this game has not been downloaded yet. Connect to a network, and try again.";

/** @type {Job[]} Long work goes to the back after each slice. */
const jobs = [];
let hasStarted = false;
let isHidden = false;
let isMirrorStale = true;
let wake = () => {};

/** @param {ToPage} message */
const post = (message) => self.postMessage(message);

/** @param {MessageEvent<ToWorker>} event */
self.onmessage = ({ data }) => {
  if (data.kind === "request") jobs.push(data);
  else if (data.kind === "visibility") isHidden = data.isHidden;
  else for (const job of jobs) job.isAborted ||= job.id === data.id;
  wake();
};

/** Lets the page's messages in. A timer would do so too, but it wastes 4 ms. */
function takeMessages() {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(null);
  });
}

/** @param {Bridge} python */
async function serve(python) {
  for (;;) {
    const job = jobs.find(({ request, isAborted }) => isAborted || !request) ?? (isHidden ? null : jobs[0]);
    if (!job) {
      await new Promise((resolve) => {
        wake = () => resolve(null);
      });
      continue;
    }
    const isOver = job.isAborted || (await advance(python, job));
    jobs.splice(jobs.indexOf(job), 1);
    if (isOver) {
      job.request?.close();
      job.request?.destroy();
    } else jobs.push(job);
    await takeMessages();
  }
}

/**
 * Nothing is shown to the person until what it tells of has been stored.
 * @param {Bridge} python
 * @param {Job} job
 * @returns {Promise<boolean>} whether it has been answered
 */
async function advance(python, job) {
  try {
    if (isMirrorStale || !job.request) await storage.load(python).catch(() => storage.load(python));
    isMirrorStale = false;
    if (!job.request) {
      job.request = python.request(job.action, job.body);
      if (!job.request.is_quick) return false;
    }
    const json = job.request.advance();
    const lacksWeights = missedWeights.size > 0;
    missedWeights.clear();
    if (await storage.save(python)) post({ kind: "stored" });
    if (lacksWeights && json && "error" in JSON.parse(json)) return refuse(job, "refused", NO_WEIGHTS);
    if (json) post({ kind: job.request.is_answered ? "answer" : "update", id: job.id, json });
    return job.request.is_answered;
  } catch (fault) {
    isMirrorStale = true;
    if (fault instanceof storage.StaleError) return refuse(job, "stale", "Another tab has just changed it.");
    if (fault instanceof DOMException) return refuse(job, "unsaved", storageFault(fault));
    throw fault;
  }
}

/**
 * @param {Job} job
 * @param {string} kind
 * @param {string} error
 */
function refuse({ id }, kind, error) {
  post({ kind: "answer", id, json: JSON.stringify({ error, kind }) });
  return true;
}

/** @param {DOMException} fault */
function storageFault({ name }) {
  if (name === "QuotaExceededError") {
    return "The browser's storage is full, so that was not saved. Make room on this device, and try again.";
  }
  if (name === "VersionError") {
    return "A newer Gourdian has stored these games. Close all of Gourdian's tabs, and open it again.";
  }
  return "The browser does not let Gourdian use its storage. Allow this site to store data, and try again.";
}

/** @param {unknown} fault */
function explain(fault) {
  if (fault instanceof DOMException) return storageFault(fault);
  if (fault instanceof DownloadError) return "The engine could not be downloaded. Check the connection.";
  if (fault instanceof WebAssembly.CompileError) {
    return "This browser cannot run Gourdian, since its WebAssembly is too old. Update it, or try another.";
  }
  if (hasStarted) return "The engine stopped. Every move that was shown is saved.";
  return "This browser could not start Gourdian. Close other tabs and reload, or try a newer browser.";
}

async function main() {
  const lock = `gourdian worker ${Math.random()}`;
  navigator.locks?.request(lock, () => new Promise(() => post({ kind: "alive", lock }))).catch(() => {});
  let percent = 0;
  const python = await startPython(
    (fraction) => {
      if (Math.floor(100 * fraction) === percent) return;
      percent = Math.floor(100 * fraction);
      post({ kind: "progress", fraction });
    },
    (isDownloading) => post({ kind: "weights", isDownloading }),
  );
  await storage.load(python);
  hasStarted = true;
  post({ kind: "ready" });
  await serve(python);
}

main().catch((fault) => {
  console.error(fault);
  post({ kind: "failure", message: explain(fault), mayPass: fault instanceof DownloadError });
});
