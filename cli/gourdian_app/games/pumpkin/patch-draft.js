/** A Pumpkin Patch table while it is being entered: where the next key goes, and what it does there. */

const SIDE = 26; // cells' names wrap round
const FIRST_WRAPPED = 19; // counting from 0
export const HAND_SIZE = 3;
const MOST_DIGITS = 4;
const LEAST = { rows: 5, columns: 7 }; // of the grid, which grows to keep a free cell round the patch
const FIRST_CELL = { row: 3, column: 3 };

/** @typedef {{row: number, column: number}} Cell */
/** @typedef {Cell & {card: string, bottom?: string, mark?: string}} Plot `mark` is a crow or the scarecrow */

/**
 * @typedef {object} Draft
 * @property {Plot[]} plots in the order entered
 * @property {Record<string, string[]>} slots the cards, or the digits, in each
 * @property {string} target "patch", or a slot's name
 * @property {Cell} cursor where the next card goes
 * @property {Cell} subject the cell last entered or tapped, where a crow goes
 */

/** @returns {Draft} */
export function emptyDraft() {
  return { plots: [], slots: {}, target: "patch", cursor: FIRST_CELL, subject: FIRST_CELL };
}

/** @param {Cell} cell */
export function cellName({ row, column }) {
  const wrapped = (/** @type {number} */ line) => ((line % SIDE) + SIDE) % SIDE;
  return `${String.fromCharCode("a".charCodeAt(0) + wrapped(column))}${wrapped(row) + 1}`;
}

/**
 * As the board labels it, where the row above 1 is 0.
 * @param {Cell} cell
 */
export function cellLabel(cell) {
  return `${cellName(cell)[0]}${cell.row + 1}`;
}

/**
 * A patch that has grown past a1 has names from the far end, which are taken as coming before it.
 * @param {string} name
 */
export function cellNamed(name) {
  const unwrapped = (/** @type {number} */ line) => (line >= FIRST_WRAPPED ? line - SIDE : line);
  return {
    row: unwrapped(Number(name.slice(1)) - 1),
    column: unwrapped(name.charCodeAt(0) - "a".charCodeAt(0)),
  };
}

/**
 * @param {Draft} draft
 * @param {Cell} cell
 */
export function plotAt(draft, { row, column }) {
  return draft.plots.find((plot) => plot.row === row && plot.column === column);
}

/**
 * The cells to show, by row.
 * @param {Draft} draft
 */
export function grid({ plots, cursor }) {
  /**
   * @param {"row" | "column"} axis
   * @param {number} first
   * @param {number} least
   */
  const span = (axis, first, least) => {
    const lines = [cursor[axis], ...plots.flatMap((plot) => [plot[axis] - 1, plot[axis] + 1])];
    const low = Math.min(first, ...lines);
    const length = Math.min(Math.max(first + least - 1, ...lines) - low + 1, SIDE);
    return Array.from({ length }, (_, index) => low + index);
  };
  const columns = span("column", FIRST_CELL.column - 2, LEAST.columns);
  return span("row", FIRST_CELL.row - 1, LEAST.rows).map((row) => columns.map((column) => ({ row, column })));
}

/**
 * @param {Draft} draft
 * @param {Cell} cell
 */
export function point(draft, cell) {
  Object.assign(draft, { target: "patch", cursor: cell, subject: cell });
}

/**
 * A slot that has been chosen counts as given, even if it stays empty.
 * @param {Draft} draft
 * @param {string} slot
 */
export function choose(draft, slot) {
  draft.target = slot;
  draft.slots[slot] ??= [];
}

/**
 * @param {Draft} draft
 * @param {string} key a card, or a digit
 * @param {string} afterHand the slot to go on to once the hand is full
 */
export function type(draft, key, afterHand) {
  const { target, cursor } = draft;
  if (target === "patch") {
    const old = plotAt(draft, cursor);
    draft.plots = [...draft.plots.filter((plot) => plot !== old), { ...old, ...cursor, card: key }];
    Object.assign(draft, { subject: cursor, cursor: { ...cursor, column: cursor.column + 1 } });
    return;
  }
  const most = { hand: HAND_SIZE, discard: Number.POSITIVE_INFINITY }[target] ?? MOST_DIGITS;
  const before = draft.slots[target] ?? [];
  draft.slots[target] = before.length < most ? [...before, key] : [key];
  if (target === "hand" && draft.slots.hand.length === HAND_SIZE) draft.target = afterHand;
}

/**
 * Puts a crow or the scarecrow on the subject, or takes it off again.
 * @param {Draft} draft
 * @param {string} mark
 */
export function toggleMark(draft, mark) {
  const subject = plotAt(draft, draft.subject);
  const wasThere = subject?.mark === mark;
  for (const plot of draft.plots) if (plot.mark === mark) plot.mark = undefined;
  if (subject && !wasThere) subject.mark = mark;
}

/**
 * Once other crows have been chosen, each new one takes the plot of one that has gone.
 * @param {Draft} draft
 * @param {string[]} marks the crows now in the game, and the scarecrow if it is
 */
export function adoptMarks(draft, marks) {
  const unplaced = marks.filter(
    (mark) => mark !== "scarecrow" && !draft.plots.some((plot) => plot.mark === mark),
  );
  for (const plot of draft.plots) {
    if (plot.mark && !marks.includes(plot.mark))
      plot.mark = plot.mark === "scarecrow" ? undefined : unplaced.shift();
  }
}

/** @param {Draft} draft */
export function erase(draft) {
  if (draft.target !== "patch") return void draft.slots[draft.target]?.pop();
  const gone = plotAt(draft, draft.subject) ?? draft.plots.at(-1);
  draft.plots = draft.plots.filter((plot) => plot !== gone);
  if (gone) point(draft, { row: gone.row, column: gone.column });
}
