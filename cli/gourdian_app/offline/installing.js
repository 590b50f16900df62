/** Has the service worker keep the site for use with no network. Without one, the site still runs online. */

const PATIENCE_MILLISECONDS = 2000;
const IDLE_MILLISECONDS = 2000;

/** The wait for the page to be left alone, while weights are due to be downloaded. */
let idleTimer = 0;
/** @type {"early" | "due" | "downloading" | "failed" | "kept"} */
let weights = "early";
let onKept = () => {};

/** Resolves once downloads go through the service worker, so that none is made twice, or else soon. */
export function startServiceWorker() {
  return new Promise((resolve) => {
    setTimeout(resolve, PATIENCE_MILLISECONDS);
    if (navigator.serviceWorker.controller) resolve(null);
    navigator.serviceWorker.addEventListener("controllerchange", resolve);
    navigator.serviceWorker.register("service-worker.js").catch(resolve);
  }).catch(console.warn);
}

/**
 * Small files are downloaded at once, and the other games' weights when the page has been left alone.
 * @param {() => void} listener is called once the whole site would work with no network
 */
export async function keepTheRest(listener) {
  onKept = listener;
  weights = (await ask({ withWeights: false })) ? "kept" : "due";
  awaitIdleness();
}

function awaitIdleness() {
  clearTimeout(idleTimer);
  if (weights !== "due" || document.hidden) return;
  idleTimer = setTimeout(async () => {
    weights = "downloading";
    weights = (await ask({ withWeights: true })) ? "kept" : "failed";
  }, IDLE_MILLISECONDS);
}

/** Not after every tap, since a full store would then have the same files downloaded again and again. */
function tryAgain() {
  if (weights === "failed") weights = "due";
  awaitIdleness();
}

/**
 * @param {{withWeights: boolean}} wanted
 * @returns {Promise<boolean>} whether every file is now kept
 */
async function ask(wanted) {
  const registration = await navigator.serviceWorker?.ready;
  const { port1, port2 } = new MessageChannel();
  registration?.active?.postMessage(wanted, [port2]);
  const { data: isKept } = await new Promise((resolve) => {
    port1.onmessage = resolve;
  });
  if (isKept) onKept();
  return isKept;
}

for (const event of ["pointerdown", "keydown"]) addEventListener(event, awaitIdleness, { capture: true });
for (const event of ["visibilitychange", "online"]) addEventListener(event, tryAgain, { capture: true });
