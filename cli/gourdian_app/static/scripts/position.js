/** A position that came in a link. It becomes a game only when the person asks for its hint. */

import { on } from "./dom.js";
import { oneAtATime } from "./double-taps.js";
import { ask, openGame, report } from "./requests.js";

/** @param {import("./route.js").Route} route */
export function mount({ name }) {
  const open = oneAtATime(async () => openGame(await ask("position.open", { name })));
  on("click", "[data-do=open]", () => open().catch(report));
}
