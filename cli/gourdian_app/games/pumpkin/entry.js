/** Entering a Pumpkin Patch table with one keypad, a tap for each card. */

import { all, find, listen, on, shortcut } from "../../static/scripts/dom.js";
import { Entry } from "../../static/scripts/entry.js";
import { answersOf, restore } from "../../static/scripts/forms.js";
import * as patch from "./patch-draft.js";

/** @typedef {{cell: string, card: number | string, bottom: number | string, crow: string | null, scarecrow: boolean}} GivenPlot */

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };
const OPENING_PLOTS = 5;
const MOST_CARDS = 80;

/** @type {Entry} */
let entry;
/** @type {patch.Draft} */
let draft;
/** @type {number[]} */
let seats;

/** @param {import("../../static/scripts/route.js").Route} route */
export function mount(route) {
  entry = new Entry(route);
  const { form, given } = entry;
  seats = given.hands.map((/** @type {unknown} */ _, /** @type {number} */ player) => player + 1);
  draft = entry.isNew ? patch.emptyDraft() : draftOfGame();
  entry.startFrom(table());
  const saved = entry.savedDraft({ draft, answers: answersOf(form) });
  draft = saved.draft;
  restore(form, saved.answers);
  patch.adoptMarks(
    draft,
    all("[data-mark]").map(({ dataset }) => dataset.mark ?? ""),
  );

  on("click", "[data-slot]", ({ dataset }) => change(() => patch.choose(draft, dataset.slot ?? "")));
  on("click", "[data-mark]", ({ dataset }) => change(() => patch.toggleMark(draft, dataset.mark ?? "")));
  on("click", "[data-erase]", () => change(() => patch.erase(draft)));
  on("click", "[data-card], [data-digit]", ({ dataset }) =>
    change(() => patch.type(draft, dataset.card ?? dataset.digit ?? "", "score-1")),
  );
  on("input", "#entry", () => {
    const bottom = new FormData(form).get("bottom");
    change(() => Object.assign(patch.plotAt(draft, draft.subject) ?? {}, bottom && { bottom }));
  });
  listen("keydown", press);
  change(() => {});
}

/** @returns {patch.Draft} */
function draftOfGame() {
  const { given, seat } = entry;
  const texts = (/** @type {unknown[]} */ cards) => cards.map((card) => String(card ?? "?"));
  const plots = given.plots.map((/** @type {GivenPlot} */ { cell, card, bottom, crow, scarecrow }) => {
    const mark = scarecrow ? "scarecrow" : (crow ?? undefined);
    return { ...patch.cellNamed(cell), card: String(card), bottom: String(bottom), mark };
  });
  const scores = Object.fromEntries(seats.map((one) => [`score-${one}`, [...String(given.scores[one - 1])]]));
  const slots = { hand: texts(given.hands[seat - 1]), discard: texts(given.discard), ...scores };
  return { ...patch.emptyDraft(), plots, slots };
}

/** @param {string} card */
const value = (card) => (card === "?" ? null : Number(card) || card);
/** @param {unknown} typed */
const cardCount = (typed) => Math.min(Math.max(Math.trunc(Number(typed)) || 0, 0), MOST_CARDS);
/** @param {string} slot */
const inSlot = (slot) => draft.slots[slot] ?? [];

function table() {
  const { form, given, seat, isNew } = entry;
  const answers = new FormData(form);
  const plots = draft.plots.map(({ card, bottom = "1", mark, ...cell }) => ({
    cell: patch.cellName(cell),
    number: Number(card) || 1,
    ...(answers.has("bottom") && { bottom: value(Number(card) ? bottom : card) }),
    ...(mark === "scarecrow" ? { scarecrow: true } : { crow: mark }),
  }));
  const unseenHand = (/** @type {number} */ one) => Array(cardCount(answers.get(`held-${one}`))).fill(null);
  const spent = answersOf(form).filter(([name]) => name.startsWith("set_aside."));
  const knowsDiscards = !isNew || inSlot("discard").length > 0 || answers.has("no_discards");
  return {
    game: given.game,
    ...(seats.length === 1 && { crows: given.crows, refresh_used: answers.has("refresh_used") }),
    seat: Number(answers.get("mover") ?? seat),
    plots,
    hands: seats.map((one) => (one === seat ? inSlot("hand").map(value) : unseenHand(one))),
    scores: seats.map((one) => Number(inSlot(`score-${one}`).join(""))),
    compost_left: Number(answers.get("compost_left")),
    ...(spent.length > 0 && {
      set_aside: spent.flatMap(([name, count]) => Array(cardCount(count)).fill(name.split(".")[1])),
    }),
    ...(answers.get("turn") && { turn: answers.get("turn") }),
    ...(knowsDiscards && { discard: inSlot("discard").map(value) }),
    ...(inSlot("deck").length > 0 && { deck_left: Number(inSlot("deck").join("")) }),
  };
}

function missing() {
  const answers = new FormData(entry.form);
  const knowsPiles = inSlot("discard").length > 0 || inSlot("deck").length > 0 || answers.has("no_discards");
  const steps = [
    {
      isDone: draft.plots.length >= OPENING_PLOTS,
      field: "patch",
      text: "Key in a row, then tap where the next starts.",
    },
    {
      isDone: seats.length > 1 ? "hand" in draft.slots : inSlot("hand").length === patch.HAND_SIZE,
      field: "hands",
      text: "When the patch is in, tap Your hand.",
    },
    { isDone: seats.every((one) => inSlot(`score-${one}`).length), field: "scores", text: "Give the seeds." },
    { isDone: answers.has("compost_left"), field: "compost", text: "Count the compost pile." },
    { isDone: knowsPiles, field: "discard", text: "Give the discards, or tick that there are none." },
  ];
  return steps.filter(({ isDone }) => !isDone);
}

/**
 * A copy of a key's drawing and its name.
 * @param {string | undefined} name of a card, a crow or the scarecrow
 */
function piece(name) {
  return all(`[data-card="${name}"] > *, [data-mark="${name}"] > *`).map((part) => part.cloneNode(true));
}

/** @param {patch.Cell} cell */
function cellButton(cell) {
  const [name, plot] = [patch.cellName(cell), patch.plotAt(draft, cell)];
  const isCursor = name === patch.cellName(draft.cursor);
  const button = Object.assign(document.createElement("button"), {
    type: "button",
    tabIndex: isCursor ? 0 : -1,
  });
  button.dataset.place = `cell:${name}`;
  button.ariaPressed = String(isCursor && draft.target === "patch");
  const label = Object.assign(document.createElement("span"), {
    className: "name",
    textContent: patch.cellLabel(cell),
  });
  button.append(label, ...piece(plot?.card), ...piece(plot?.mark));
  button.addEventListener("click", () => change(() => patch.point(draft, cell)));
  return button;
}

function draw() {
  const [rows, grid] = [patch.grid(draft), find("#patch", HTMLElement)];
  const hadFocus = grid.contains(document.activeElement);
  grid.style.setProperty("--columns", String(rows[0].length));
  grid.replaceChildren(...rows.flat().map(cellButton));
  if (hadFocus) find("[tabindex='0']", HTMLElement, grid).focus({ preventScroll: true });
  const holdsCards = (/** @type {string} */ name) => ["patch", "hand", "discard"].includes(name);
  for (const slot of all("[data-slot]")) {
    const name = slot.dataset.slot ?? "";
    const keys = inSlot(name);
    slot.ariaPressed = String(name === draft.target);
    slot.lastElementChild?.replaceChildren(...(holdsCards(name) ? keys.flatMap(piece) : keys));
  }
  find("#card-keys", HTMLElement).hidden = !holdsCards(draft.target);
  find("#digit-keys", HTMLElement).hidden = holdsCards(draft.target);
  for (const key of all("[data-mark]")) key.toggleAttribute("hidden", draft.target !== "patch");
  find("[data-card='?']", HTMLElement).hidden = draft.target !== "discard";
  find(".tick:has([name=no_discards])", HTMLElement).hidden = !entry.isNew || inSlot("discard").length > 0;
  const bottom = entry.form.querySelector(
    `[name=bottom][value="${patch.plotAt(draft, draft.subject)?.bottom ?? 1}"]`,
  );
  if (bottom instanceof HTMLInputElement) bottom.checked = true;
}

/** @param {() => unknown} edit */
function change(edit) {
  edit();
  draw();
  entry.update({ draft, answers: answersOf(entry.form) }, table(), missing());
  if (draft.target !== "patch") entry.scrollToMissing(); // the grid must not move while it is being tapped
}

/** @param {KeyboardEvent} event */
function press(event) {
  const key = shortcut(event);
  const button = entry.form.querySelector(
    `.keys:not([hidden]) [data-key="${CSS.escape(key)}"]:not([hidden])`,
  );
  if (button instanceof HTMLElement) button.click();
  else if (key in ARROWS && draft.target === "patch") {
    const [down, right] = ARROWS[key];
    change(() => patch.point(draft, { row: draft.cursor.row + down, column: draft.cursor.column + right }));
  } else return;
  event.preventDefault();
}
