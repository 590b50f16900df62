/** The hint's panel, and its turn on the board, as the search sharpens them. */

import { all, announce, fill, find } from "./dom.js";
import { fingerLifted } from "./double-taps.js";
import { ask, Latest } from "./requests.js";

/** @typedef {{html: string, take: string, board: string, marked: string[]}} Update */

const REACTION_MILLISECONDS = 600; // from reading a button to tapping it

export class Hinting {
  #search = new Latest();
  #drawn = "";
  #relight;
  /** @type {{moves: string | undefined, since: number}[]} what the button to take a turn has offered */
  #offered = [];
  /** Whether a search was begun on this screen and has not come to its end. */
  isUnfinished = false;

  /** @param {() => void} relight marks the places of a board that has been redrawn */
  constructor(relight) {
    this.#relight = relight;
  }

  stop() {
    this.#search.restart();
    this.#offered = [];
  }

  /** The turn that a tap now is meant for: one that has only just come up cannot have been read. */
  get turnRead() {
    const then = performance.now() - REACTION_MILLISECONDS;
    return (this.#offered.filter(({ since }) => since <= then).at(-1) ?? this.#offered[0])?.moves;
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
      this.#offered.push({ moves: all("#take-turn")[0]?.dataset.move, since: performance.now() });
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
