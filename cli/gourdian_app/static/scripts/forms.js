/** The controls that the browser lacks: steppers, trays of cards, and dialogs that give an answer. */

import { all, find, on } from "./dom.js";
import { screenChanged } from "./double-taps.js";
import { Refusal, report } from "./requests.js";

/** @param {Element} control */
function changed(control) {
  control.dispatchEvent(new Event("input", { bubbles: true }));
}

/**
 * A card in a tray is a hidden field of the form, inside the button that removes it.
 * @param {Element} picker
 * @param {string} card
 */
function addToTray(picker, card) {
  const [key] = all(`.keypad [data-card="${CSS.escape(card)}"]`, picker);
  if (!key) return;
  const name = picker.getAttribute("data-name");
  const chip = Object.assign(document.createElement("button"), { type: "button", className: "chip" });
  chip.textContent = key.dataset.called ?? card;
  chip.ariaLabel = `Remove ${chip.textContent}`;
  const item = document.createElement("span");
  item.append(chip, Object.assign(document.createElement("input"), { type: "hidden", name, value: card }));
  find(".tray", HTMLElement, picker).append(item);
}

/** Makes this screen's controls work. */
export function useControls() {
  on("click", "[data-step]", (button) => {
    const input = find("input", HTMLInputElement, button.parentElement ?? document);
    input.stepUp(Number(button.dataset.step));
    changed(input);
  });

  on("input", ".picker", (picker) => {
    for (const key of all("[data-most]", picker)) {
      const taken = all(`.tray [value="${CSS.escape(key.dataset.card ?? "")}"]`, picker).length;
      key.ariaDisabled = String(taken >= Number(key.dataset.most));
    }
  });

  on("click", ".picker [data-card]", (key) => {
    if (key.ariaDisabled === "true") return;
    addToTray(key.closest(".picker") ?? key, key.dataset.card ?? "");
    changed(key);
  });

  on("click", ".tray > span", (item) => {
    const key = find(".key", HTMLElement, item.closest(".picker") ?? document);
    item.remove();
    key.focus({ preventScroll: true });
    changed(key);
  });

  on("input", "form", (form) => form instanceof HTMLFormElement && foldQuestions(form));
}

/**
 * A part with `data-if` is shown and sent only while that field's value is its `data-is`.
 * @param {HTMLFormElement} form
 */
export function foldQuestions(form) {
  for (const part of all("[data-if]", form)) {
    const field = form.elements.namedItem(part.dataset.if ?? "");
    const applies = field !== null && "value" in field && field.value === part.dataset.is;
    part.toggleAttribute("hidden", !applies);
    if (part instanceof HTMLFieldSetElement) part.disabled = !applies;
  }
}

/**
 * @param {string} id of a dialog with a form
 * @returns {Promise<FormData | null>} null if it was cancelled
 */
export function answerTo(id) {
  const dialog = find(`#${id}`, HTMLDialogElement);
  closeDialogs();
  dialog.returnValue = "";
  foldQuestions(find("form", HTMLFormElement, dialog));
  dialog.showModal();
  screenChanged();
  return new Promise((resolve) => {
    const answer = () =>
      resolve(dialog.returnValue ? new FormData(find("form", HTMLFormElement, dialog)) : null);
    dialog.addEventListener("close", answer, { once: true });
  });
}

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

/**
 * The dialog stays open until its answer has been accepted, and says why if it is not.
 * @param {string} id of a dialog with a form
 * @param {(answer: FormData) => Promise<unknown>} act
 */
export function onAnswer(id, act) {
  on("submit", `#${id} form`, (form, event) => {
    const isCancelled = !(event instanceof SubmitEvent && event.submitter?.getAttribute("value"));
    if (isCancelled || !(form instanceof HTMLFormElement)) return;
    event.preventDefault();
    act(new FormData(form)).catch((fault) => {
      if (!(fault instanceof Refusal && form.closest("dialog[open]"))) report(fault);
      else find(".fault", HTMLElement, form).textContent = fault.message;
    });
  });
  on("input", `#${id} form`, (form) => find(".fault", HTMLElement, form).replaceChildren());
}

/**
 * @param {HTMLFormElement} form
 * @returns {[string, string][]}
 */
export function answersOf(form) {
  return [...new FormData(form)].map(([name, value]) => [name, String(value)]);
}

/**
 * Puts back what `answersOf` once listed.
 * @param {HTMLFormElement} form
 * @param {[string, string][]} answers
 */
export function restore(form, answers) {
  const given = new URLSearchParams(answers);
  for (const picker of all(".picker", form)) {
    find(".tray", HTMLElement, picker).replaceChildren();
    for (const card of given.getAll(picker.dataset.name ?? "")) addToTray(picker, card);
  }
  for (const menu of form.querySelectorAll("select")) menu.value = given.get(menu.name) ?? menu.value;
  for (const input of form.querySelectorAll("input")) {
    const values = given.getAll(input.name);
    if (input.type === "checkbox" || (input.type === "radio" && values.includes(input.value))) {
      input.checked = values.includes(input.value);
    } else if (!["hidden", "radio"].includes(input.type) && values.length) input.value = values[0];
  }
  foldQuestions(form);
}

/**
 * The answers as tables within tables. A field's name is its path, with dots, and one that ends in [] is a list.
 * @param {FormData} answers
 */
export function nested(answers) {
  /** @type {Record<string, any>} */
  const top = {};
  for (const [name, value] of answers) {
    const path = name.replace("[]", "").split(".");
    const key = path.pop() ?? "";
    let table = top;
    for (const part of path) {
      table[part] ??= {};
      table = table[part];
    }
    table[key] = name.endsWith("[]") ? answers.getAll(name) : value;
  }
  return top;
}
