/** Stepping through a review. This module imports nothing, since `review --html` puts it inside its page. */

/** @type {Record<string, string>} */
const KEYS = { ArrowLeft: "earlier", ArrowRight: "later", m: "mistake", w: "worst" };

/**
 * It opens on the turn that begins with move `at`, or else on the worst mistake.
 * @param {HTMLElement} view
 * @param {{at?: string | null, onStep?: (at: string) => void, signal?: AbortSignal}} options
 */
export function stepThrough(view, { at, onStep, signal } = {}) {
  const slider = view.querySelector(".plot input");
  if (!(slider instanceof HTMLInputElement)) return;
  const rows = [...view.querySelectorAll(".turns button")];
  const starts = rows.map((row) => row.getAttribute("data-move-index") ?? "");
  const worst = Math.max(
    rows.findIndex((row) => row.classList.contains("worst")),
    0,
  );
  const mistakes = rows.flatMap((row, step) => (row.classList.contains("mistake") ? [step] : []));

  /** @param {number} wanted */
  const show = (wanted) => {
    slider.value = String(wanted);
    const step = slider.valueAsNumber;
    for (const part of view.querySelectorAll("[data-step-of]")) {
      part.toggleAttribute("hidden", part.getAttribute("data-step-of") !== slider.value);
    }
    for (const [index, row] of rows.entries()) row.ariaCurrent = index === step ? "step" : null;
    slider.ariaValueText = view.querySelector(".stage > :not([hidden]) h2")?.textContent ?? "";
    rows[step].closest("ol")?.scrollTo({ top: (rows[step].parentElement?.offsetTop ?? 0) - 100 });
  };

  /** @param {string} where a step's number, or a way to go from this one */
  const go = (where) => {
    const now = slider.valueAsNumber;
    const mistake = mistakes.find((step) => step > now) ?? mistakes[0] ?? now;
    show({ earlier: now - 1, later: now + 1, mistake, worst }[where] ?? Number(where));
    onStep?.(starts[slider.valueAsNumber]);
  };

  slider.addEventListener("input", () => show(slider.valueAsNumber));
  slider.addEventListener("change", () => go(slider.value));
  view.addEventListener("click", ({ target }) => {
    const button = target instanceof Element ? target.closest("[data-go]") : null;
    if (!button) return;
    go(button.getAttribute("data-go") ?? "");
    scrollTo({ top: 0 }); // where the turn's board and its explanation are
  });
  document.addEventListener(
    "keydown",
    (event) => {
      if (!(event.key in KEYS) || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      go(KEYS[event.key]);
    },
    { signal },
  );
  show(starts.includes(at ?? "") ? starts.indexOf(at ?? "") : worst);
}
