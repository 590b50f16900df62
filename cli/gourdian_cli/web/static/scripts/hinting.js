/** The hint's panel, and its turn on the board, as the search sharpens them. */

import { announce, fill, find, fingerLifted } from "./dom.js";
import { follow, Latest } from "./server.js";

/** @typedef {{html: string, take: string, board: string | false}} Update */

export class Hinting {
  #search = new Latest();
  #drawn = "";
  #relight;
  /** Whether a search was begun on this screen and has not come to its end. */
  isUnfinished = false;

  /** @param {() => void} relight marks the places of a board that has been redrawn */
  constructor(relight) {
    this.#relight = relight;
  }

  stop() {
    this.#search.restart();
  }

  /**
   * @param {string} path
   * @param {object} request
   * @param {Promise<unknown>} boardIsFree once the last move has been shown on it
   */
  async start(path, request, boardIsFree) {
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
      newest = update;
      boardIsFree.then(fingerLifted).then(() => signal.aborted || this.#draw(newest?.board));
    };
    this.#drawn = "";
    this.isUnfinished = true;
    panel.hidden = false;
    panel.ariaBusy = "true";
    await show(await follow(path, request, signal, show));
    if (signal.aborted) return;
    this.isUnfinished = false;
    panel.ariaBusy = "false";
    announce(`${panel.querySelector("h3")?.textContent}: ${panel.querySelector(".steps")?.textContent}`);
  }

  /** @param {string | false | undefined} board */
  #draw(board) {
    if (!board || board === this.#drawn) return;
    this.#drawn = board;
    fill(find("#board", HTMLElement), board, this.#relight);
  }
}
