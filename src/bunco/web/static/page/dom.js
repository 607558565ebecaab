/** Small helpers for finding elements and talking to the reader. */

/** What the app's addresses begin with. */
export const ROOT = document.body.dataset.root ?? "";
/** It is the browser edition, with no laptop behind it. */
export const IN_A_BROWSER = "inABrowser" in document.body.dataset;

/** It was opened from an iPad's or an iPhone's Home Screen. A Mac's Dock app is standalone too, but has no touch. */
export const ON_A_HOME_SCREEN = /** @type {any} */ (navigator).standalone === true && navigator.maxTouchPoints > 0;

export const NO_CONNECTION = IN_A_BROWSER ? "The app isn't responding" : "No connection";

/** @param {string} id */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`The page has no #${id}`);
  return element;
}

/** @param {string} selector @param {ParentNode} [within] @returns {HTMLElement[]} */
export const all = (selector, within = document) => [
  .../** @type {NodeListOf<HTMLElement>} */ (within.querySelectorAll(selector)),
];

/**
 * Listens on the whole document, so that it keeps working when the page is patched.
 * @param {string} type @param {string} selector @param {(element: any, event: any) => void} handler
 */
export function on(type, selector, handler) {
  document.addEventListener(type, (event) => {
    const element = event.target instanceof Element && event.target.closest(selector);
    if (element && !event.defaultPrevented) handler(element, event);
  });
}

/** A screen reader reads out every write, so only real changes are written. @param {Element} element @param {string} text */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @param {string} text */
export const announce = (text) => setText(byId("announcer"), text);

let toastTimer = 0;

/** @param {string} text @param {boolean} [bad] */
export function toast(text, bad = false) {
  const note = document.createElement("p");
  note.textContent = text;
  note.className = bad ? "bad" : "";
  byId("toast").replaceChildren(note);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => note.remove(), (bad ? 5000 : 2000) + text.length * 50);
}

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

/** @param {string} id */
export function openDialog(id) {
  const dialog = /** @type {HTMLDialogElement} */ (byId(id));
  if (dialog.hasAttribute("open")) return dialog;
  closeDialogs();
  dialog.querySelector("form")?.reset();
  dialog.returnValue = "";
  dialog.showModal();
  return dialog;
}

/** Gives the last question its answer, if it has none yet. */
let settleQuestion = () => {};

/**
 * @param {string} question @param {string[]} labels @param {string} [cancel]
 * @param {boolean} [isRisky] makes the button that cancels the bold one
 * @returns {Promise<number>} the place of the label that was tapped, or -1
 */
export function choose(question, labels, cancel = "Cancel", isRisky = false) {
  const button = (/** @type {string} */ textContent, /** @type {number} */ place) =>
    Object.assign(document.createElement("button"), { textContent, value: String(place) });
  const [no, choices] = [button(cancel, -1), labels.map(button)];
  const row = byId("ask-choices");
  if (choices.length === 1) (isRisky ? no : choices[0]).className = "primary";
  row.className = choices.length === 1 ? "halves" : "stack";
  row.replaceChildren(...(choices.length === 1 ? [no, ...choices] : [...choices, no]));
  byId("ask-text").textContent = question;
  settleQuestion();
  const dialog = openDialog("ask");
  // The Enter that sent a form must not answer its question too.
  no.focus();
  return new Promise((resolve) => {
    settleQuestion = () => resolve(Number(dialog.returnValue || -1));
    dialog.addEventListener("close", questionClosed);
  });
}

/** The event comes late, so the dialog may already hold the next question. */
function questionClosed() {
  if (!byId("ask").hasAttribute("open")) settleQuestion();
}

/** @param {string} question */
export const ask = async (question) => (await choose(question, ["Yes"], "No")) === 0;

/** Safari 26.5 may send nothing for a file that is on disk (WebKit's bug 319985). @param {FormData} fields */
async function withFilesInMemory(fields) {
  const copy = new FormData();
  for (const [name, value] of fields) {
    if (typeof value === "string") copy.append(name, value);
    else copy.append(name, new Blob([await value.arrayBuffer()], { type: value.type }), value.name);
  }
  return copy;
}

/** A request on a dying Wi-Fi can hang for minutes. @param {string} url @param {RequestInit} [init] @param {number} [seconds] */
export async function request(url, init = {}, seconds = 6) {
  const giveUp = new AbortController();
  setTimeout(() => giveUp.abort(), seconds * 1000);
  const body = IN_A_BROWSER && init.body instanceof FormData ? await withFilesInMemory(init.body) : init.body;
  return fetch(url, { cache: "no-store", ...init, body, signal: giveUp.signal });
}

/** @param {string} url @param {unknown} body @param {Record<string, string>} [headers] */
export const postJson = (url, body, headers = {}) =>
  request(url, {
    method: "POST",
    body: JSON.stringify(body),
    headers: { "Content-Type": "application/json", ...headers },
  });
