/** What each button and key of the game's screen does. */

import { cursorOf, optionalNumber } from "./cursor.js";
import { all, find, isStyled, listen, on, screenSignal, shortcut, toast } from "./dom.js";
import { screenChanged } from "./double-taps.js";
import { Fitting } from "./fitting.js";
import { answerTo, nested, onAnswer } from "./forms.js";
import { GameState, isDraw } from "./game-state.js";
import { allowLearning } from "./learning.js";
import { isRefusal, RETRY_MILLISECONDS, report, saveFile } from "./requests.js";
import { Tapping } from "./tapping.js";

/** @type {Record<string, number>} */
const STEPS = { "[": -1, "]": 1, ArrowLeft: -1, ArrowRight: 1 };

/** @type {GameState} */
let game;
/** @type {Tapping} */
let tapping;
let draws = Promise.resolve();

/** @param {import("./route.js").Route} route */
export function mount({ name, query }) {
  tapping = new Tapping(
    (move) => (isDraw(move) ? queueDraw(move) : make(move).catch(report)),
    (taps, isRefused) => game.explain(taps, isRefused).catch(report),
  );
  const cursor = cursorOf(query);
  game = new GameState(name, cursor, optionalNumber(query.get("seat")), tapping);
  new Fitting(name, () => game.look(game.screen.cursor));

  on("click", "[data-do]", ({ dataset }) => ACTIONS[dataset.do ?? ""](dataset).catch(report));
  onAnswer("compose", async (form) => make((await game.ask("game.compose", { answers: nested(form) })).move));
  onAnswer("type", (form) => make(String(form.get("moves"))));
  onAnswer("preview", () => game.send("game.correct"));
  on("change", "[name=teaches]", (tick) => {
    game.teaches = tick.matches(":checked");
  });
  on("change", "[name=learns]", (tick) => {
    allowLearning(tick.matches(":checked"));
    game.look(game.screen.cursor).catch(report);
  });
  listen("pointerdown", () => {
    document.body.classList.remove("keyboard");
    toast();
  });
  listen("keydown", press);

  const poll = () => game.catchUp().catch(report);
  listen("visibilitychange", () => (document.hidden ? game.pause() : poll()));
  const polling = setInterval(() => document.hidden || poll(), RETRY_MILLISECONDS);
  screenSignal().addEventListener("abort", () => clearInterval(polling));
  game.refresh(cursor).catch(report);
}

/** @param {KeyboardEvent} event */
function press(event) {
  document.body.classList.add("keyboard");
  const key = event.defaultPrevented ? "" : shortcut(event);
  const button = document.querySelector(`[data-key="${CSS.escape(key)}"]:not(:disabled)`);
  const isStepping = ["look", undefined].includes(game.screen.cursor.mode) && !game.screen.is_covered;
  if (key in STEPS && isStepping) step(STEPS[key]).catch(report);
  else if (isStyled(button))
    button.dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true }));
  else return;
  event.preventDefault();
}

/**
 * Cards drawn are tapped faster than a slow network answers, so each waits for the one before.
 * @param {string} move
 */
function queueDraw(move) {
  const screen = screenSignal();
  const draw = async () => {
    await game.idle();
    if (!screen.aborted && game.screen.choices.some(({ text }) => text === move)) await make(move);
    else toast("The last card that you tapped was not entered, since it cannot be drawn now.");
  };
  draws = draws.then(draw).catch(report);
}

/**
 * In the game, or in the line that is being tried or corrected.
 * @param {string} move
 */
function make(move) {
  const { cursor } = game.screen;
  return withAnyHand(move, (moves) =>
    cursor.line ? game.look({ ...cursor, line: [...cursor.line, moves] }) : enter(moves),
  );
}

/**
 * In a teaching game, a turn with a large mistake is finished only if the person insists.
 * @param {string} moves
 */
async function enter(moves) {
  const answer = await game.send(game.teaches ? "game.teach" : "game.enter", { moves });
  if (!(answer && "question" in answer)) return answer;
  find("#mistake-cost", HTMLElement).textContent = answer.question;
  Object.assign(find("#mistake details", HTMLDetailsElement), { hidden: !answer.better, open: false });
  find("#better-turn", HTMLElement).textContent = answer.better ?? "";
  if (!(await answerTo("mistake"))) return undefined;
  if (find("#mistake", HTMLDialogElement).returnValue === "on") return game.send("game.enter", { moves });
  return answer.has_begun && game.send("game.undo", { whole_turn: true, agreed: true });
}

/**
 * Asks for the hand that the last of the moves shows, if it shows one.
 * @param {string} moves
 * @param {(moves: string) => Promise<unknown>} act
 */
async function withAnyHand(moves, act) {
  try {
    return await act(moves);
  } catch (fault) {
    if (!isRefusal(fault, "needs_hand")) throw fault;
    return withCards(`${moves} showing`, act);
  }
}

/**
 * @param {string} start of a move that ends with a list of cards
 * @param {(move: string) => Promise<unknown>} act
 */
async function withCards(start, act) {
  const cards = (await answerTo("pick"))?.getAll("cards");
  return cards?.length ? act([start, ...cards].join(" ")) : undefined;
}

/** @param {number} turns how many later, or earlier if negative */
function step(turns) {
  const entries = all(".history button").reverse();
  const current = entries.findIndex((entry) => entry.hasAttribute("aria-current"));
  const entry = entries[Math.max((current < 0 ? entries.length : current) + turns, 0)];
  return game.look(entry ? { mode: "look", at: Number(entry.dataset.at) } : {});
}

async function undo() {
  const { cursor } = game.screen;
  if (cursor.line) return game.look({ ...cursor, line: cursor.line.slice(0, -1) });
  const answer = await game.send("game.undo");
  if (!(answer && "question" in answer)) return answer;
  find("#agree-to", HTMLElement).textContent = answer.question;
  return (await answerTo("agree")) && game.send("game.undo", { agreed: true });
}

/** @param {DOMStringMap} data */
async function goTo({ mode, at, count }) {
  await game.look({ mode, at: optionalNumber(at), count: optionalNumber(count) });
  if (!game.screen.cursor.line && all("#preview").length) await answerTo("preview"); // a deletion needs no taps
}

function toggleHints() {
  game.wantsHints = !game.wantsHints;
  return game.look(game.screen.cursor);
}

async function toggleAsking() {
  tapping.isAsking = !tapping.isAsking;
  find("#tool-ask", HTMLElement).ariaPressed = String(tapping.isAsking);
  toast(
    tapping.isAsking
      ? "Tap anything on the table to learn what it is. Tap the question mark again to play on."
      : "",
  );
}

async function revealAnswer() {
  const answer = find("#hint", HTMLElement).querySelector("details");
  if (!answer) return;
  answer.open = true;
  answer.scrollIntoView();
}

async function showLink() {
  const { route } = await game.ask("game.link");
  find("#link-text", HTMLInputElement).value = new URL(`#/${route}`, location.href).href;
  await answerTo("link");
}

/** A page on plain HTTP has no clipboard, so there the link is only selected. */
async function copyLink() {
  const text = find("#link-text", HTMLInputElement);
  text.select();
  const isCopied = await navigator.clipboard?.writeText(text.value).then(
    () => true,
    () => false,
  );
  find("[data-do=copy]", HTMLElement).textContent = isCopied ? "Copied" : "It is selected: copy it by hand";
}

/**
 * A tap takes the turn that the person has read, or none.
 * @param {string} turn
 */
async function take(turn) {
  if (!game.hinting.hasJustChanged)
    return withAnyHand(turn, (moves) => game.send("game.enter", { moves }, {}));
  game.hinting.freeze();
  screenChanged();
  return toast("The search had just found a better turn, so nothing was played. Tap again to take this one.");
}

/** @param {string[]} line */
function tryLine(line) {
  return game.look({ mode: "try", at: game.screen.cursor.at, line });
}

/** @type {Record<string, (data: DOMStringMap) => Promise<unknown>>} */
const ACTIONS = {
  choose: ({ move = "" }) => make(move),
  pick: ({ move = "" }) => withCards(move, make),
  take: ({ move = "" }) => take(move),
  why: ({ taps = "" }) => game.explain([taps], true),
  compare: ({ move = "" }) => tryLine(move.split(", ")),
  longer: ({ seconds }) => game.hint(Number(seconds)),
  go: goTo,
  now: () => game.look({}),
  try: () => (game.screen.cursor.mode === "try" ? game.look({}) : tryLine([])),
  earlier: () => step(-1),
  later: () => step(1),
  undo,
  redo: () => game.send("game.redo"),
  hint: toggleHints,
  ask: toggleAsking,
  sit: ({ seat }) => game.sit(Number(seat)),
  open: ({ dialog = "" }) => answerTo(dialog),
  reveal: revealAnswer,
  reasons: async () => find("#hint > .stack > *", HTMLElement).scrollIntoView({ block: "nearest" }),
  link: showLink,
  copy: copyLink,
  download: async ({ whole }) => saveFile(await game.ask("game.record", { whole: Boolean(whole) })),
};
