/** What each button and key of the game's screen does. */

import { all, isStyled, on, shortcut } from "./dom.js";
import { answerTo } from "./forms.js";
import { GameState } from "./game-state.js";
import { Refusal, report } from "./server.js";
import { Tapping } from "./tapping.js";

const POLL_MILLISECONDS = 1500;
/** @type {Record<string, number>} */
const STEPS = { "[": -1, "]": 1, ArrowLeft: -1, ArrowRight: 1 };

const game = new GameState(new Tapping((move) => make(move).catch(report)));

/**
 * In the game, or in the line that is being tried or corrected.
 * @param {string} move
 */
async function make(move) {
  const { spot } = game.screen;
  try {
    if (spot.line) await game.look({ ...spot, line: [...spot.line, move] });
    else await game.send("enter", { moves: move });
  } catch (fault) {
    if (!(fault instanceof Refusal && fault.needsHand)) throw fault;
    await makeWithCards(`${move} showing`);
  }
}

/** @param {string} start of a move that ends with a list of cards */
async function makeWithCards(start) {
  const cards = (await answerTo("pick"))?.getAll("cards");
  if (cards?.length) await make([start, ...cards].join(" "));
}

/** @param {FormData} form */
function offerText(form) {
  const [gives, asks] = ["gives", "asks"].map((side) => {
    const money = Number(form.get(`${side}-money`));
    return [...form.getAll(side), ...(money ? [`$${money}`] : [])].join(" ") || "nothing";
  });
  return `offer ${form.get("to")} ${gives} for ${asks}`;
}

/** @param {number} turns how many later, or earlier if negative */
function step(turns) {
  const entries = all(".history button").reverse();
  const current = entries.findIndex((entry) => entry.hasAttribute("aria-current"));
  const entry = entries[Math.max((current < 0 ? entries.length : current) + turns, 0)];
  return game.look(entry ? { mode: "look", at: Number(entry.dataset.at) } : {});
}

function undo() {
  const { spot } = game.screen;
  return spot.line ? game.look({ ...spot, line: spot.line.slice(0, -1) }) : game.send("undo");
}

function toggleHints() {
  game.wantsHints = !game.wantsHints;
  return game.look(game.screen.spot);
}

/** @param {string[]} line */
const tryLine = (line) => game.look({ mode: "try", at: game.screen.spot.at, line });

/** @type {Record<string, (data: DOMStringMap) => Promise<unknown>>} */
const ACTIONS = {
  choose: ({ move = "" }) => make(move),
  pick: ({ move = "" }) => makeWithCards(move),
  take: ({ move }) => game.send("enter", { moves: move }, {}),
  compare: ({ move = "" }) => tryLine(move.split(", ")),
  longer: ({ seconds }) => game.hint(Number(seconds)),
  look: ({ at }) => game.look({ mode: "look", at: Number(at) }),
  correct: ({ at }) => game.look({ mode: "correct", at: Number(at) }),
  save: () => game.send("correct"),
  now: () => game.look({}),
  try: () => tryLine([]),
  earlier: () => step(-1),
  later: () => step(1),
  undo,
  redo: () => game.send("redo"),
  hint: toggleHints,
  sit: ({ seat }) => {
    game.seat = Number(seat);
    return game.look({});
  },
  offer: () => answerTo("offer").then((form) => form && make(offerText(form))),
  type: () => answerTo("type").then((form) => form && make(String(form.get("moves")))),
  more: () => answerTo("more"),
};

on("click", "[data-do]", ({ dataset }) => ACTIONS[dataset.do ?? ""](dataset).catch(report));

document.addEventListener("pointerdown", () => document.body.classList.remove("keyboard"));
document.addEventListener("keydown", (event) => {
  document.body.classList.add("keyboard");
  const key = event.defaultPrevented ? "" : shortcut(event);
  const button = document.querySelector(`[data-key="${CSS.escape(key)}"]:enabled`);
  if (key in STEPS) step(STEPS[key]).catch(report);
  else if (isStyled(button)) ACTIONS[button.dataset.do ?? ""](button.dataset).catch(report);
  else return;
  event.preventDefault();
});

/** A failed poll goes unreported: the next move says so if the server is still away. */
const poll = () => game.catchUp().catch((fault) => fault instanceof Refusal || report(fault));
document.addEventListener("visibilitychange", () => (document.hidden ? game.pause() : poll()));
setInterval(() => document.hidden || poll(), POLL_MILLISECONDS);

const query = new URLSearchParams(location.search);
const at = query.has("at") ? Number(query.get("at")) : undefined;
game.isRetry = query.has("retry");
game.seat = Number(query.get("retry")) || undefined; // a review says whose turn it was
game
  .look({ mode: query.get("mode") ?? undefined, at, line: query.getAll("line") })
  .catch(() => game.look({}))
  .catch(report);
