/** A position that came in a link. It becomes a game only when the person takes it up. */

import { on } from "./dom.js";
import { oneAtATime } from "./guard.js";
import { remember } from "./memory.js";
import { ask, openGame, report } from "./requests.js";

/** @param {import("./route.js").Route} route */
export function mount({ name }) {
  const open = oneAtATime(async (/** @type {boolean} */ wantsHints) => {
    const game = await ask("position.open", { name });
    remember(`hints-${game.name}`, wantsHints);
    await openGame(game);
  });
  on("click", "[data-do=open]", ({ dataset }) => open(Boolean(dataset.hints)).catch(report));
}
