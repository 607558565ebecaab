/** On a shared server: keeps a recent copy of the night's file on the host's device, and offers it when she is cut off. */

import { all, on, request, setText } from "../page/dom.js";
import { fileIn } from "../page/files.js";
import { fingerLifted } from "../page/finger.js";
import { page, whenShown } from "../page/page.js";
import { isOffline, news } from "../page/socket.js";
import { keep, recall } from "../phone/outbox.js";
import { howRecent, keepCopy, keptCopies, saveCopy } from "./kept.js";

const SOON = 2000; // ms between fetches when a round has begun or ended, or she is leaving
const USUALLY = 20_000; // ms between fetches otherwise
const BYTES_A_MS = 30; // a large file is fetched less often, to hold to this
const A_MOMENT = 4000; // ms offline before she is told
const OWED = "spare copy owed"; // outlasts the page, so that her first page can fetch what a night's page did not

/** @type {NightShown | null} */
let wanted = null;
/** @type {SpareCopy | undefined} */
let copy;
/** The last fetch, whatever came of it. */
let tried = { at: Number.NEGATIVE_INFINITY, round: "", bytes: 0 };
let isBusy = true; // at first, with reading what is kept
let cannotKeep = false;
let isLeaving = false;
let isCutOff = false;
let timer = 0;
let doubt = 0;

function plan() {
  clearTimeout(timer);
  if (isBusy || !wanted) return;
  const isOwed = wanted.revision !== copy?.revision;
  keep(OWED, JSON.stringify(isOwed ? wanted : null));
  if (!isOwed || isOffline()) return;
  const isUrgent = isLeaving || wanted.round !== (tried.round || copy?.round);
  const gap = isUrgent ? SOON : Math.max(USUALLY, tried.bytes / BYTES_A_MS);
  timer = setTimeout(fetchTheFile, Math.max(0, tried.at + gap - performance.now()), wanted);
}

/** @param {NightShown} night */
async function fetchTheFile(night) {
  [isBusy, isLeaving] = [true, false];
  tried = { ...tried, at: performance.now(), round: night.round };
  const at = Date.now();
  try {
    const response = await request(`/n/${night.code}/speaker/file`, { redirect: "error" }, 90);
    if (response.ok && response.headers.has("Content-Disposition")) {
      const file = await fileIn(response);
      tried.bytes = file.size;
      await store({ ...night, at, name: file.name, data: await file.arrayBuffer() });
    } else if ([401, 403, 404].includes(response.status)) {
      wanted = null;
      keep(OWED, "null");
    }
  } catch {
    // The copy stays as it was, and is still owed.
  }
  isBusy = false;
  plan();
  await fingerLifted();
  draw();
}

/** @param {SpareCopy} fresh */
async function store(fresh) {
  try {
    await keepCopy(fresh);
    [copy, cannotKeep] = [fresh, false];
  } catch {
    cannotKeep = true;
  }
}

function draw() {
  const holds = { "cut-off": isCutOff, kept: copy, "not-kept": !copy, able: !cannotKeep, unable: cannotKeep };
  for (const part of all("[data-spare]")) part.hidden = !holds[/** @type {keyof typeof holds} */ (part.dataset.spare)];
  for (const briefer of all(".offline-only")) briefer.hidden = isCutOff;
  for (const words of all("#spare-from")) setText(words, copy ? howRecent(copy) : "");
}

whenShown(() => {
  const { night: code = "", revision = "" } = page().dataset;
  const { title = "", round = "" } = all("#night-shown")[0]?.dataset ?? {};
  wanted = code ? { code, revision, title, round } : JSON.parse(recall(OWED) ?? "null");
  plan();
  draw();
});

keptCopies().then((copies) => {
  copy = copies.find(({ code }) => code === wanted?.code);
  isBusy = false;
  plan();
  draw();
});

async function followTheLink() {
  await fingerLifted();
  isCutOff = isOffline();
  // Another tab may have kept a later copy.
  if (isCutOff) copy = (await keptCopies()).find(({ code }) => code === page().dataset.night);
  draw();
  if (isCutOff && !document.activeElement?.matches("input, textarea"))
    all("#cut-off")[0]?.scrollIntoView({ block: "nearest" });
}

news.addEventListener("link", () => {
  clearTimeout(doubt);
  doubt = setTimeout(followTheLink, isOffline() ? A_MOMENT : 0);
  plan();
});

document.addEventListener("visibilitychange", () => {
  isLeaving = document.hidden;
  plan();
});

on("click", "#save-the-spare", () => copy && saveCopy(copy));

// There is none on a plain http address, or in some private windows. The open page still offers the copy.
navigator.serviceWorker?.register("/spare-copy.js").catch(() => {});
