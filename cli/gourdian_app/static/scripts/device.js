/**
 * Who has the device, in a game that several people share. It is kept nowhere but here, so neither a reload
 * nor the browser's history can show a seat's cards to someone else.
 */

/** @type {{name: string, seat: number} | undefined} */
let holder;

/** @param {string} name of a game */
export function holderOf(name) {
  return holder?.name === name ? holder.seat : undefined;
}

/**
 * @param {string} name
 * @param {number} [seat] nothing while the device is being passed
 */
export function setHolder(name, seat) {
  holder = seat ? { name, seat } : undefined;
}
