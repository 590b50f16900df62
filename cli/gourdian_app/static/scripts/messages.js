/** Where a game's messages go. On a phone that is just above the buttons, however tall those are. */

import { all, toast } from "./dom.js";

const LINE_PIXELS = 16; // down to the foot of the first line

const buttons = new ResizeObserver(([{ target }]) =>
  document.body.style.setProperty("--buttons-height", `${target.clientHeight}px`),
);

/**
 * The headline repeats part of the news, so it is shown only if that is out of sight.
 * @param {{said: string, headline: string}} screen that has just been drawn
 * @param {boolean} isHintDue which will come between the board and the news
 * @param {boolean} keepsLast whether the last message stays, if there is no new one
 */
export function showMessages({ said, headline }, isHintDue, keepsLast) {
  const [[moves], [news]] = [all("#moves"), all("#news")];
  buttons.disconnect();
  if (moves) buttons.observe(moves);
  const { x = 0, y = 0 } = news?.getBoundingClientRect() ?? {};
  const isInSight = !isHintDue && document.elementFromPoint(x + 1, y + LINE_PIXELS)?.closest(".news");
  const message = said || (isInSight ? "" : headline);
  if (message || !keepsLast) toast(message);
}
