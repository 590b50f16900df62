/** The panel that offers to fit the engine to a deck, and shows how far the fit has got. */

import { all, find, on } from "./dom.js";
import { allowLearning } from "./learning.js";
import { ask, Latest, report } from "./requests.js";

export class Fitting {
  #work = new Latest();
  #name;
  #whenFitted;

  /**
   * @param {string} name of the game whose cards are to be fitted
   * @param {() => unknown} whenFitted
   */
  constructor(name, whenFitted) {
    this.#name = name;
    this.#whenFitted = whenFitted;
    on("click", "#fit", () => this.start().catch(report));
    on("click", "#stop-fitting", () => {
      this.#work.restart();
      show("offered");
    });
    on("click", "#learn", () => {
      allowLearning(true);
      this.close();
      whenFitted();
    });
    on("click", "#close-fitting", () => this.close());
  }

  async start() {
    const signal = this.#work.restart();
    const bar = find("#fitting progress", HTMLProgressElement);
    /** @param {{fraction: number}} update */
    const advance = ({ fraction }) => {
      bar.value = fraction;
    };
    advance({ fraction: 0 });
    show("running");
    try {
      await ask("fit", { name: this.#name }, { signal, onUpdate: advance });
    } catch (fault) {
      if (!signal.aborted) show("offered");
      throw fault;
    }
    show("done");
    await this.#whenFitted();
  }

  close() {
    this.#work.restart();
    find("#fitting", HTMLElement).hidden = true;
  }
}

/** @param {"offered" | "running" | "done"} state */
function show(state) {
  const panel = find("#fitting", HTMLElement);
  const hadFocus = panel.contains(document.activeElement);
  panel.hidden = false;
  for (const part of all("[data-when]", panel)) {
    part.toggleAttribute("hidden", !part.dataset.when?.includes(state));
  }
  if (hadFocus) all("button:not([hidden])", panel)[0].focus();
}
