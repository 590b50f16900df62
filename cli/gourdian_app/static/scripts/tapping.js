/** Making a move by tapping places. The application lists each move's taps, so no rule is known here. */

import { all, find, isStyled, listen, on, shortcut } from "./dom.js";

/** @typedef {{text: string, taps: string[], label: string, figure: string}} Choice */

/** @type {Record<string, [number, number]>} */
const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const SIDEWAYS_COST = 2; // an arrow key prefers a place in line to a nearer one off to the side
const FIGURE_DEPTH = 100; // from the top of a tall place, so that its own words stay clear

export class Tapping {
  /** @type {Choice[]} */
  #choices = [];
  /** @type {string[]} */
  #taps = [];
  #make;
  #explain;
  /** While this is set, a tap only asks what its place is. */
  isAsking = false;

  /**
   * @param {(move: string) => unknown} make
   * @param {(taps: string[], isRefused: boolean) => unknown} explain gets taps that make no move yet, or none at all
   */
  constructor(make, explain) {
    this.#make = make;
    this.#explain = explain;
    on("click", ":is(#board, #moves) [data-place]", (place) => this.#tap(place.dataset.place ?? ""));
    listen("keydown", (event) => this.#press(event));
  }

  /** @param {Choice[]} choices */
  offer(choices) {
    this.#choices = choices;
    this.#taps = [];
    this.light();
  }

  /** Marks what can be tapped next. It must follow every redrawing of the board. */
  light() {
    const open = this.#after(this.#taps);
    const next = new Set(open.map((choice) => choice.taps[this.#taps.length]));
    const firsts = new Set(this.#choices.map((choice) => choice.taps[0]));
    const endings = open.filter((choice) => choice.taps.length === this.#taps.length + 1);
    const figures = new Map(endings.map((choice) => [choice.taps.at(-1), choice.figure]));
    for (const place of all(":is(#board, #moves) [data-place]")) {
      const key = place.dataset.place ?? "";
      const isChosen = this.#taps.includes(key);
      place.classList.toggle("lit", next.has(key));
      place.classList.toggle("chosen", isChosen);
      if (!(place instanceof SVGElement)) continue;
      describe(place, next.has(key) || firsts.has(key), next.has(key), isChosen);
      showFigure(place, figures.get(key));
    }
    const buttons = this.#choices.filter(
      (choice) => !choice.taps.length || (open.includes(choice) && choice.taps.length === this.#taps.length),
    );
    for (const button of all("[data-do=choose]")) {
      button.toggleAttribute("hidden", !buttons.some((choice) => choice.text === button.dataset.move));
    }
  }

  /** @param {string[]} taps */
  #after(taps) {
    return this.#choices.filter((choice) => taps.every((tap, index) => choice.taps[index] === tap));
  }

  /** @param {string} key */
  #tap(key) {
    if (this.isAsking) return void this.#explain([key], false);
    const attempts = this.#taps.includes(key) ? [] : [[...this.#taps, key], [key]];
    this.#taps = attempts.find((taps) => this.#after(taps).length) ?? [];
    if (attempts.length && !this.#taps.length) this.#explain(attempts[key.startsWith("hand:") ? 1 : 0], true);
    const [only, ...others] = this.#after(this.#taps);
    const isWhole = only?.taps.length === this.#taps.length && !only.label && !others.length;
    if (isWhole) this.#taps = [];
    this.light();
    if (isWhole) this.#make(only.text);
    else if (this.#taps.length) {
      if (this.#taps.length === 1 && !only.label) this.#explain(this.#taps, false);
      if (document.activeElement?.matches(":focus-visible")) focusFirstChoice();
    }
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const key = shortcut(event);
    const focused = isStyled(event.target) && event.target.dataset.place ? event.target : null;
    if (key === "Escape" && this.#taps.length) this.offer(this.#choices);
    else if (/^\d$/.test(key)) {
      for (const place of [`hand:${key}`, `card:${key}`]) if (this.#after([place]).length) this.#tap(place);
      if (this.#taps.length) focusFirstChoice();
    } else if (focused && key in DIRECTIONS) nearest(focused, DIRECTIONS[key])?.focus();
    else if (focused instanceof SVGElement && ["Enter", " "].includes(key))
      this.#tap(focused.dataset.place ?? "");
    else return;
    event.preventDefault();
  }
}

export function focusFirstChoice() {
  const [first] = ["[data-first]", ".lit", "[data-do=choose]:not([hidden])"].flatMap((selector) =>
    all(selector),
  );
  first?.focus({ preventScroll: true });
}

/**
 * @param {SVGElement} place
 * @param {boolean} isButton
 * @param {boolean} isNext
 * @param {boolean} isChosen
 */
function describe(place, isButton, isNext, isChosen) {
  if (place.ariaLabel) {
    // A title names it too, and unlike a label need not repeat every figure that is drawn on it.
    const title = document.createElementNS(place.namespaceURI, "title");
    title.textContent = place.ariaLabel;
    place.prepend(title);
    place.ariaLabel = null;
  }
  place.setAttribute("role", isButton || isChosen ? "button" : "img");
  place.ariaPressed = isChosen ? "true" : null;
  if (isButton || isChosen) place.tabIndex = isNext || isChosen ? 0 : -1;
  else place.removeAttribute("tabindex");
}

/**
 * @param {SVGElement} place
 * @param {string | undefined} figure what a tap on it would gain or cost
 */
function showFigure(place, figure) {
  place.querySelector(".figure")?.remove();
  if (!figure) return;
  const { width, height } = find(".halo", SVGRectElement, place);
  const [x, y] = [width.baseVal.value / 2, Math.min(height.baseVal.value - 8, FIGURE_DEPTH)];
  const text = document.createElementNS(place.namespaceURI, "text");
  for (const [name, value] of Object.entries({ class: "figure", x, y }))
    text.setAttribute(name, String(value));
  text.textContent = figure;
  place.append(text);
}

/**
 * @param {Element} from
 * @param {[number, number]} direction
 */
function nearest(from, [right, down]) {
  const start = centre(from);
  const ahead = all(".lit, .chosen").flatMap((place) => {
    const { x, y } = centre(place);
    const along = (x - start.x) * right + (y - start.y) * down;
    const across = Math.abs((x - start.x) * down + (y - start.y) * right);
    return along > 1 ? [{ place, cost: along + SIDEWAYS_COST * across }] : [];
  });
  return ahead.sort((one, other) => one.cost - other.cost)[0]?.place;
}

/** @param {Element} place */
export function centre(place) {
  const box = (place.querySelector(".halo") ?? place).getBoundingClientRect();
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}
