/** A tap applies to the screen that the person saw, or to nothing. */

const DOUBLE_TAP_MILLISECONDS = 450;
const SAME_SPOT_PIXELS = 32;
const CLICK_MILLISECONDS = 80; // a touch's click comes a little after its release

let changedAt = Number.NEGATIVE_INFINITY;
let wasAskedFor = true;
/** @type {{x: number, y: number, at: number, repeats: string | null | undefined} | undefined} */
let lastTap;

/** @param {{byItself?: boolean}} how whether the change came from elsewhere, such as another tab */
export function screenChanged({ byItself = false } = {}) {
  changedAt = performance.now();
  wasAskedFor = !byItself;
}

/**
 * Just after a change, a tap on the same spot is the second half of a double tap, unless it is on the same
 * key as before and that key is meant to be tapped again and again.
 * @param {MouseEvent} event
 */
function drop(event) {
  if (!event.detail) return; // from a keyboard or a screen reader
  const key = event.target instanceof Element ? event.target.closest("[data-repeats]") : null;
  const tap = {
    x: event.clientX,
    y: event.clientY,
    at: performance.now(),
    repeats: key?.getAttribute("data-repeats"),
  };
  const isSameSpot =
    lastTap && lastTap.at <= changedAt && Math.hypot(tap.x - lastTap.x, tap.y - lastTap.y) < SAME_SPOT_PIXELS;
  const isRepeat = tap.repeats && tap.repeats === lastTap?.repeats;
  if (tap.at - changedAt < DOUBLE_TAP_MILLISECONDS && (!wasAskedFor || (isSameSpot && !isRepeat))) {
    event.preventDefault();
    event.stopImmediatePropagation();
  } else lastTap = tap;
}

addEventListener("click", drop, { capture: true });
addEventListener("close", () => screenChanged(), { capture: true }); // of a dialog
addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && event.preventDefault(), {
  capture: true,
});

/** @type {Promise<unknown>} */
let released = Promise.resolve();
addEventListener("pointerdown", () => {
  released = new Promise((resolve) => {
    const release = () => setTimeout(resolve, CLICK_MILLISECONDS);
    for (const type of ["pointerup", "pointercancel"]) addEventListener(type, release, { once: true });
  });
});

/** A button that is replaced while it is held down loses its click, so updates wait for this. */
export function fingerLifted() {
  return released;
}

/**
 * For an action that must not be begun twice, such as making a game.
 * @template {unknown[]} A
 * @param {(...given: A) => Promise<unknown>} act
 */
export function oneAtATime(act) {
  let isUnderWay = false;
  return async (/** @type {A} */ ...given) => {
    if (isUnderWay) return;
    isUnderWay = true;
    try {
      await act(...given);
    } finally {
      isUnderWay = false;
    }
  };
}
