/** Choosing a kind of puzzle. The puzzle itself is the game's screen, on a position that is not stored. */

import { find, on } from "./dom.js";
import { oneAtATime } from "./double-taps.js";
import { answersOf, restore } from "./forms.js";
import { recall, remember } from "./memory.js";
import { ask, Latest, report } from "./requests.js";
import { gameRoute, go } from "./route.js";

/** @param {import("./route.js").Route} route with `next`, it goes straight on to another of the last kind */
export function mount({ query }) {
  const [form, finding] = [find("#puzzles", HTMLFormElement), find("#finding", HTMLElement)];
  const last = recall("puzzle", { kind: "endgame", name: "", answers: answersOf(form) });
  const search = new Latest();

  const open = oneAtATime(async (/** @type {string} */ kind, /** @type {boolean} */ replace) => {
    const answers = answersOf(form);
    finding.hidden = false;
    try {
      const values = { ...Object.fromEntries(answers), kind, last: last.name };
      const { name } = await ask("puzzle.find", values, { signal: search.restart() });
      remember("puzzle", { kind, name, answers });
      go(gameRoute(name), { replace });
    } finally {
      finding.hidden = true;
    }
  });

  on("submit", "#puzzles", (_, event) => {
    event.preventDefault();
    if (event instanceof SubmitEvent) open(event.submitter?.getAttribute("value") ?? "", false).catch(report);
  });
  restore(form, last.answers);
  if (query.has("next")) open(last.kind, true).catch(report);
}
