/** What buttons and forms do. */

import { all, ask, closeDialogs, on, openDialog, toast } from "./dom.js";
import { submitterOf } from "./old_dialogs.js";
import { submit, submitForm } from "./send.js";

/**
 * On a page with something to type, saving.js replaces these with its own, which see to unsaved changes first.
 * @type {{mayAct: () => Promise<boolean>,
 *   sendInItsTurn: (form: HTMLFormElement, button: HTMLButtonElement | null) => Promise<unknown>}}
 */
export const turns = { mayAct: async () => true, sendInItsTurn: submitForm };

on("click", "[data-post]", async (button) => {
  // Read now: the button may mean something else by the time the question is answered.
  const { post, fields, ask: question } = button.dataset;
  const form = new FormData();
  for (const [name, value] of Object.entries(JSON.parse(fields))) form.set(name, String(value));
  button.setAttribute("aria-busy", "true");
  const isReady = await turns.mayAct();
  button.removeAttribute("aria-busy");
  if (!isReady || (question && !(await ask(question)))) return;
  if (!button.hasAttribute("data-stays-open")) closeDialogs();
  await submit(post, form, button);
});

on("submit", "form[action]", async (form, event) => {
  event.preventDefault();
  if (form.matches("[data-saves], [data-autosave]")) return;
  if (form.closest("dialog")) closeDialogs();
  await turns.sendInItsTurn(form, submitterOf(form));
  if (form.hasAttribute("data-pick-two")) form.reset();
});

on("change", "[data-pick-two]", (group) => {
  if (all(":checked", group).length === 2)
    group.closest("form").dispatchEvent(new Event("submit", { bubbles: true, cancelable: true }));
});

on("keydown", "[data-autosave] input", (field, event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  const fields = all("[data-autosave] input:not([type=hidden])");
  const next = fields[fields.indexOf(field) + 1];
  if (next) next.focus();
  else field.blur();
});

on("focusin", "[data-whole]", (field) => field.select());
on("click", "[data-open]", (button) => openDialog(button.dataset.open));
on("click", "[data-close]", closeDialogs);

on("click", "[data-copy]", (field) => {
  field.select();
  // The clipboard API is not offered on a hall's plain http address.
  if (document.execCommand("copy")) toast("Copied.");
});
