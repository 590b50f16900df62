/** Where in a game the page is looking, as its address records that. `cursor.py` says what each mode is. */

/**
 * With no mode, it is the game as it stands.
 * @typedef {{mode?: string, at?: number, line?: string[], count?: number}} Cursor
 */

/** @param {string | null | undefined} text */
export const optionalNumber = (text) => (text ? Number(text) : undefined);

/**
 * @param {URLSearchParams} query
 * @returns {Cursor}
 */
export function cursorOf(query) {
  const [at, count] = ["at", "count"].map((key) => optionalNumber(query.get(key)));
  return { mode: query.get("mode") ?? undefined, at, count, line: query.getAll("line") };
}

/**
 * @param {Cursor} cursor
 * @param {number | undefined} seat whose turns are being looked at
 * @param {boolean} hidesLine since its moves would give cards away to whoever goes Back
 */
export function queryOf({ line = [], ...place }, seat, hidesLine) {
  const query = new URLSearchParams(Object.entries(place).map(([key, value]) => [key, String(value)]));
  if (seat && place.mode) query.set("seat", String(seat));
  for (const move of hidesLine ? [] : line) query.append("line", move);
  return query;
}
