/** Sends a form, shows the result, and brings the page up to date. */

import { all, byId, choose, IN_A_BROWSER, NO_CONNECTION, request, toast } from "./dom.js";
import { go, page, refresh, show } from "./page.js";

// A pad does without these. A page that needs one has loaded it already, so asking for it here fetches nothing.
const setup = () => import("../host/setup.js");
const door = () => import("../speaker/door.js");
const files = () => import("./files.js");

const SAID = "bunco said"; // a message that must outlast a move to another page

const PATIENCE = IN_A_BROWSER ? 900 : 120; // seconds; a browser may first fetch printing

/**
 * Sends a form, and again with the answer to each question that comes back.
 * @param {string} address @param {FormData} fields
 */
async function exchange(address, fields, seconds = PATIENCE) {
  while (true) {
    const response = await request(address, { method: "POST", body: fields }, seconds);
    if (response.headers.has("Content-Disposition")) return void (await (await files()).save(response));
    const answer = await response.json();
    if (!answer.ask) return answer;
    const labels = answer.choices.map((/** @type {{label: string}} */ choice) => choice.label);
    const choice = answer.choices[await choose(answer.ask, labels)];
    if (!choice) return;
    for (const [name, value] of Object.entries(choice.fields)) fields.set(name, value);
  }
}

/**
 * @param {string} address @param {FormData} fields @param {Element | null} button
 * @param {{accepted?: () => void, stay?: boolean, problem?: HTMLElement, shows?: string, isRetried?: boolean,
 *   seconds?: number}} [options] `accepted` runs before the page changes
 * @returns {Promise<{outcome: "taken" | "refused" | "cancelled" | "unsent", message?: string}>}
 */
export async function submit(address, fields, button, { accepted, stay, problem, shows, isRetried, seconds } = {}) {
  const seen = page().dataset.seen;
  if (seen && !fields.has("seen")) fields.set("seen", seen);
  button?.setAttribute("aria-busy", "true");
  try {
    if (/\/(results|treasurer|schedule)$/.test(address)) fields.set("paper", (await setup()).pageSize);
    const answer = await exchange(address, fields, seconds);
    if (!answer) return { outcome: "cancelled" };
    all("#toast .bad")[0]?.remove();
    // Beside its form where there is a place for it, since a slow reader would miss a toast.
    if (problem) Object.assign(problem, { textContent: answer.error?.message ?? "", hidden: !answer.error });
    else if (answer.error) toast(answer.error.message, true);
    if (answer.error) problem?.scrollIntoView({ block: "nearest" });
    if (!answer.error) accepted?.();
    if (answer.welcome) (await door()).welcome(answer.welcome, answer.say);
    else if (answer.say) toast(answer.say);
    if (answer.go && !stay && answer.say && !page().dataset.night) sessionStorage.setItem(SAID, answer.say);
    if (shows && answer.preview) {
      byId(shows).innerHTML = answer.preview;
      byId(shows).scrollIntoView();
    } else if (answer.page) {
      show(answer.page, true);
    } else if (answer.go && !stay) {
      await go(answer.go);
      // The browser is still on its way there.
      if (!page().dataset.night) await new Promise((resolve) => setTimeout(resolve, 5000));
    } else {
      await refresh();
    }
    return answer.error ? { outcome: "refused", message: answer.error.message } : { outcome: "taken" };
  } catch {
    if (!isRetried) toast(`${NO_CONNECTION}, so that may not have gone through. Check, then try again.`, true);
    return { outcome: "unsent" };
  } finally {
    button?.removeAttribute("aria-busy");
  }
}

/** @param {HTMLFormElement} form @param {HTMLButtonElement | null} button @param {boolean} [stay] */
export function submitForm(form, button, stay) {
  const fields = new FormData(form);
  if (button?.name) fields.set(button.name, button.value);
  const accepted = () => {
    form.dispatchEvent(new Event("accepted", { bubbles: true }));
    if (!form.hasAttribute("data-clears")) return;
    form.reset();
    all("input[required]", form)[0]?.focus();
  };
  return submit(form.getAttribute("action") ?? "", fields, button, {
    accepted,
    stay,
    shows: form.dataset.shows,
    problem: all("[data-problem]", form)[0],
  });
}

try {
  const said = sessionStorage.getItem(SAID);
  if (said) toast(said);
  sessionStorage.removeItem(SAID);
} catch {
  // Storage is turned off, and the message was only a courtesy.
}
