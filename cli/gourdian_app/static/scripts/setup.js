/** Choosing a game and who takes part. Only the questions that apply are shown, and sent. */

import { all, find, on } from "./dom.js";
import { oneAtATime } from "./double-taps.js";
import { answersOf, foldQuestions, restore } from "./forms.js";
import { recall, remember } from "./memory.js";
import { ask, openGame, report } from "./requests.js";
import { go } from "./route.js";

const FOR_ONE_GAME = ["deal", "shipped_rules"]; // answers that are not remembered

/** @param {import("./route.js").Route} route */
export function mount({ query }) {
  const form = find("#setup", HTMLFormElement);
  const { purpose } = form.dataset;
  const answers = () => answersOf(form).filter(([, value]) => value);
  const lasting = () => answers().filter(([name]) => !FOR_ONE_GAME.includes(name));

  const start = oneAtATime(async () => {
    if (purpose !== "hint") {
      const game = await ask("games.start", {
        ...Object.fromEntries(answers()),
        follow: purpose === "follow",
      });
      remember(`hints-${game.name}`, null);
      remember(`teaches-${game.name}`, new FormData(form).has("teaches") || null);
      return openGame(game);
    }
    remember("table-setup", String(new URLSearchParams(lasting())));
    return go(`table?${new URLSearchParams(answers())}`);
  });

  on("input", "#setup", () => {
    update(form);
    remember(`setup-${purpose}`, lasting());
  });
  on("submit", "#setup", (_, event) => {
    event.preventDefault();
    start().catch(report);
  });
  /** @type {[string, string][]} */
  const remembered = recall(`setup-${purpose}`, []);
  restore(form, [...remembered.filter(([name]) => !query.has(name)), ...query]);
  update(form);
}

/** @param {HTMLFormElement} form */
function update(form) {
  /** @type {Record<string, number[]>} */
  const playerCounts = JSON.parse(form.dataset.players ?? "{}");
  const chosen = (/** @type {string} */ name) =>
    all(`[name=${name}]:checked`, form)[0]?.getAttribute("value") ?? "";

  /**
   * @param {string} name
   * @param {boolean} applies
   * @param {(value: number) => boolean} allows
   */
  function offer(name, applies, allows = () => true) {
    const field = form.querySelector(`[data-field=${name}]`);
    if (!(field instanceof HTMLFieldSetElement)) return;
    field.hidden = field.disabled = !applies;
    const options = [...field.querySelectorAll("input")];
    for (const option of options) option.disabled = !allows(Number(option.value));
    const open = options.filter((option) => !option.disabled);
    if (!open.some((option) => option.checked)) open[0].checked = true;
  }

  offer("players", true, (count) => playerCounts[chosen("game")].includes(count));
  const players = Number(chosen("players"));
  for (const name of ["seat", "humans"]) offer(name, players > 1, (number) => number <= players);
  offer("engines", players > Number(chosen("humans")));
  foldQuestions(form);
}
