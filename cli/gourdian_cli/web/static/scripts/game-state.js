/** One game's screen, kept in step with the server, which holds all that matters. */

import { all, announce, fill, find, fingerLifted, toast } from "./dom.js";
import { Hinting } from "./hinting.js";
import { recall, remember } from "./memory.js";
import * as motion from "./motion.js";
import { address, ask, follow, gamePath, Latest, Refusal, report } from "./server.js";
import { focusFirstChoice } from "./tapping.js";

/**
 * Where the page is looking. With no mode, that is the game as it stands.
 * @typedef {{mode?: string, at?: number, line?: string[]}} Spot
 */

/**
 * @typedef {object} Screen
 * @property {string} name
 * @property {string} revision
 * @property {string} html
 * @property {Spot} spot
 * @property {import("./tapping.js").Choice[]} choices
 * @property {import("./motion.js").Effect[]} effects
 * @property {"person" | "hint" | "engine" | "worth"} next
 * @property {boolean} [follows] whether the cards are real ones
 */

const CONFLICT = 409;

/** @param {string} move */
export const isDraw = (move) => move.startsWith("draw ");

export class GameState {
  #region = find("#screen", HTMLElement);
  #work = new Latest();
  #tapping;
  #hinting;
  /** @type {Promise<boolean> | undefined} the request that is on its way */
  #asking;
  #isStalled = false; // what should follow this screen has not come
  /** Whether the best turn is kept back until a move has been tried. */
  isRetry = false;
  /** @type {number | undefined} who has the device, among several people */
  seat;
  /** @type {Screen} */
  screen;

  /** @param {import("./tapping.js").Tapping} tapping */
  constructor(tapping) {
    this.#tapping = tapping;
    this.#hinting = new Hinting(() => tapping.light());
    const name = this.#region.dataset.name ?? "";
    this.screen = { name, revision: "", html: "", spot: {}, choices: [], effects: [], next: "person" };
  }

  get wantsHints() {
    return !this.isRetry && recall(`hints-${this.screen.name}`, this.screen.follows ?? false);
  }

  set wantsHints(wanted) {
    this.isRetry = false;
    remember(`hints-${this.screen.name}`, wanted);
  }

  get isDrawDue() {
    return this.screen.choices.some(({ text }) => isDraw(text));
  }

  get turnRead() {
    return this.#hinting.turnRead;
  }

  /** Waits until no request is on its way, however the last one ends. */
  async idle() {
    while (this.#asking) await Promise.allSettled([this.#asking]);
  }

  /** @param {string} taps that lead to no move, with spaces between them */
  async explain(taps) {
    if (this.#asking) return;
    /** @type {{reason: string}} */
    const { reason } = await ask(this.#path("why"), { ...this.#request(this.screen.spot), taps });
    toast(reason);
  }

  /** @param {Spot} spot */
  look(spot) {
    return this.send("look", {}, spot);
  }

  /**
   * A second tap while the first is on its way is dropped: it was meant for the old table.
   * @param {string} route
   * @param {object} values
   * @param {Spot} spot
   * @returns {Promise<boolean>} whether it was done
   */
  async send(route, values = {}, spot = this.screen.spot) {
    if (this.#asking) return false;
    this.#region.ariaBusy = "true";
    this.#asking = this.#exchange(route, { ...this.#request(spot), ...values }).finally(() => {
      this.#asking = undefined;
      this.#region.ariaBusy = "false";
    });
    return this.#asking;
  }

  /**
   * @param {string} route
   * @param {object} request
   */
  async #exchange(route, request) {
    try {
      /** @type {Screen} */
      const screen = await ask(this.#path(route), request);
      if (this.isDrawDue) await fingerLifted();
      toast();
      this.#show(screen);
      return true;
    } catch (fault) {
      if (!(fault instanceof Refusal && fault.status === CONFLICT)) throw fault;
      this.#show(await ask(this.#path("look"), this.#request({})));
      toast(fault.message);
      return false;
    }
  }

  /** Takes in moves from another tab or a terminal, and restarts work that sleep or a restart cut off. */
  async catchUp() {
    const known = this.screen;
    /** @type {{revision: string}} */
    const { revision } = await ask(this.#path("revision"));
    const isOwnDoing = known !== this.screen || (known.next === "engine" && !this.#isStalled);
    if (isOwnDoing || all("dialog[open]").length) return;
    if (revision !== known.revision) await this.look({});
    else if (this.#isStalled) await this.look(known.spot);
  }

  /** A page that nobody sees keeps no search running. */
  pause() {
    this.#isStalled ||= this.#hinting.isUnfinished;
    this.#hinting.stop();
  }

  /**
   * @param {number} [seconds]
   * @param {Promise<unknown>} boardIsFree
   */
  hint(seconds, boardIsFree = Promise.resolve()) {
    const request = { ...this.#request(this.screen.spot), seconds };
    const search = this.#hinting.start(this.#path("hint"), request, boardIsFree);
    if (document.hidden) this.pause();
    return search;
  }

  /** @param {string} route */
  #path(route) {
    return `${gamePath(this.screen.name)}/${route}`;
  }

  /** @param {Spot} spot */
  #request(spot) {
    return { ...spot, seat: this.seat, revision: this.screen.revision };
  }

  /** @param {Screen} screen */
  #show(screen) {
    const signal = this.#work.restart();
    this.#hinting.stop();
    this.#hinting.isUnfinished = this.#isStalled = false;
    const hasJumped = ["mode", "at"].some(
      (key) => Reflect.get(screen.spot, key) !== Reflect.get(this.screen.spot, key),
    );
    if (hasJumped || screen.effects.length) scrollTo({ top: 0 }); // on a phone, the board is up there
    this.screen = screen;
    this.isRetry &&= screen.spot.mode === "try";
    const { line = [], ...place } = screen.spot;
    const query = new URLSearchParams(
      [...Object.entries(place), ...line.map((move) => ["line", move])].map(texts),
    );
    history.replaceState(null, "", address(`${gamePath(screen.name)}${query.size ? `?${query}` : ""}`));
    fill(this.#region, screen.html, () => this.#tapping.offer(screen.choices));
    all("#tool-hint")[0]?.setAttribute("aria-pressed", String(this.wantsHints));
    if (
      document.body.classList.contains("keyboard") &&
      !document.activeElement?.closest(".toolbar, .history")
    ) {
      focusFirstChoice();
    }
    announce(
      all("#news, .prompt > *, .cover h2")
        .map((part) => part.textContent)
        .join(" "),
    );
    this.#goOn(motion.show(screen.effects), signal).catch((fault) => {
      if (fault instanceof Refusal && [0, CONFLICT].includes(fault.status)) this.#isStalled = true;
      else report(fault);
    });
  }

  /**
   * @param {Promise<unknown>} shown
   * @param {AbortSignal} signal
   */
  async #goOn(shown, signal) {
    const { next, spot } = this.screen;
    if (next === "hint" && (this.wantsHints || spot.line?.length)) await this.hint(undefined, shown);
    else if (next === "worth") {
      /** @type {{html: string}} */
      const worth = await follow(this.#path("worth"), {}, signal);
      fill(find("#worth", HTMLElement), worth.html);
    } else if (next === "engine") {
      await shown;
      this.#show(await follow(this.#path("engine"), this.#request({}), signal));
    }
  }
}

/** @param {unknown[]} pair */
const texts = (pair) => pair.map(String);
