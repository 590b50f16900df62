/** What the last moves caused, shown on the board that they led to. */

import { all, find } from "./dom.js";
import { centre } from "./tapping.js";

/**
 * @typedef {object} Effect
 * @property {string} kind
 * @property {number} seat
 * @property {string} [cell]
 * @property {string} [space]
 * @property {string | number | null} [from]
 * @property {string | number | null} [to]
 * @property {string} [crow]
 * @property {string[]} [counted] the plots that scored
 * @property {number} [seeds]
 * @property {number[]} [money] the change for each seat
 */

const BEAT = 420; // milliseconds for each thing shown
const BETWEEN_PLOTS = 50;

/** @param {string} key */
const place = (key) => all(`#board [data-place="${CSS.escape(key)}"]`)[0];

/**
 * @param {Effect[]} effects
 * @returns {Promise<unknown>} once all has been seen
 */
export function show(effects) {
  const isStill = matchMedia("(prefers-reduced-motion: reduce)").matches;
  let delay = 0;
  const animations = effects.flatMap((effect) => {
    for (const cell of effect.counted ?? []) place(`cell:${cell}`)?.classList.add("scored");
    const own = isStill ? [] : [...flight(effect, delay), ...scoring(effect, delay), ...gains(effect, delay)];
    if (own.length) delay += BEAT;
    return own;
  });
  return Promise.allSettled(animations.map((animation) => animation.finished));
}

/**
 * A crow comes from the plot that it left, or from the sky.
 * @param {Effect} effect
 * @param {number} delay
 */
function flight({ kind, crow, from }, delay) {
  const [bird] = kind === "crow" ? all(`#board [data-crow="${crow}"]`) : [];
  if (!(bird instanceof SVGGraphicsElement)) return [];
  const end = centre(bird);
  const perch = place(`cell:${from}`);
  const start = perch ? centre(perch) : { x: end.x + 60, y: end.y - 160 };
  const scale = bird.getScreenCTM()?.a ?? 1;
  const [x, y] = [(start.x - end.x) / scale, (start.y - end.y) / scale];
  const translate = [`${x}px ${y}px`, `${x / 2}px ${y / 2 - 24 / scale}px`, "0 0"];
  return [bird.animate({ translate }, { delay, duration: BEAT, easing: "ease-in-out", fill: "backwards" })];
}

/**
 * The plots that score rise one after another.
 * @param {Effect} effect
 * @param {number} delay
 */
function scoring({ counted = [], space }, delay) {
  const keys = space ? [`space:${space}`] : counted.map((cell) => `cell:${cell}`);
  return keys.flatMap(
    (key, index) =>
      place(key)?.animate(
        { translate: ["0 0", "0 -7px", "0 0"] },
        { delay: delay + index * BETWEEN_PLOTS, duration: BEAT },
      ) ?? [],
  );
}

/**
 * @param {Effect} effect
 * @param {number} delay
 */
function gains({ seeds, money = [], cell, to, from, seat }, delay) {
  const scorer = place(`cell:${cell ?? to ?? from}`) ?? place(`seat:${seat}`);
  return [
    ...float(scorer, seeds ?? 0, "", delay),
    ...money.flatMap((change, player) => float(place(`seat:${player + 1}`), change, "$", delay)),
  ];
}

/**
 * @param {Element | undefined} over
 * @param {number} change
 * @param {string} unit
 * @param {number} delay
 */
function float(over, change, unit, delay) {
  if (!over || !change) return [];
  const board = find("#board", HTMLElement);
  const [corner, { x, y }] = [board.getBoundingClientRect(), centre(over)];
  const label = Object.assign(document.createElement("span"), { className: "floating", ariaHidden: "true" });
  label.textContent = `${change > 0 ? "+" : "−"}${unit}${Math.abs(change)}`;
  Object.assign(label.style, { left: `${x - corner.x}px`, top: `${y - corner.y}px` });
  board.append(label);
  const rise = label.animate(
    { opacity: [0, 1, 1, 1, 0], translate: ["-50% -30%", "-50% -130%"] },
    { delay, duration: 2 * BEAT, easing: "ease-out" },
  );
  rise.addEventListener("finish", () => label.remove());
  return [rise];
}
