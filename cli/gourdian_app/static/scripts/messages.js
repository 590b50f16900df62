/** Where a game's messages go. On a phone that is just above the buttons, however tall those are. */

import { all, toast } from "./dom.js";

const LINE_PIXELS = 16; // down to the foot of the first line

const buttons = new ResizeObserver(([{ target }]) =>
  document.body.style.setProperty("--buttons-height", `${target.clientHeight}px`),
);

/**
 * Scores and what was done to the player are in the news, so they are repeated only if that is out of sight.
 * A hint's reason is not covered for the player's own score.
 * @param {{said: string, own_scores: string, done_to_you: string}} screen that has just been drawn
 * @param {boolean} isHintDue which will come between the board and the news
 * @param {boolean} keepsLast whether the last message stays, if there is no new one
 */
export function showMessages({ said, own_scores, done_to_you }, isHintDue, keepsLast) {
  const [[moves], [news]] = [all("#moves"), all("#news")];
  buttons.disconnect();
  if (moves) buttons.observe(moves);
  const { x = 0, y = 0 } = news?.getBoundingClientRect() ?? {};
  const isInSight = !isHintDue && document.elementFromPoint(x + 1, y + LINE_PIXELS)?.closest(".news");
  const message = said || (isInSight ? "" : `${isHintDue ? "" : own_scores} ${done_to_you}`.trim());
  if (message || !keepsLast) toast(message);
}
