/**
 * What the user types is saved, or she is told that it is not.
 *
 * A `data-saves` form is sent whole when a field changes, and a `data-autosave` row one box at a time. Both go through
 * one queue. Text goes when she leaves its box or presses Enter, and not after a pause: each save is a line in
 * History, and "1" on the way to "14" would be taken as a total.
 *
 * Any other posted form has its own button, so she is asked before leaving it, unless it is `data-scratch` or the link
 * is `data-cancels`. One that is `data-keeps` is also sent before any other button acts.
 */

import { turns } from "./actions.js";
import { all, byId, choose, IN_A_BROWSER, on, setText } from "./dom.js";
import { go, whenShown } from "./page.js";
import { submit, submitForm } from "./send.js";

const SAVED_FIELDS = ":is(form[data-saves], form[data-autosave]) :is(input, textarea, select)";
const TEXT = "textarea, input:not([type=radio], [type=checkbox], [type=file], [type=hidden])";
const RETRY = 3000; // ms
const SLOW = 2000; // ms after which a change that is still on its way is shown as not saved
const PATIENCE = 10; // seconds

/**
 * `covers` is the same for two changes if the later one replaces the earlier.
 * @typedef {{form: HTMLFormElement, field: any, value: string, fields: FormData, covers: string, isLate?: boolean,
 *   refusal?: string}} Change
 */

/** Oldest first, so that a slow answer cannot overtake a later one. @type {Change[]} */
let waiting = [];
/** Kept until she puts them right or gives them up. @type {Change[]} */
let refused = [];
/** @type {Promise<boolean> | null} */
let sending = null;
let retry = 0;

/** @param {HTMLFormElement} form @returns {HTMLElement | undefined} */
const problemOf = (form) => (form.isConnected ? all("[data-problem]", form)[0] : undefined);

on("change", SAVED_FIELDS, (field) => {
  const { form, name, value } = field;
  const isARow = form.hasAttribute("data-autosave");
  const fields = new FormData(form);
  if (isARow) for (const other of all(TEXT, form)) if (other !== field) fields.delete(other.getAttribute("name") ?? "");
  // A picture is sent once, and not again with each later change.
  if (field.type === "file") field.value = "";
  // The laptop takes one `seen` once, so a retry is harmless, and a value that she goes back to is not a repeat.
  fields.set("seen", Math.random().toString(36).slice(2));
  /** @type {Change} */
  const change = { form, field, value, fields, covers: `${form.getAttribute("id")} ${isARow ? name : ""}` };
  waiting.push(change);
  setTimeout(() => {
    change.isLate = true;
    showTheNotice();
  }, SLOW);
  sendWhatWaits();
});

/** Even if the page cannot be fetched again, it must not go back to the old value. @param {Change} change */
function markAsSaved({ form, field, value, fields }) {
  if (field.matches(TEXT) && field.value === value) field.defaultValue = value;
  for (const each of /** @type {any[]} */ (all("[type=radio], [type=checkbox], option", form))) {
    const isChosen = fields.getAll((each.closest("select") ?? each).name).includes(each.value);
    if (!each.matches(":disabled")) each.toggleAttribute(each.matches("option") ? "selected" : "checked", isChosen);
  }
}

/** @param {Change} change */
async function send(change) {
  const { form, field, value, fields, covers } = change;
  const { outcome, message } = await submit(form.getAttribute("action") ?? "", fields, null, {
    accepted: () => markAsSaved(change),
    problem: problemOf(form),
    stay: true,
    isRetried: true,
    seconds: IN_A_BROWSER || field.type === "file" ? undefined : PATIENCE,
  });
  if (outcome === "taken") refused = refused.filter((other) => other.covers !== covers);
  if (outcome === "cancelled" && field.matches(TEXT) && field.value === value) field.value = field.defaultValue;
  // A checkbox that is refused at once visibly reverts, and leaves nothing to put right.
  if (outcome === "refused" && (field.matches(TEXT) || change.isLate)) refused.push({ ...change, refusal: message });
  return outcome;
}

/** @returns {Promise<boolean>} false if a change was refused or cancelled on the way */
function sendWhatWaits() {
  sending ??= sendInTurn().finally(() => {
    sending = null;
  });
  return sending;
}

async function sendInTurn() {
  clearTimeout(retry);
  let wentWell = true;
  while (waiting.length) {
    const outcome = await send(waiting[0]);
    if (outcome === "unsent") {
      waiting[0].isLate = true;
      retry = setTimeout(tryAgain, RETRY);
      break;
    }
    waiting.shift();
    wentWell &&= outcome === "taken";
  }
  showWhatIsSaved();
  return wentWell;
}

/** Not while she is being asked, since she may be about to give the change up. */
function tryAgain() {
  if (byId("ask").hasAttribute("open")) retry = setTimeout(tryAgain, RETRY);
  else sendWhatWaits();
}

function showTheNotice() {
  const unexplained = refused.find(({ form }) => !problemOf(form));
  const label = unexplained?.field.getAttribute("aria-label");
  let text = unexplained ? `Not saved${label ? `: ${label}` : ""}. ${unexplained.refusal}` : "";
  // A change that waits for her answer isn't late.
  if (waiting[0]?.isLate && !byId("ask").hasAttribute("open"))
    text = "Not saved yet. Keep this page open, and the app will keep trying.";
  setText(byId("unsaved"), text);
}

/** A field that has been used no longer follows the page, though another device or a refusal has changed that. */
function showWhatIsSaved() {
  showTheNotice();
  for (const field of waiting.length ? [] : /** @type {any[]} */ (all(SAVED_FIELDS))) {
    const staysAsTyped = field === document.activeElement || refused.some((change) => change.field === field);
    if (field.matches("[type=radio], [type=checkbox]")) field.checked = field.defaultChecked;
    else if (field.matches("select:not(:focus)"))
      for (const each of field.options) each.selected = each.defaultSelected;
    else if (field.matches(TEXT) && !staysAsTyped) field.value = field.defaultValue;
  }
}

/** A field is saved when it loses the focus, which a tap on a link or a sleeping screen doesn't always take. */
function leaveTheField() {
  const field = document.activeElement;
  if (field instanceof HTMLElement && field.matches(SAVED_FIELDS) && field.matches(TEXT)) field.blur();
}
document.addEventListener("visibilitychange", () => document.hidden && leaveTheField());

// A dialog has its own Cancel, and a guest list keeps its own draft.
const WITH_A_BUTTON = "form[action]:not([data-saves], [data-autosave], [data-scratch], [data-preview], dialog form)";

/** The fields that she has used in such forms since they were last taken. @type {Set<any>} */
const used = new Set();
/** Such a form on its way, which is about to be saved. @type {Promise<unknown>} */
let submitted = Promise.resolve();

on("input", `${WITH_A_BUTTON} [name]`, (field) => used.add(field));
// A preview saves nothing yet.
on("accepted", "form:not([data-shows])", (form) => {
  for (const field of used) if (field.form === form) used.delete(field);
});

/** @param {any} field */
function holdsSomethingNew(field) {
  if (field.matches(TEXT)) return field.value.trim() !== field.defaultValue.trim();
  // In a form that clears itself, a checkbox or a menu only picks what the button is to act on.
  if (field.type === "file" || field.form.hasAttribute("data-clears")) return false;
  if (!field.matches("select")) return field.checked !== field.defaultChecked;
  return field.value !== (field.querySelector("[selected]") ?? field.options[0])?.value;
}

/** @returns {HTMLFormElement[]} */
function editedForms() {
  for (const field of used) if (!field.isConnected) used.delete(field);
  return [...new Set([...used].filter(holdsSomethingNew).map((field) => field.form))];
}

const hasChanges = () => waiting.length + refused.length > 0;

/** Sends what waits, and asks about what could not be saved. @param {string} verb @returns {Promise<boolean>} */
async function savedOrGivenUp(verb) {
  leaveTheField();
  // A refusal that has only just come stops the tap, so that she can read it.
  if (!(await sendWhatWaits())) return false;
  if (!hasChanges()) return true;
  const count = new Set([...waiting, ...refused].map(({ field }) => field)).size;
  const what = count === 1 ? "A change that you made isn't saved" : `${count} changes that you made aren't saved`;
  const why = waiting.length ? "The app is still trying." : refused[0].refusal;
  if (!(await agreesToLose(`${what}. ${why}`, verb))) return false;
  for (const { form } of refused) problemOf(form)?.setAttribute("hidden", "");
  [waiting, refused] = [[], []];
  showWhatIsSaved();
  return true;
}

/** @param {string} trouble @param {string} verb */
const agreesToLose = async (trouble, verb) =>
  (await choose(`${trouble} ${verb} without saving?`, [`${verb} without saving`], "Stay here", true)) === 0;

/** Whether a button may act. */
async function mayAct() {
  await submitted;
  if (!(await savedOrGivenUp("Continue"))) return false;
  for (const form of editedForms().filter((each) => each.hasAttribute("data-keeps"))) {
    if (!form.reportValidity() || (await submitForm(form, null, true)).outcome !== "taken") return false;
  }
  return true;
}

/** Sends a form by its own button, after the changes beside it. @param {HTMLFormElement} form @param {HTMLButtonElement | null} button */
async function sendInItsTurn(form, button) {
  if (!(await savedOrGivenUp("Continue"))) return;
  const sent = submitForm(form, button);
  if (editedForms().includes(form)) submitted = sent;
}

Object.assign(turns, { mayAct, sendInItsTurn });

/** @param {boolean} [cancels] she has said already that she does not want what is in the form */
async function mayLeave(cancels) {
  await submitted;
  if (!(await savedOrGivenUp("Leave"))) return false;
  if (!cancels && editedForms().length && !(await agreesToLose("What you entered isn't saved.", "Leave"))) return false;
  used.clear();
  return true;
}

function wouldLoseSomething() {
  leaveTheField();
  return hasChanges() || editedForms().length > 0;
}

/** The click that is made for her once she may leave. */
let isLetThrough = false;

// Captured, so that it comes before the move to the other page.
document.addEventListener(
  "click",
  async (event) => {
    const link = event.target instanceof Element && event.target.closest('a[href]:not([href^="#"])');
    if (!(link instanceof HTMLAnchorElement) || isLetThrough || !wouldLoseSomething()) return;
    const opensBeside = link.target || event.ctrlKey || event.metaKey || event.shiftKey;
    // Offline, page.js keeps her here, so there is nothing to give up.
    if (opensBeside || document.body.classList.contains("offline")) return;
    event.preventDefault();
    const [address, downloads] = [link.href, link.hasAttribute("download")];
    if (!(await (downloads ? savedOrGivenUp("Continue") : mayLeave(link.hasAttribute("data-cancels"))))) return;
    if (!link.isConnected || link.href !== address) return go(address);
    link.removeAttribute("aria-disabled"); // it may have moved since she tapped it
    isLetThrough = true;
    link.click();
    isLetThrough = false;
  },
  true,
);

let shownAt = location.href;
whenShown(() => {
  shownAt = location.href;
  showWhatIsSaved();
});

// The browser's Back has changed the address already, so that is put back while she is asked.
addEventListener("goingback", async (event) => {
  if (!wouldLoseSomething()) return;
  event.preventDefault();
  history.pushState(null, "", shownAt);
  if (await mayLeave()) history.back();
});

addEventListener("beforeunload", (event) => {
  // A button that leads to another page, such as Remove, is meant to leave its form behind.
  if (!wouldLoseSomething() || (!hasChanges() && all("[aria-busy]").length)) return;
  event.preventDefault();
  event.returnValue = "unsaved"; // for Chrome before 119
});
