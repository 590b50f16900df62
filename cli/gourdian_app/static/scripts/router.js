/** Shows the screen that the route names, and starts its script by calling that module's `mount`. */

import { holderOf, setHolder } from "./device.js";
import { announce, find, leaveScreen, toast } from "./dom.js";
import { screenChanged } from "./double-taps.js";
import { useControls } from "./forms.js";
import { askUntilAnswered, Refusal, report } from "./requests.js";
import { gameRoute, go, here } from "./route.js";

/** @typedef {{title: string, html: string, script: string | null, game?: string}} Page */

const ROOT = new URL("../../", import.meta.url);
const region = find("#page", HTMLElement);
/** @type {Record<string, string>} the files of the screens that were made ahead, by route */
const firstScreens = JSON.parse(region.dataset.firstScreens ?? "{}");

/** @param {() => boolean} isHostReady */
export function startRouter(isHostReady) {
  const follow = () => route(isHostReady()).catch(report);
  addEventListener("hashchange", follow);
  addEventListener("pagehide", () => {
    // The browser may keep the page as it is, and show it again to whoever goes Back.
    leaveScreen();
    region.replaceChildren();
    setHolder("");
    for (const clear of [toast, announce]) clear("");
  });
  addEventListener("pageshow", (event) => event.persisted && follow());
  history.scrollRestoration = "manual";
  if (here().screen !== "home") {
    region.replaceChildren();
    follow();
  } else mount(region.dataset.script ?? "", leaveScreen()).catch(report); // it came with the document
}

/** @param {boolean} isHostReady */
async function route(isHostReady) {
  const signal = leaveScreen();
  const { screen, name, query, key } = here();
  setHolder(name, holderOf(name)); // leaving a game forgets who has the device
  region.inert = true;
  region.ariaBusy = "true";
  toast();
  announce("");
  const early = isHostReady ? undefined : await firstScreen(key);
  signal.throwIfAborted();
  if (early) await show(early);
  else if (!isHostReady) region.replaceChildren();
  const values = { ...Object.fromEntries(query), name, holder: holderOf(name) };
  const page = await askUntilAnswered(`page.${screen}`, values).catch(refusalPage);
  if (page.game) go(gameRoute(page.game), { replace: true });
  else if (page.html !== early?.html) await show(page);
}

/**
 * @param {string} key
 * @returns {Promise<Page | undefined>}
 */
async function firstScreen(key) {
  if (!(key in firstScreens)) return undefined;
  return fetch(new URL(firstScreens[key], ROOT))
    .then((response) => response.json())
    .catch(() => undefined);
}

/**
 * @param {unknown} fault
 * @returns {Page}
 */
function refusalPage(fault) {
  if (!(fault instanceof Refusal)) throw fault;
  const page = document.createElement("div");
  page.append(find("#refusal", HTMLTemplateElement).content.cloneNode(true));
  find("#reason", HTMLElement, page).textContent = fault.message;
  return { title: "That did not work", html: page.innerHTML, script: null };
}

/** @param {Page} page */
async function show({ title, html, script }) {
  const signal = leaveScreen();
  if (script) await import(new URL(script, ROOT).href); // first, so that no key is shown before it works
  signal.throwIfAborted();
  region.innerHTML = html;
  document.title = `${title} · Gourdian`;
  Object.assign(find("#title", HTMLElement), {
    textContent: title,
    hidden: region.querySelector("h1") !== null,
  });
  announce(title);
  scrollTo({ top: 0 });
  screenChanged();
  await mount(script, signal);
}

/**
 * @param {string | null} script
 * @param {AbortSignal} signal
 */
async function mount(script, signal) {
  const module = script && (await import(new URL(script, ROOT).href));
  signal.throwIfAborted();
  region.inert = false;
  region.ariaBusy = "false";
  useControls();
  if (module) module.mount(here());
}
