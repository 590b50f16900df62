/** The first screen: the list of games, and files passed in and out. */

import { keeping, links } from "../../host.js";
import { all, fill, find, on, screenSignal, toast } from "./dom.js";
import { oneAtATime } from "./double-taps.js";
import { answerTo, closeDialogs, onAnswer } from "./forms.js";
import { recall } from "./memory.js";
import { ask, askUntilAnswered, Latest, openGame, report, saveFile } from "./requests.js";
import { here, recordRoute } from "./route.js";

const MAX_FILE_BYTES = 32_000_000;
/** @type {Intl.DateTimeFormatOptions} */
const DATE = { month: "short", day: "numeric", hour: "numeric", minute: "2-digit" };

/** @param {import("./route.js").Route} route */
export function mount({ query }) {
  const search = find("#search", HTMLInputElement);
  const listing = new Latest();
  let managed = "";

  async function list(from = here().query.get("from") ?? "") {
    const values = Object.entries({ search: search.value, from }).filter(([, value]) => Number(value) !== 0);
    recordRoute("", new URLSearchParams(values));
    const region = find("#list", HTMLElement);
    region.ariaBusy = "true";
    fill(
      region,
      (await askUntilAnswered("games.list", Object.fromEntries(values), { signal: listing.restart() })).html,
    );
    region.ariaBusy = "false";
    search.hidden = !search.value && !all("#older, #newer").length && all(".games > li").length < 4;
    for (const time of all("time")) {
      time.textContent = new Date(1000 * Number(time.dataset.seconds)).toLocaleString([], DATE);
    }
  }

  /**
   * @param {string} action
   * @param {object} values
   */
  async function change(action, values = {}) {
    await ask(action, { name: managed, ...values });
    closeDialogs();
    await list();
  }

  /** @type {Record<string, (data: DOMStringMap) => Promise<unknown>>} */
  const actions = {
    page: ({ from }) => list(from).then(() => find("#games", HTMLElement).scrollIntoView()),
    all: oneAtATime(async () => saveFile(await ask("files.all"))),
    delete: () => answerTo("delete"),
    manage: ({ name = "" }) => {
      managed =
        find("#manage input", HTMLInputElement).value =
        find("#doomed", HTMLElement).textContent =
          name;
      return answerTo("manage");
    },
  };
  on("click", "[data-do]", ({ dataset }) => actions[dataset.do ?? ""](dataset).catch(report));
  onAnswer("manage", (form) => change("games.rename", { to: form.get("to") }));
  onAnswer("delete", () => change("games.delete"));
  on("input", "#search", () => list("").catch(report));
  on("change", "#import", () =>
    openChosenFile()
      .then((isListed) => (isListed ? list("") : undefined))
      .catch(report),
  );

  const setup = recall("table-setup", "");
  if (setup) find(".door", HTMLAnchorElement).hash = `#/table?${setup}`;
  const anchors = links.flatMap(({ text, href }) => [
    " ",
    Object.assign(document.createElement("a"), { text, href }),
  ]);
  find("#keeping", HTMLElement).replaceChildren(keeping, ...anchors);
  search.value = query.get("search") ?? "";
  list().catch(report);
}

/** @returns {Promise<boolean>} whether it added to the list, as opposed to opening a game */
async function openChosenFile() {
  const chooser = find("#import", HTMLInputElement);
  const [file] = chooser.files ?? [];
  chooser.value = "";
  if (!file) return false;
  if (file.size > MAX_FILE_BYTES) {
    toast(`That file is over the limit of ${MAX_FILE_BYTES.toLocaleString("en")} bytes.`);
    return false;
  }
  const values = { file: file.name, data: await base64Of(file) };
  const onUpdate = (/** @type {{fraction: number}} */ { fraction }) =>
    toast(`Testing the file's fits: ${Math.round(100 * fraction)}%`);
  let answer = await ask("files.open", values, { signal: screenSignal(), onUpdate });
  if (answer.dialog) {
    toast();
    find("#question", HTMLElement).innerHTML = answer.dialog;
    await answerTo("taken");
    return false;
  }
  if (answer.question) {
    find("#question", HTMLElement).innerHTML = answer.question;
    const reply = await answerTo("seating");
    if (!reply) return false;
    answer = await ask("files.open", {
      ...values,
      ...Object.fromEntries(reply),
      follow: reply.get("others") === "people",
    });
  }
  if (answer.name) await openGame(answer);
  else toast(answer.said);
  return !answer.name;
}

/** @param {Blob} file */
function base64Of(file) {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.addEventListener("loadend", () => resolve(String(reader.result).split(",")[1] ?? ""));
    reader.readAsDataURL(file);
  });
}
