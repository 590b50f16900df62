/** The form for one's own cards. Every answer is read back, and played on a sample. */

import { all, find, on, toast } from "./dom.js";
import { oneAtATime } from "./double-taps.js";
import { answersOf, nested, restore } from "./forms.js";
import { recall, remember } from "./memory.js";
import { ask, Latest, report, saveFile } from "./requests.js";
import { reload } from "./route.js";

export function mount() {
  const { game } = find("main", HTMLElement).dataset;
  const [form, saved] = [find("#cards", HTMLFormElement), find("#saved", HTMLElement)];
  const storageKey = `cards ${game}`;
  const checking = new Latest();
  const request = () => ({ game, answers: nested(new FormData(form)) });

  async function check() {
    form.ariaBusy = "true";
    /** @type {{faults: Record<string, string>, samples: Record<string, string>}} */
    const { faults, samples } = await ask("cards.check", request(), { signal: checking.restart() });
    for (const sample of all("[data-sample]")) sample.innerHTML = samples[sample.dataset.sample ?? ""] ?? "";
    for (const part of all("[data-part]")) {
      const name = part.dataset.part ?? "";
      find(".fault", HTMLElement, part).textContent = faults[name] ?? "";
      part.classList.toggle("wrong", name in faults);
      part.toggleAttribute("hidden", "needsSample" in part.dataset && !(name in samples));
    }
    form.ariaBusy = "false";
  }

  const save = oneAtATime(async () => {
    all(".wrong")[0]?.scrollIntoView({ block: "center" });
    find("#go-back", HTMLElement).hidden = !(await ask("cards.save", request())).has_earlier;
    remember(storageKey, null);
    toast();
    saved.textContent =
      "Saved. New games and hints use these cards, and each offers to fit the engine to them.";
  });

  on("input", "#cards", () => {
    saved.textContent = "";
    check().catch(report);
    remember(storageKey, answersOf(form));
  });
  on("submit", "#cards", (_, event) => {
    event.preventDefault();
    save().catch(report);
  });
  const goBack = oneAtATime(async () => {
    await ask("cards.restore", { game });
    remember(storageKey, null);
    reload();
  });
  on("click", "#go-back", () => goBack().catch(report));
  on("click", "#share", () => ask("cards.share", { game }).then(saveFile).catch(report));
  restore(form, recall(storageKey, []));
  check().catch(report);
}
