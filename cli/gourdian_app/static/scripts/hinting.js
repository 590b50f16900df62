/** The hint's panel, and its turn on the board, as the search sharpens them. */

import { all, announce, fill, find } from "./dom.js";
import { fingerLifted } from "./double-taps.js";
import { ask, Latest } from "./requests.js";

/** @typedef {{html: string, take: string, board: string, marked: string[]}} Update */

const READING_MILLISECONDS = 3000; // from reading a turn on the button to tapping it

export class Hinting {
  #search = new Latest();
  #drawn = "";
  #relight;
  /** @type {string | undefined} the turn on the button that takes it */
  #offered;
  #changedAt = Number.NEGATIVE_INFINITY;
  /** Whether a search was begun on this screen and has not come to its end. */
  isUnfinished = false;

  /** @param {() => void} relight marks the places of a board that has been redrawn */
  constructor(relight) {
    this.#relight = relight;
  }

  stop() {
    this.#search.restart();
    this.#offered = undefined;
    this.#changedAt = Number.NEGATIVE_INFINITY;
  }

  /** Whether a tap on the button now may be meant for a turn that it showed before. */
  get hasJustChanged() {
    return performance.now() - this.#changedAt < READING_MILLISECONDS;
  }

  /** Ends the search, and leaves its turn as it is shown. */
  freeze() {
    this.stop();
    this.isUnfinished = false;
    for (const part of all(".searching")) part.classList.remove("searching");
    find("#hint", HTMLElement).ariaBusy = "false";
  }

  /**
   * @param {object} request
   * @param {Promise<unknown>} boardIsFree once the last move has been shown on it
   */
  async start(request, boardIsFree) {
    const signal = this.#search.restart();
    const panel = find("#hint", HTMLElement);
    /** @type {Update | null} */
    let newest = null;
    /** @param {Update} update */
    const show = async (update) => {
      await fingerLifted();
      if (signal.aborted) return;
      fill(panel, update.html);
      fill(find("#take", HTMLElement), update.take);
      const turn = all("#take-turn")[0]?.dataset.move;
      if (this.#offered && turn !== this.#offered) this.#changedAt = performance.now();
      this.#offered = turn;
      newest = update;
      boardIsFree.then(fingerLifted).then(() => signal.aborted || this.#draw(newest));
    };
    this.#drawn = "";
    this.isUnfinished = true;
    // The button's place is taken at once, so that no other button moves from under a finger when it comes.
    const soon = document.querySelector("#take-soon");
    if (soon instanceof HTMLTemplateElement)
      document.querySelector("#take:empty")?.append(soon.content.cloneNode(true));
    panel.hidden = false;
    panel.ariaBusy = "true";
    await show(await ask("game.hint", request, { signal, onUpdate: show }));
    if (signal.aborted) return;
    this.isUnfinished = false;
    panel.ariaBusy = "false";
    announce(`${panel.querySelector("h3")?.textContent}: ${panel.querySelector(".steps")?.textContent}`);
  }

  /** @param {Update | null} update */
  #draw(update) {
    if (!update?.board) return;
    if (update.board !== this.#drawn) fill(find("#board", HTMLElement), update.board, this.#relight);
    this.#drawn = update.board;
    for (const place of all("#board [data-place]")) {
      place.classList.toggle("marked", update.marked.includes(place.dataset.place ?? ""));
    }
  }
}
