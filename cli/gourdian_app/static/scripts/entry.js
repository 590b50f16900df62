/** What every game's entry form shares: checking the table as it is entered, keeping it, and sending it. */

import { all, find, on, toast } from "./dom.js";
import { oneAtATime } from "./double-taps.js";
import { recall, remember } from "./memory.js";
import { ask, askUntilAnswered, Latest, openGame, report } from "./requests.js";
import { reload } from "./route.js";

/** @typedef {{message: string, key: string[], places: string[]}} Fault */
/** @typedef {{text: string, field: string}} Missing what is still to be entered, which is no fault yet */

export class Entry {
  form = find("#entry", HTMLFormElement);
  seat = Number(this.form.dataset.seat);
  /** The table of the game being set right, or else an opening. */
  given = JSON.parse(this.form.dataset.table ?? "{}");
  isNew = !this.form.dataset.revision;
  #storageKey = `draft ${this.form.dataset.revision || this.given.game}`;
  #checking = new Latest();
  #request;
  /** @type {Record<string, unknown>} the table as the form first had it */
  #untouched = {};
  /** @type {Record<string, unknown>} */
  #table = {};
  /** @type {Missing[]} */
  #missing = [];

  /** @param {import("./route.js").Route} route */
  constructor({ name, query }) {
    this.#request = { name, revision: this.form.dataset.revision, shipped_rules: query.has("shipped_rules") };
    const send = oneAtATime(() => this.#send());
    on("submit", "#entry", (_, event) => {
      event.preventDefault();
      if (!this.#missing.length) return send().catch(report);
      toast(this.#missing[0].text);
      return this.scrollToMissing();
    });
    on("click", "#clear", () => {
      remember(this.#storageKey, null);
      history.replaceState(null, "");
      reload();
    });
  }

  /**
   * Only what differs from this table is sent for one that is being set right, so nothing else can change.
   * @param {Record<string, unknown>} table
   */
  startFrom(table) {
    if (!this.isNew) this.#untouched = table;
  }

  /**
   * What was entered before a reload, or before Back came here from the hint.
   * @template T
   * @param {T} otherwise
   * @returns {T}
   */
  savedDraft(otherwise) {
    return recall(this.#storageKey, history.state?.[this.#storageKey] ?? otherwise);
  }

  /**
   * @param {unknown} draft what to keep for a reload
   * @param {Record<string, unknown>} table the same, as the application reads a table
   * @param {Missing[]} missing
   */
  update(draft, table, missing) {
    const isChanged = (/** @type {[string, unknown]} */ [key, value]) =>
      JSON.stringify(value) !== JSON.stringify(this.#untouched[key]);
    remember(this.#storageKey, draft);
    this.#table = Object.fromEntries(Object.entries(table).filter(isChanged));
    this.#missing = this.isNew ? missing : [];
    this.#check().catch(report);
  }

  scrollToMissing() {
    all(`[data-field^="${this.#missing[0]?.field}"]`)[0]?.scrollIntoView({ block: "nearest" });
  }

  async #check() {
    const next = this.#missing[0]?.text;
    this.form.ariaBusy = "true";
    if (!all("#verdict.fault").length) this.#mark(null, next ?? "Checking…", Boolean(next));
    /** @type {{board?: string, notes?: string[], fault: Fault | null}} */
    const {
      board,
      notes = [],
      fault,
    } = await askUntilAnswered("table.check", this.#values(), { signal: this.#checking.restart() });
    if (board) for (const drawing of all("#board")) drawing.innerHTML = board;
    const isPending = this.#missing.some(
      ({ field }) => fault?.key[0] === field && !fault.places.some(isOnForm),
    );
    this.#mark(
      isPending ? null : fault,
      next ?? ["That table is possible.", ...notes].join(" "),
      Boolean(next),
    );
    this.form.ariaBusy = "false";
  }

  #values() {
    return { ...this.#request, table: this.#table };
  }

  /**
   * @param {Fault | null} fault
   * @param {string} otherwise
   * @param {boolean} isUnfinished
   */
  #mark(fault, otherwise, isUnfinished) {
    const verdict = find("#verdict", HTMLElement);
    verdict.textContent = fault?.message ?? otherwise;
    verdict.className = fault ? "fault" : "note";
    find("#submit", HTMLButtonElement).ariaDisabled = String(Boolean(fault) || isUnfinished);
    const places = all("[data-place]").filter((place) => fault?.places.includes(place.dataset.place ?? ""));
    const path = `${fault?.key.join(".")}.`;
    const field = all("[data-field]").filter(({ dataset }) => path.startsWith(`${dataset.field}.`));
    for (const part of all(".wrong")) part.classList.remove("wrong");
    for (const part of [...places, ...(fault?.places.some(isOnForm) ? [] : field.slice(-1))])
      part.classList.add("wrong");
  }

  /** The draft moves to this step of the browser's history, so Back finds it and the next table starts empty. */
  async #send() {
    const game = await ask("table.send", this.#values());
    if (this.isNew) history.replaceState({ [this.#storageKey]: recall(this.#storageKey, null) }, "");
    remember(this.#storageKey, null);
    await openGame(game, { replace: !this.isNew });
  }
}

/** @param {string} place whether it is one that is tapped in, as opposed to a part of the drawing */
function isOnForm(place) {
  return all(`button[data-place="${CSS.escape(place)}"]`).length > 0;
}
