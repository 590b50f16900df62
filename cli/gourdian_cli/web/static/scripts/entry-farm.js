/** Entering a Farmageddon table. A field is named by the path of its key in a position file. */

import { check, form, given, isNew, onSubmit, savedDraft, seat } from "./entry.js";
import { answersOf, restore } from "./forms.js";

function table() {
  const answers = new FormData(form);
  /**
   * @param {string} path
   * @param {string[]} keys
   */
  const numbers = (path, keys) =>
    Object.fromEntries(keys.map((key) => [key, Number(answers.get(`${path}.${key}`))]));

  /** @param {{space: string}} place */
  const space = ({ space }) => {
    const path = `spaces.${space}`;
    const crop = answers.get(`${path}.crop`);
    const planted = crop && {
      crop,
      ...numbers(path, ["owner", "compost", "bumpers"]),
      worms: answers.has(`${path}.worms`),
      planted_this_turn: answers.has(`${path}.planted_this_turn`),
    };
    return { space, ...numbers(path, ["manure"]), ...planted };
  };

  /** @type {number[]} */
  const seats = given.players.map((/** @type {{seat: number}} */ player) => player.seat);
  return {
    game: given.game,
    seat,
    hands: seats.map((one) => (one === seat ? answers.getAll("hand") : [])),
    players: seats.map((one) => ({
      seat: one,
      ...numbers(`players.${one}`, ["money", "loose_compost", "unseen_crops", "unseen_farmers"]),
    })),
    spaces: given.spaces.map(space),
    gone: answers.getAll("gone"),
    crop_deck: Number(answers.get("crop_deck")),
    composted: answers.has("composted"),
    direction: answers.has("reversed") ? "anticlockwise" : "clockwise",
  };
}

function missing() {
  return new FormData(form).get("crop_deck") ? [] : [{ field: "crop_deck", text: "Count the crop deck." }];
}

const update = () => check(answersOf(form), table(), missing());

/** @type {[string, string][]} */
const cards = isNew
  ? []
  : [
      ...given.hands[seat - 1].map((/** @type {string} */ card) => ["hand", card]),
      ...given.gone.map((/** @type {string} */ card) => ["gone", card]),
    ];
restore(form, savedDraft([...answersOf(form), ...cards]));
form.addEventListener("input", update);
onSubmit(table, missing);
update();
