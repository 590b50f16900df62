/** Choosing a game and who takes part. Only the questions that apply are shown, and sent. */

import { all, find } from "./dom.js";
import { answersOf, restore } from "./forms.js";
import { recall, remember } from "./memory.js";
import { address, openGame, report } from "./server.js";

const form = find("#setup", HTMLFormElement);
const purpose = form.dataset.purpose;
/** @type {Record<string, number[]>} */
const playerCounts = JSON.parse(form.dataset.players ?? "{}");

/** @param {string} name */
function chosen(name) {
  return all(`[name=${name}]:checked`, form)[0]?.getAttribute("value") ?? "";
}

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

function update() {
  offer("players", true, (count) => playerCounts[chosen("game")].includes(count));
  const players = Number(chosen("players"));
  offer("crows", players === 1);
  for (const name of ["seat", "humans"]) offer(name, players > 1, (number) => number <= players);
  offer("level", players > Number(chosen("humans")));
}

const answers = () => answersOf(form).filter(([, value]) => value);

form.addEventListener("input", update);
form.addEventListener("submit", (event) => {
  event.preventDefault();
  remember(
    `setup-${purpose}`,
    answers().filter(([name]) => name !== "deal"),
  );
  if (purpose === "hint") {
    const query = String(new URLSearchParams(answers()));
    remember("table-setup", query);
    location.assign(address(`table?${query}`));
  } else openGame("games", { ...Object.fromEntries(answers()), follow: purpose === "follow" }).catch(report);
});

restore(form, recall(`setup-${purpose}`, []));
update();
