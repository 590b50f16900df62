/** Having a game reviewed. If sleep or a restart cuts that off, it is asked for again, and goes on. */

import { holderOf } from "./device.js";
import { find, screenSignal } from "./dom.js";
import { Fitting } from "./fitting.js";
import { askUntilAnswered, Refusal, report } from "./requests.js";
import { stepThrough } from "./review-view.js";
import { gameRoute, recordRoute, reload } from "./route.js";

/** @param {import("./route.js").Route} route */
export function mount({ name, query }) {
  const [view, signal] = [find("#view", HTMLElement), screenSignal()];
  const values = { name, seat: find("#review", HTMLElement).dataset.seat, holder: holderOf(name) };
  const onUpdate = (/** @type {{fraction: number}} */ { fraction }) => {
    find("#view progress", HTMLProgressElement).value = fraction;
  };
  const onStep = (/** @type {string} */ at) => {
    query.set("at", at);
    recordRoute(`${gameRoute(name)}/review`, query);
  };
  new Fitting(name, reload);
  askUntilAnswered("game.review", values, { signal, onUpdate }).then(
    ({ html }) => {
      view.innerHTML = html;
      stepThrough(view, { at: query.get("at"), onStep, signal });
    },
    (fault) =>
      fault instanceof Refusal
        ? Object.assign(view, { textContent: fault.message, className: "panel" })
        : report(fault),
  );
}
