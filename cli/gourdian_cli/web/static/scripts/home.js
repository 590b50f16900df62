/** The first screen. */

import { all, find } from "./dom.js";
import { recall } from "./memory.js";
import { openGame, report } from "./server.js";

for (const time of all("time")) {
  const date = new Date(1000 * Number(time.dataset.seconds));
  time.textContent = date.toLocaleString([], {
    month: "short",
    day: "numeric",
    hour: "numeric",
    minute: "2-digit",
  });
}

find(".door", HTMLAnchorElement).search = recall("table-setup", "");

const chooser = find("#import", HTMLInputElement);
chooser.addEventListener("change", async () => {
  const file = chooser.files?.[0];
  if (file) await openGame("import", file).catch(report);
  chooser.value = "";
});
