/** Has the service worker keep the site for use with no network. Without one, the site still runs online. */

const PATIENCE_MILLISECONDS = 2000;
const IDLE_MILLISECONDS = 2000;

let idleTimer = 0;
let isIncomplete = false;

/** Resolves once downloads go through the service worker, so that none is made twice, or else soon. */
export function startServiceWorker() {
  return new Promise((resolve) => {
    setTimeout(resolve, PATIENCE_MILLISECONDS);
    if (navigator.serviceWorker.controller) resolve(null);
    navigator.serviceWorker.addEventListener("controllerchange", resolve);
    navigator.serviceWorker.register("service-worker.js").catch(resolve);
  }).catch(console.warn);
}

/** Small files are downloaded at once, and the other games' weights when the page has been left alone. */
export async function keepTheRest() {
  isIncomplete = !(await ask({ withWeights: false }));
  awaitIdleness();
}

function awaitIdleness() {
  clearTimeout(idleTimer);
  if (!isIncomplete || document.hidden) return;
  idleTimer = setTimeout(async () => {
    isIncomplete = false;
    isIncomplete = !(await ask({ withWeights: true }));
  }, IDLE_MILLISECONDS);
}

/**
 * @param {{withWeights: boolean}} wanted
 * @returns {Promise<boolean>} whether every file is now kept
 */
async function ask(wanted) {
  const registration = await navigator.serviceWorker?.ready;
  const { port1, port2 } = new MessageChannel();
  registration?.active?.postMessage(wanted, [port2]);
  return new Promise((resolve) => {
    port1.onmessage = ({ data }) => resolve(data);
  });
}

for (const event of ["pointerdown", "keydown", "visibilitychange", "online"]) {
  addEventListener(event, awaitIdleness, { capture: true });
}
