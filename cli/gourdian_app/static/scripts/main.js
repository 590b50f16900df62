/** Starts the page: it shows how the host is getting on, and then the screen that the address names. */

import { watch } from "../../host.js";
import { find } from "./dom.js";
import { showTrouble } from "./requests.js";
import { startRouter } from "./router.js";

const loading = find("#loading", HTMLElement);
let isReady = false;

watch(({ fraction, message = "", hasFailed = false, ...status }) => {
  isReady = status.isReady;
  loading.hidden = isReady || hasFailed;
  find("span", HTMLElement, loading).textContent = message;
  find("progress", HTMLProgressElement, loading).value = fraction ?? 0;
  if (hasFailed) showTrouble(message);
});

startRouter(() => isReady);
