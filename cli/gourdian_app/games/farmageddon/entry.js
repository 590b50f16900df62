/** Entering a Farmageddon table. A field is named by the path of its key, and is sent as it was typed. */

import { on } from "../../static/scripts/dom.js";
import { Entry } from "../../static/scripts/entry.js";
import { answersOf, restore } from "../../static/scripts/forms.js";

const DECKS = [
  { field: "crop_deck", text: "Count the crop deck." },
  { field: "farmer_deck", text: "Count the Farmer deck." },
];

/** @param {import("../../static/scripts/route.js").Route} route */
export function mount(route) {
  const entry = new Entry(route);
  const { form, given, seat } = entry;
  const inTray = (/** @type {string} */ name, /** @type {string[]} */ cards) =>
    cards.map((card) => /** @type {[string, string]} */ ([name, card]));
  const missing = () => DECKS.filter(({ field }) => !new FormData(form).get(field));
  const update = () => entry.update(answersOf(form), tableOf(entry), missing());

  const cards = entry.isNew ? [] : [...inTray("hand", given.hands[seat - 1]), ...inTray("gone", given.gone)];
  restore(form, [...answersOf(form), ...cards]);
  entry.startFrom(tableOf(entry));
  restore(form, entry.savedDraft(answersOf(form)));
  on("input", "#entry", update);
  update();
}

/** @param {Entry} entry */
function tableOf({ form, given, seat, isNew }) {
  const answers = new FormData(form);
  /**
   * @param {string} path
   * @param {string[]} keys
   */
  const fields = (path, keys) =>
    Object.fromEntries(keys.map((key) => [key, answers.get(`${path}${key}`) || null]));
  /** @param {Record<string, unknown>} counts those that are 0 are left out */
  const counted = (counts) => Object.fromEntries(Object.entries(counts).filter(([, count]) => count !== "0"));

  /** @param {{space: string}} place */
  const space = ({ space }) => {
    const path = `spaces.${space}.`;
    const planted = answers.get(`${path}crop`) && {
      ...counted(fields(path, ["crop", "owner", "compost", "bumpers"])),
      worms: answers.has(`${path}worms`),
      planted_this_turn: answers.has(`${path}planted_this_turn`),
    };
    return { space, ...counted(fields(path, ["manure"])), ...planted };
  };

  /** @param {{seat: number}} player */
  const player = ({ seat }) => ({
    seat,
    ...fields(`players.${seat}.`, ["money", "loose_compost", "unseen_crops", "unseen_farmers"]),
  });

  /** @type {(string | null)[][]} */
  const hands = given.hands;
  return {
    game: given.game,
    seat: Number(answers.get("mover") ?? seat),
    hands: hands.map((hand, index) =>
      index === seat - 1 ? answers.getAll("hand") : isNew ? [] : hand.filter(Boolean),
    ),
    players: given.players.map(player),
    spaces: given.spaces.map(space),
    gone: answers.getAll("gone"),
    ...fields("", ["crop_deck", "farmer_deck"]),
    composted: answers.has("composted"),
    direction: answers.has("reversed") ? "anticlockwise" : "clockwise",
  };
}
