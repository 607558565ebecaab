/** Gets Bunco ready, and then shows it in a frame. One window runs the engine for all, and another takes over from it. */

import { named, ROOT } from "./channels.js";

const PATIENCE = 4000; // ms for the window that has the engine to answer

const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const news = new BroadcastChannel(named("news"));
/** @type {HTMLIFrameElement | undefined} */
let frame;
let fading = 0;

/** @param {string} text @param {number} [share] of the work that is done */
function say(text, share) {
  const bar = /** @type {HTMLProgressElement} */ (document.querySelector("progress"));
  if (share === undefined) bar.removeAttribute("value");
  else bar.value = share;
  byId("doing").textContent = text;
  if (!frame) return;
  Object.assign(byId("news"), { textContent: text, hidden: false });
  clearTimeout(fading);
  fading = setTimeout(() => Object.assign(byId("news"), { hidden: true }), 5000);
}

/** @param {string} text */
function fail(text) {
  frame?.remove();
  byId("starting").hidden = byId("again").hidden = false;
  byId("doing").hidden = /** @type {HTMLElement} */ (document.querySelector("progress")).hidden = true;
  Object.assign(byId("trouble"), { textContent: text, hidden: false });
}

/** Safari clears a site's storage after seven days unless it is installed, and what is installed starts empty. */
async function leadToInstalling() {
  if (/** @type {any} */ (navigator).standalone !== false || !navigator.maxTouchPoints) return;
  // Once a day, among all windows.
  const today = new Date().toDateString();
  // A night's own page, such as its big screen, is opened by somebody who has already chosen to stay.
  if (localStorage.getItem(named("nights")) === today || location.hash.startsWith("#/n/")) return;
  byId("install").hidden = false;
  await new Promise((resolve) => byId("install").querySelector("button")?.addEventListener("click", resolve));
  localStorage.setItem(named("nights"), today);
  byId("install").hidden = true;
}

/** The service worker holds every file, and passes the app's requests to the engine. */
async function beServed() {
  const workers = navigator.serviceWorker;
  if (workers.controller) return;
  say("Downloading Bunco. After this, it works with no internet.", 0);
  const served = new Promise((resolve) => workers.addEventListener("controllerchange", resolve));
  // After a hard reload it is there, but must be asked to take this page.
  (await workers.register("worker.js")).active?.postMessage("claim");
  await served;
}

/** A newer Bunco waits until every window is closed, so that it never breaks into a night. */
async function lookForAnUpdate() {
  const registration = await navigator.serviceWorker.ready;
  await registration.update().catch(() => {}); // there may be no internet
  const tell = () => registration.waiting && say("An update is ready. You'll get it the next time you open Bunco.");
  registration.installing?.addEventListener("statechange", () => setTimeout(tell));
  tell();
}

/** So that the first printout needs no internet. If this fails, printing tries again and says why. */
function fetchPrinting() {
  if (!(/** @type {any} */ (navigator).connection?.saveData)) fetch("library/typst?ahead").catch(() => {});
}

let hasTheEngine = false;
let ownerHeard = true;
let inLine = new AbortController();

/** @param {boolean} [steal] from a window that has stopped answering */
function runTheEngineInTurn(steal = false) {
  /** @type {Worker | undefined} */
  let engine;
  inLine.abort();
  inLine = new AbortController();
  const run = () => {
    hasTheEngine = true;
    news.postMessage({ takingOver: true });
    engine = new Worker("engine.js", { type: "module" });
    engine.onerror = (event) => fail(`Bunco couldn't start: ${event.message}`);
    return new Promise(() => {});
  };
  navigator.locks.request(named("engine"), steal ? { steal } : { signal: inLine.signal }, run).catch(() => {
    if (!engine) return;
    engine.terminate();
    hasTheEngine = false;
    runTheEngineInTurn();
  });
}

/** An iPad pauses a window that is out of sight, and it keeps its lock meanwhile. */
function checkOnTheEngine() {
  if (hasTheEngine || document.hidden) {
    ownerHeard = true;
  } else if (ownerHeard) {
    ownerHeard = false;
    news.postMessage({ asking: true });
  } else {
    ownerHeard = true;
    runTheEngineInTurn(true);
  }
}

function show() {
  if (frame) return;
  frame = Object.assign(document.createElement("iframe"), { title: "Bunco", allow: "fullscreen; autoplay" });
  frame.src = ROOT + (location.hash.startsWith("#/") ? location.hash.slice(1) : "/host");
  frame.addEventListener("load", () => frame?.focus());
  document.body.prepend(frame);
  byId("starting").hidden = true;
  setInterval(follow, 300);
}

/** So that a reload comes back to the same page. */
function follow() {
  const shown = frame?.contentDocument;
  if (!shown?.location.pathname.startsWith(ROOT)) return;
  const place = `#${shown.location.pathname.slice(ROOT.length)}${shown.location.search}`;
  if (location.hash !== place) history.replaceState(null, "", place);
  document.title = shown.title;
}

/** @type {WakeLockSentinel | undefined} */
let awake;

async function stayAwake() {
  if (document.hidden || (awake && !awake.released)) return;
  awake = await navigator.wakeLock?.request("screen").catch(() => undefined);
}

async function start() {
  if (window !== top) return top?.location.reload(); // the engine had gone when the frame asked for a page
  if (!isSecureContext) return fail("Bunco needs an address that begins with https.");
  if (!(navigator.serviceWorker && navigator.locks && window.DecompressionStream && window.OffscreenCanvas))
    return fail("Bunco needs Safari 16.4, Chrome 112, Firefox 115 or later, and it won't work in a private window.");
  const ready = new Promise((resolve) => {
    news.onmessage = ({ data }) => {
      if (data.ready) resolve(true);
      if (data.asking && hasTheEngine) news.postMessage({ here: true });
      if (data.here || data.ready || data.takingOver) ownerHeard = true;
      // An update, and printing, are fetched in silence.
      if (data.unasked && navigator.serviceWorker.controller) return;
      if (data.trouble) fail(data.trouble);
      if (data.doing) say(data.doing, data.share);
    };
  });
  const installed = leadToInstalling();
  await beServed();
  say("Starting…");
  runTheEngineInTurn();
  news.postMessage({ asking: true });
  setInterval(checkOnTheEngine, PATIENCE);
  await Promise.all([ready, installed]);
  show();
  lookForAnUpdate();
  fetchPrinting();
  addEventListener("online", fetchPrinting);
  navigator.storage?.persist?.();
  setInterval(stayAwake, 2000);
  stayAwake();
}

byId("again").addEventListener("click", () => location.reload());
// From the event, since `follow` may have put the old address back by now.
addEventListener("hashchange", ({ newURL }) =>
  frame?.contentWindow?.location.replace(ROOT + new URL(newURL).hash.slice(1)),
);
start().catch((error) =>
  fail(`Bunco couldn't start. This browser may not allow it to save anything. Try another browser. ${error.message}`),
);
