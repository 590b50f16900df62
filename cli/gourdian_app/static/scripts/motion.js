/** What the last moves caused, shown on the board that they led to. */

import { all, find } from "./dom.js";
import { centre } from "./tapping.js";

/**
 * `Motion` in games/interface.py says what each part is.
 * @typedef {{flies: string, flies_from: string, scoring: string[], rising: string[], figures: Record<string, string>}} Motion
 */

const BEAT = 420; // milliseconds for each thing shown
const BETWEEN_PLACES = 50;

/** @param {string} key */
const place = (key) => all(`#board [data-place="${CSS.escape(key)}"]`)[0];

/**
 * @param {Motion[]} motions
 * @returns {Promise<unknown>} once all has been seen
 */
export function show(motions) {
  const isStill = matchMedia("(prefers-reduced-motion: reduce)").matches;
  let delay = 0;
  const animations = motions.flatMap((motion) => {
    for (const key of motion.scoring) place(key)?.classList.add("scored");
    const own = isStill ? [] : [flight, rise, float].flatMap((animate) => animate(motion, delay));
    if (own.length) delay += BEAT;
    return own;
  });
  return Promise.allSettled(animations.map((animation) => animation.finished));
}

/**
 * @param {Motion} motion
 * @param {number} delay
 */
function flight({ flies, flies_from }, delay) {
  const [piece] = flies ? all(`#board ${flies}`) : [];
  if (!(piece instanceof SVGGraphicsElement)) return [];
  const end = centre(piece);
  const perch = place(flies_from);
  const start = perch ? centre(perch) : { x: end.x + 60, y: end.y - 160 };
  const scale = piece.getScreenCTM()?.a ?? 1;
  const [x, y] = [(start.x - end.x) / scale, (start.y - end.y) / scale];
  const translate = [`${x}px ${y}px`, `${x / 2}px ${y / 2 - 24 / scale}px`, "0 0"];
  return [piece.animate({ translate }, { delay, duration: BEAT, easing: "ease-in-out", fill: "backwards" })];
}

/**
 * @param {Motion} motion
 * @param {number} delay
 */
function rise({ rising }, delay) {
  return rising.flatMap(
    (key, index) =>
      place(key)?.animate(
        { translate: ["0 0", "0 -7px", "0 0"] },
        { delay: delay + index * BETWEEN_PLACES, duration: BEAT },
      ) ?? [],
  );
}

/**
 * @param {Motion} motion
 * @param {number} delay
 */
function float({ figures }, delay) {
  const board = find("#board", HTMLElement);
  return Object.entries(figures).flatMap(([key, figure]) => {
    const over = place(key);
    if (!over) return [];
    const [corner, { x, y }] = [board.getBoundingClientRect(), centre(over)];
    const label = Object.assign(document.createElement("span"), {
      className: "floating",
      ariaHidden: "true",
    });
    label.textContent = figure;
    Object.assign(label.style, { left: `${x - corner.x}px`, top: `${y - corner.y}px` });
    board.append(label);
    const floating = label.animate(
      { opacity: [0, 1, 1, 1, 0], translate: ["-50% -30%", "-50% -130%"] },
      { delay, duration: 2 * BEAT, easing: "ease-out" },
    );
    floating.addEventListener("finish", () => label.remove());
    return [floating];
  });
}
