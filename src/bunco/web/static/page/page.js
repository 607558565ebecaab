/** Fetches the page again when it has changed, and moves between the Speaker's pages without a reload. */

import { all, byId, IN_A_BROWSER, NO_CONNECTION, on, ROOT, request, toast } from "./dom.js";
import { fingerLifted } from "./finger.js";
import { patch } from "./patch.js";

export const page = () => byId("page");

/** @type {(() => void)[]} */
const watchers = [];

/** Calls back now, and after every change to the page. @param {() => void} watcher */
export function whenShown(watcher) {
  watchers.push(watcher);
  watcher();
}

/** @param {string} html @param {boolean} anew true for another page, false for a fresh copy of this one */
export function show(html, anew) {
  const fresh = new DOMParser().parseFromString(html, "text/html");
  const root = fresh.getElementById("page");
  if (!root) return;
  if (root.dataset.build !== page().dataset.build) return location.reload();
  document.title = fresh.title;
  document.body.dataset.color = fresh.body.dataset.color;
  document.body.dataset.trim = fresh.body.dataset.trim;
  if (anew) page().replaceWith(root);
  else patch(page(), root);
  for (const watcher of watchers) watcher();
}

/** @param {string} address @param {number} seconds @returns {Promise<Response>} */
const fetchPage = (address, seconds) => request(address, { headers: { Accept: "text/html" } }, seconds);

let queue = Promise.resolve();
let queued = false;
let retry = 0;
let failures = 0;
let visit = 0; // counts moves to another page, so that a late copy of the last one is dropped
let outdated = false;

/** After news that the page shows without a fetch: a copy that is on its way would undo it. */
export function outdateFetch() {
  outdated = true;
}

/** The search text. It is kept out of the address bar, since Safari limits changes to that. @type {string | null} */
let searched = null;
/** The fields of a `data-follows` form, also kept out of the address bar. @type {string | null} */
let chosen = null;

function here() {
  const address = new URL(location.href);
  if (chosen !== null) address.search = chosen;
  if (searched !== null) address.searchParams.set("q", searched);
  return address.href;
}

async function load() {
  queued = outdated = false;
  clearTimeout(retry);
  const [address, during] = [here(), visit];
  try {
    // Short at first, since after a sleep the browser's kept connections may be dead; longer for a slow network.
    const response = await fetchPage(address, Math.min(15, 4 + failures));
    // A pad must keep scoring whatever is wrong. The Speaker must be told if it is the night that is damaged.
    const isExplained = response.status === 503 && page().classList.contains("speaker");
    if (response.status >= 500 && !isExplained) throw new Error(response.statusText);
    const html = await response.text();
    failures = 0;
    await fingerLifted();
    // A copy of another address is of no use, but the news that it was fetched for still stands.
    if (outdated || during !== visit || address !== here()) refresh();
    else if (response.ok) show(html, false);
    else location.reload();
  } catch {
    failures++;
    retry = setTimeout(refresh, 1000 + Math.random() * 1000);
  }
}

/** One fetch at a time, and at most one more waiting. Resolves when the page is as new as this call. */
export function refresh() {
  if (!queued) queue = queue.then(load);
  queued = true;
  return queue;
}

/** The Speaker's pages avoid a reload, which would lose the permission to play sound. @param {string} address */
function isWithin(address) {
  const prefix = all("[data-within]")[0]?.dataset.within;
  return Boolean(prefix && new URL(address, location.href).pathname.startsWith(prefix));
}

/** @param {string} address @param {boolean} [remember] */
export async function go(address, remember = true) {
  if (!isWithin(address)) return location.assign(address);
  const mine = ++visit;
  try {
    const response = await fetchPage(address, 15);
    const html = await response.text();
    if (mine !== visit) return;
    if (!response.ok) return location.assign(address);
    visit++;
    searched = chosen = null;
    if (remember) history.pushState(null, "", address);
    show(html, true);
    const heading = all("main h1")[0];
    heading?.setAttribute("tabindex", "-1");
    heading?.focus({ preventScroll: true });
    scrollTo(0, 0);
    const wanted = document.getElementById(location.hash.slice(1));
    if (wanted instanceof HTMLDetailsElement) wanted.open = true;
    wanted?.scrollIntoView();
    refresh(); // news may have come while this was on its way
  } catch {
    toast(`${NO_CONNECTION}. Try again in a moment.`, true);
  }
}

on("click", 'a[href]:not([target], [download], [href^="#"])', (link, event) => {
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  if (link.hasAttribute("data-back") && IN_A_BROWSER) {
    // A frame's history does not outlast a reload.
    if (!document.referrer.startsWith(`${location.origin}${ROOT}/n/`) || document.referrer === location.href) return;
    event.preventDefault();
    location.assign(document.referrer);
  } else if (link.hasAttribute("data-back") && document.referrer.startsWith(location.origin) && history.length > 1) {
    event.preventDefault();
    history.back();
  } else if (document.body.classList.contains("offline")) {
    // Leaving now would give the browser's dead page, with no way back to the pad.
    event.preventDefault();
    toast("There's no connection, so that page can't open. You can keep using this page.", true);
  } else if (isWithin(link.href)) {
    event.preventDefault();
    go(link.href);
  }
});

addEventListener("popstate", () => {
  // saving.js stops it if something would be lost.
  if (isWithin(location.href) && dispatchEvent(new Event("goingback", { cancelable: true }))) go(location.href, false);
});

on("click", 'a[href^="#"]', (link, event) => {
  const [field] = all("input, button", byId(link.hash.slice(1)));
  if (!field) return;
  event.preventDefault();
  field.focus();
});

on("input", "[data-search]", (field) => {
  searched = field.value;
  refresh();
});

on("input", "form[data-follows]", (form) => {
  chosen = new URLSearchParams(/** @type {any} */ (new FormData(form))).toString();
  refresh();
});

/** The next name starts from an empty box. @param {EventTarget | null} within */
function emptyTheSearch(within) {
  const [field] =
    within instanceof Element && within.matches("[data-fresh-search]") ? all("[data-search]", within) : [];
  if (!(field instanceof HTMLInputElement) || !field.value) return;
  field.value = "";
  field.dispatchEvent(new Event("input", { bubbles: true }));
}
// Captured, since a dialog's close does not bubble.
document.addEventListener("close", ({ target }) => emptyTheSearch(target), true);
on("click", "[data-fresh-search] [data-post]", (button) => emptyTheSearch(button.closest("[data-fresh-search]")));

on("keydown", "[data-search]", async (_, event) => {
  if (event.key !== "Enter") return;
  await refresh();
  const [match] = all("[data-match]");
  match?.removeAttribute("aria-disabled"); // it has just moved, but no finger was aiming at it
  match?.click();
});
