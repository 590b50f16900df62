/** The engine goes on learning a game's cards while the game waits, once the person has agreed to that. */

import { all, toast } from "./dom.js";
import { recall, remember } from "./memory.js";
import { ask, Latest } from "./requests.js";

export const mayLearn = () => recall("learns", false);
export const allowLearning = (/** @type {boolean} */ isAllowed) => remember("learns", isAllowed);

export class Learning {
  #work = new Latest();
  isRunning = false;

  /**
   * It says each gain. A game's screen has the tick only if there is something to learn.
   * @param {string} name of the game
   */
  async start(name) {
    if (!mayLearn() || !all("[name=learns]").length || document.hidden) return;
    const onUpdate = (/** @type {{said?: string}} */ { said }) => said && toast(said);
    this.isRunning = true;
    onUpdate(await ask("learn", { name }, { signal: this.#work.restart(), onUpdate }));
    this.isRunning = false;
  }

  stop() {
    this.#work.restart();
    this.isRunning = false;
  }
}
