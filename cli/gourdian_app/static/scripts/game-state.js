/** One game's screen, kept in step with the application, which holds the game itself. */

import { queryOf } from "./cursor.js";
import { holderOf, setHolder } from "./device.js";
import { all, announce, fill, find, screenSignal, toast } from "./dom.js";
import { fingerLifted, screenChanged } from "./double-taps.js";
import { Hinting } from "./hinting.js";
import { Learning, mayLearn } from "./learning.js";
import { recall, remember } from "./memory.js";
import { showMessages } from "./messages.js";
import * as motion from "./motion.js";
import { ask, isRefusal, Latest, Refusal, report } from "./requests.js";
import { gameRoute, recordRoute, reload } from "./route.js";
import { focusFirstChoice } from "./tapping.js";

/** @typedef {import("./cursor.js").Cursor} Cursor */

/**
 * @typedef {object} Screen
 * @property {string} name
 * @property {string} revision
 * @property {string[]} successor the name that the game last went on under
 * @property {string} html
 * @property {string} said
 * @property {string} own_scores
 * @property {string} done_to_you
 * @property {Cursor} cursor
 * @property {import("./tapping.js").Choice[]} choices
 * @property {import("./motion.js").Motion[]} motions
 * @property {"person" | "hint" | "judge" | "engine" | "worth"} next
 * @property {boolean} [follows] whether the cards are real ones
 * @property {boolean} [is_shared] whether people at this device are keeping cards from each other
 * @property {boolean} [is_covered]
 */

/** @typedef {{question: string, better?: string, has_begun?: boolean}} Question to be agreed to before a change is made */

/** These outlast a move in another window. A correction does not, since it was meant for the game as it was. */
const LASTING_MODES = ["look", "try", "retry"];

/** @param {string} move */
export const isDraw = (move) => move.startsWith("draw ");

export class GameState {
  #region = find("#screen", HTMLElement);
  #screenSignal = screenSignal();
  #work = new Latest();
  #explaining = new Latest();
  #learning = new Learning();
  #tapping;
  #hinting;
  /** @type {Promise<Screen | Question | undefined> | undefined} the request that is on its way */
  #asking;
  /** Whether this screen's hint or engine's turn was cut off, and must be asked for again. */
  #isStalled = true;
  /** @type {number | undefined} whose turns are gone over, once the game has ended */
  #seat;
  /** @type {Screen} */
  screen;

  /**
   * @param {string} name
   * @param {Cursor} cursor
   * @param {number | undefined} seat
   * @param {import("./tapping.js").Tapping} tapping
   */
  constructor(name, cursor, seat, tapping) {
    this.#seat = seat;
    this.#tapping = tapping;
    this.#hinting = new Hinting(() => tapping.light());
    const words = { html: "", said: "", own_scores: "", done_to_you: "" };
    const nothing = { ...words, revision: "", successor: [], choices: [], motions: [] };
    this.screen = { ...nothing, name, cursor, next: "person" };
  }

  get wantsHints() {
    return recall(`hints-${this.screen.name}`, this.screen.follows ?? false);
  }

  set wantsHints(wanted) {
    remember(`hints-${this.screen.name}`, wanted);
  }

  /** @returns {boolean} whether a turn with a large mistake is questioned before it is made */
  get teaches() {
    return !this.screen.follows && recall(`teaches-${this.screen.name}`, false);
  }

  set teaches(wanted) {
    remember(`teaches-${this.screen.name}`, wanted);
  }

  get isDrawDue() {
    return this.screen.choices.some(({ text }) => isDraw(text));
  }

  get hinting() {
    return this.#hinting;
  }

  /** Waits until no request is on its way, however the last one ends. */
  async idle() {
    while (this.#asking) await Promise.allSettled([this.#asking]);
  }

  /**
   * For an answer that leaves the screen as it is.
   * @param {string} action
   * @param {object} values
   * @param {AbortSignal} [signal]
   */
  ask(action, values = {}, signal = undefined) {
    return ask(action, { ...this.#request(this.screen.cursor), ...values }, { signal });
  }

  /**
   * @param {string[]} taps
   * @param {boolean} isRefused whether they were meant as a move
   */
  async explain(taps, isRefused) {
    if (this.#asking) return;
    const values = { taps: taps.join(" "), as_move: isRefused };
    toast((await this.ask("game.explain", values, this.#explaining.restart())).said);
  }

  /** @param {Cursor} cursor */
  look(cursor) {
    return this.send("game.look", {}, cursor);
  }

  /** @param {number} seat that says it has the device */
  sit(seat) {
    setHolder(this.screen.name, seat);
    return this.look(seat === this.#seat ? this.screen.cursor : {});
  }

  /**
   * A second tap while the first is on its way is dropped: it was meant for the old table.
   * @param {string} action
   * @param {object} values
   * @param {Cursor} cursor
   * @returns {Promise<Screen | Question | undefined>} nothing, if it was not done
   */
  async send(action, values = {}, cursor = this.screen.cursor, byItself = false) {
    if (this.#asking) return undefined;
    this.#region.ariaBusy = "true";
    this.#asking = this.#exchange(action, { ...this.#request(cursor), ...values }, byItself).finally(() => {
      this.#asking = undefined;
      this.#region.ariaBusy = "false";
    });
    return this.#asking;
  }

  /**
   * @param {string} action
   * @param {object} request
   * @param {boolean} byItself
   */
  async #exchange(action, request, byItself) {
    try {
      /** @type {Screen | Question} */
      const answer = await ask(action, request);
      if ("question" in answer) return answer;
      if (this.isDrawDue) await fingerLifted();
      this.#screenSignal.throwIfAborted();
      this.#show(answer, byItself);
      return answer;
    } catch (fault) {
      if (isRefusal(fault, "unreachable")) {
        this.#isStalled = true;
        if (action !== "game.look")
          toast("That got no answer. It was done only if the table comes to show it.");
      }
      if (!(fault instanceof Refusal && fault.kind === "stale")) throw fault;
      this.#show(await ask("game.look", this.#request({})), true);
      toast(`Nothing was done. ${fault.message}`);
      return undefined;
    }
  }

  /** Takes in moves from another tab or a terminal, and restarts work that sleep or a restart cut off. */
  async catchUp() {
    const known = this.screen;
    /** @type {{revision: string, successor: string[]}} */
    const { revision, successor } = await ask("game.revision", { name: known.name });
    if (known !== this.screen || this.#asking) return;
    if (known.revision && successor.length && String(successor) !== String(known.successor)) {
      this.screen = { ...known, name: successor[0] };
      setHolder(successor[0], holderOf(known.name));
      await this.refresh({});
      toast(`This game goes on as ${successor[0]}.`);
    } else if (!revision)
      reload(); // which says that the game has gone
    else if (revision !== known.revision && !(known.next === "engine" && !this.#isStalled)) {
      const isLasting = !known.revision || LASTING_MODES.includes(known.cursor.mode ?? "");
      await this.refresh(isLasting ? known.cursor : {});
    } else if (this.#isStalled && !all("dialog[open]").length) await this.refresh(known.cursor);
  }

  /** @param {Cursor} cursor which may no longer be a place in the game */
  async refresh(cursor) {
    const byItself = Boolean(this.screen.revision);
    try {
      await this.send("game.look", {}, cursor, byItself);
    } catch (fault) {
      if (!isRefusal(fault, "refused", "needs_hand")) throw fault;
      await this.send("game.look", {}, {}, byItself);
    }
  }

  /** A page that nobody sees keeps no hint running, and learns nothing. */
  pause() {
    this.#isStalled ||= this.#hinting.isUnfinished || this.#learning.isRunning;
    this.#learning.stop();
    this.#hinting.stop();
  }

  /**
   * @param {number} [seconds]
   * @param {Promise<unknown>} boardIsFree
   */
  hint(seconds, boardIsFree = Promise.resolve()) {
    this.#learning.stop();
    const search = this.#hinting.start({ ...this.#request(this.screen.cursor), seconds }, boardIsFree);
    if (document.hidden) this.pause();
    return search;
  }

  /** @param {Cursor} cursor */
  #request(cursor) {
    const { name, revision } = this.screen;
    return { ...cursor, name, revision, holder: holderOf(name), seat: this.#seat };
  }

  /**
   * All that was for the last screen goes with it: its message, its dialogs, its hint and its place in the
   * browser's history.
   * @param {Screen} screen
   * @param {boolean} byItself
   */
  #show(screen, byItself) {
    const [signal, before] = [this.#work.restart(), this.screen];
    this.#explaining.restart();
    this.#learning.stop();
    this.#hinting.stop();
    this.#hinting.isUnfinished = this.#isStalled = false;
    setHolder(screen.name, screen.is_covered ? undefined : holderOf(before.name));
    const hasJumped = screen.cursor.mode !== before.cursor.mode || screen.cursor.at !== before.cursor.at;
    if (hasJumped || screen.motions.length || screen.is_covered) scrollTo({ top: 0 }); // the board is up there
    const isResuming = screen.is_covered && !before.revision; // after a reload, the cursor waits for its seat
    this.screen = isResuming ? { ...screen, cursor: before.cursor } : screen;
    if (screen.is_covered && !isResuming) this.#seat = undefined;
    this.#recordRoute();
    fill(this.#region, screen.html, () => this.#tapping.offer(screen.choices));
    this.#tapping.isAsking = false;
    screenChanged({ byItself });
    const isEnginesTurn = before.next === "engine" && !screen.is_covered;
    showMessages(screen, screen.next === "hint" && this.wantsHints, isEnginesTurn);
    all("#tool-hint:enabled")[0]?.setAttribute("aria-pressed", String(this.wantsHints));
    all("[name=teaches]")[0]?.toggleAttribute("checked", this.teaches);
    all("[name=learns]")[0]?.toggleAttribute("checked", mayLearn());
    const isInTools = document.activeElement?.closest(".toolbar, .history");
    if (document.body.classList.contains("keyboard") && !isInTools) focusFirstChoice();
    const spoken = all("#news, .prompt > div, .cover h2").map((part) => part.textContent);
    announce(spoken.join(" "));
    this.#goOn(motion.show(screen.motions), signal).catch((fault) => {
      if (isRefusal(fault, "unreachable", "stale", "busy")) this.#isStalled = true;
      else report(fault);
      if (!signal.aborted && screen.next === "engine")
        find("#prompt", HTMLElement).textContent = "The engine has not moved.";
    });
  }

  #recordRoute() {
    const { name, cursor, is_shared = false } = this.screen;
    const seat = is_shared ? (holderOf(name) ?? this.#seat) : this.#seat;
    recordRoute(gameRoute(name), queryOf(cursor, seat, is_shared));
  }

  /**
   * Asks for whatever the screen says comes next.
   * @param {Promise<unknown>} shown once the last move's animation has ended
   * @param {AbortSignal} signal
   */
  async #goOn(shown, signal) {
    const { next, cursor, name } = this.screen;
    if (next === "hint" && (this.wantsHints || cursor.line?.length)) await this.hint(undefined, shown);
    else if (next === "judge") {
      const { html, verdict, is_right } = await this.ask("game.judge", {}, signal);
      const className = `verdict figure ${is_right ? "right" : "mistaken"}`;
      Object.assign(find(".verdict", HTMLElement), { textContent: verdict, className });
      Object.assign(find("#hint", HTMLElement), { innerHTML: html, hidden: false });
      announce(verdict);
    } else if (next === "worth")
      fill(find("#worth", HTMLElement), (await ask("game.worth", { name }, { signal })).html);
    else if (next === "engine") {
      await shown;
      signal.throwIfAborted();
      this.#show(await ask("game.engine", this.#request({}), { signal }), false);
    }
    if (!signal.aborted && ["person", "hint"].includes(next)) await this.#learning.start(name);
  }
}
