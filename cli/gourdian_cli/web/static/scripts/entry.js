/** What the two games' entry forms share: checking the table as it is entered, keeping it, and sending it. */

import { all, find, toast } from "./dom.js";
import { recall, remember } from "./memory.js";
import { ask, Latest, openGame, report } from "./server.js";

/** @typedef {{message: string, key: string[], places: string[]}} Fault */
/** @typedef {{text: string, field: string}} Missing what is still to be entered, which is no fault yet */

export const form = find("#entry", HTMLFormElement);
export const seat = Number(form.dataset.seat);
/** The table of the game being set right, or else an opening. */
export const given = JSON.parse(form.dataset.table ?? "{}");
export const isNew = !form.dataset.revision;

const query = new URLSearchParams(location.search);
const request = { revision: form.dataset.revision, shipped_rules: query.has("shipped_rules") };
const company = [given.game, given.crows, given.hands.length, seat];
const storageKey = `draft ${isNew ? company : form.dataset.revision}`;
const checking = new Latest();
const forgetDraft = () => remember(storageKey, null);

/**
 * What was entered before a reload, if anything was.
 * @template T
 * @param {T} otherwise
 */
export function savedDraft(otherwise) {
  return recall(storageKey, otherwise);
}

/**
 * @param {unknown} draft what to keep for a reload
 * @param {object} table the same, as the server reads a table
 * @param {Missing[]} missing
 */
export async function check(draft, table, missing) {
  remember(storageKey, draft);
  const signal = checking.restart();
  form.ariaBusy = "true";
  try {
    /** @type {{board: string, fault: Fault | null}} */
    const { board, fault } = await ask(`${location.pathname}/check`, { ...request, table }, signal);
    for (const drawing of all("#board")) drawing.innerHTML = board;
    const isPending = missing.some(({ field }) => fault?.key[0] === field && !fault.places.length);
    mark(isPending ? null : fault, missing[0]?.text);
    form.ariaBusy = "false";
  } catch (fault) {
    report(fault);
  }
}

/**
 * @param {Fault | null} fault
 * @param {string | undefined} next
 */
function mark(fault, next) {
  const verdict = find("#verdict", HTMLElement);
  verdict.textContent = fault?.message ?? next ?? "That table is possible.";
  verdict.className = fault ? "fault" : "note";
  find("#submit", HTMLButtonElement).ariaDisabled = String(Boolean(fault ?? next));
  const places = all("[data-place]").filter((place) => fault?.places.includes(place.dataset.place ?? ""));
  const path = `${fault?.key.join(".")}.`;
  const field = all("[data-field]").filter(({ dataset }) => path.startsWith(`${dataset.field}.`));
  const wrong = [...places, ...(places.some((place) => place instanceof HTMLElement) ? [] : field.slice(-1))];
  for (const part of all(".wrong")) part.classList.remove("wrong");
  for (const part of wrong) part.classList.add("wrong");
}

/**
 * @param {() => object} table
 * @param {() => Missing[]} missing
 */
export function onSubmit(table, missing) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const [lack] = missing();
    if (lack) toast(lack.text);
    else openGame(location.pathname, { ...request, table: table() }).then(forgetDraft, report);
  });
}

find("#clear", HTMLElement).addEventListener("click", () => {
  forgetDraft();
  location.replace(location.href);
});
