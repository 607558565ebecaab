/** The browser edition has no backups. So it says which nights have no file, and keeps one up to date where it can. */

import { keep, recall } from "../phone/outbox.js";
import { all, choose, on, ROOT, request, setText, toast } from "./dom.js";
import { fileIn, forgetCopy, lastCopy, noteCopy } from "./files.js";
import { fingerLifted } from "./finger.js";
import { page, whenShown } from "./page.js";

function showLastCopies() {
  for (const line of all("[data-copy-of]")) {
    const copy = lastCopy(line.dataset.copyOf ?? "");
    const isCurrent = copy?.progress === line.dataset.progress;
    if (copy) setText(line, isCurrent ? copy.said : "This night has changed. Tap “Save a backup” again.");
    line.className = isCurrent ? "soft" : "notice";
  }
}
whenShown(showLastCopies);
addEventListener("copied", showLastCopies);

const NIGHT = page().dataset.night ?? "";
const DECLINED = `${ROOT} no file for ${NIGHT}`;
const WRITTEN = `${ROOT} lines in the file of ${NIGHT}`;
const OFFER =
  "A browser can lose your scores. Choose a place for this night's backup file, and the app will keep it up to date.";
const WRITING = { mode: "readwrite" };
const pickAFile = /** @type {any} */ (window).showSaveFilePicker?.bind(window);

/**
 * Only IndexedDB can remember a file that she chose.
 * @param {(files: IDBObjectStore) => IDBRequest} action @returns {Promise<any>}
 */
function withChosenFiles(action) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open(`bunco ${ROOT} chosen files`);
    opening.onupgradeneeded = () => opening.result.createObjectStore("files");
    opening.onerror = () => reject(opening.error);
    opening.onsuccess = () => {
      const transaction = opening.result.transaction("files", "readwrite");
      const asked = action(transaction.objectStore("files"));
      transaction.oncomplete = () => resolve(asked.result);
      transaction.onabort = () => reject(transaction.error);
      opening.result.close();
    };
  });
}

const chosenFile = () => withChosenFiles((files) => files.get(NIGHT));

/** Two nights in one file would write over each other, and both be called saved. @param {any} file */
async function takeFromOtherNights(file) {
  for (const code of await withChosenFiles((files) => files.getAllKeys())) {
    const theirs = await withChosenFiles((files) => files.get(code));
    if (code === NIGHT || !(await file.isSameEntry(theirs).catch(() => false))) continue;
    await withChosenFiles((files) => files.delete(code));
    forgetCopy(code);
  }
}

async function fetchTheNight() {
  const response = await request(`${ROOT}/n/${NIGHT}/speaker/file`, {}, 120);
  if (!response.ok) throw new Error(response.statusText);
  return response;
}

/** Gives the state of the file, as `data-file` names it in the templates. */
async function write() {
  const file = await chosenFile();
  if (!file) return recall(DECLINED) ? "declined" : "offered";
  if ((await file.queryPermission(WRITING)) !== "granted") return "lapsed";
  const response = await fetchTheNight();
  const data = await response.text();
  const lines = data.split("\n").length;
  // A night only grows, unless an older copy has been restored over it. The file is then the fuller of the two.
  if (lines < Number(recall(WRITTEN))) {
    await withChosenFiles((files) => files.delete(NIGHT));
    toast(`${file.name} has more in it than this night does now, so the app didn't change it.`, true);
    return "offered";
  }
  // The old contents stay until `close`, so a write that is cut short harms nothing.
  const stream = await file.createWritable();
  await stream.write(data);
  await stream.close();
  keep(WRITTEN, String(lines));
  noteCopy(response, `Saved in ${file.name}`);
  return "saved";
}

let state = "";
let isQueued = false;

function showTheState() {
  for (const part of all("[data-file]")) part.hidden = part.dataset.file !== state;
}

/** One write at a time among all windows, and at most one more waiting in this one. */
async function update() {
  if (isQueued) return;
  isQueued = true;
  const before = state;
  state = await navigator.locks.request(`bunco ${ROOT} file of ${NIGHT}`, () => {
    isQueued = false;
    return write().catch(() => "failed");
  });
  // A score pad has no place for the lasting notice.
  if (state === "failed" && before !== state && !all("[data-file]").length)
    toast("The app couldn't update this night's backup file. Go back to the night's main page to fix that.", true);
  await fingerLifted();
  showTheState();
}

on("click", "[data-choose-file]", async () => {
  try {
    const { name } = await fileIn(await fetchTheNight());
    const answer = await choose(OFFER, ["Choose a place", "Don't keep a file for this night"]);
    if (answer === 0) {
      const file = await pickAFile({ suggestedName: name });
      await takeFromOtherNights(file);
      keep(WRITTEN, "0");
      keep(DECLINED, "");
      await withChosenFiles((files) => files.put(file, NIGHT));
    } else if (answer === 1) {
      keep(DECLINED, "yes");
      await withChosenFiles((files) => files.delete(NIGHT));
    }
  } catch (error) {
    const wasClosed = error instanceof DOMException && error.name === "AbortError";
    if (!wasClosed) toast("The app couldn't make that file. Try another place.", true);
  }
  update();
});

on("click", "[data-continue-file]", async () => {
  const answer = await (await chosenFile())?.requestPermission(WRITING);
  if (answer === "denied") toast("The browser didn't allow that. Go to All nights and tap “Save a backup”.", true);
  update();
});

if (NIGHT && pickAFile) {
  whenShown(() => {
    if (all(".screen").length) return; // the room need not hear of it
    if (state === "saved") state = ""; // not known, until this change is written too
    showTheState();
    update();
  });
}
