/** The spare copies on this device. They are in IndexedDB, which unlike Cache Storage needs no secure address. */

import { handOver } from "../page/files.js";

const MOST = 5; // nights

/** @param {IDBTransactionMode} mode @param {(store: IDBObjectStore, copies: SpareCopy[]) => void} [change] */
function transact(mode, change) {
  return new Promise((/** @type {(copies: SpareCopy[]) => void} */ resolve, reject) => {
    // Opened each time, since a connection does not outlast a sleeping iPad or the site's data being cleared.
    const opening = indexedDB.open("bunco spare copies");
    opening.onupgradeneeded = () => opening.result.createObjectStore("nights", { keyPath: "code" });
    opening.onerror = () => reject(opening.error);
    opening.onsuccess = () => {
      const transaction = opening.result.transaction("nights", mode);
      const store = transaction.objectStore("nights");
      const reading = store.getAll();
      reading.onsuccess = () => {
        try {
          change?.(store, reading.result.sort(newestFirst));
        } catch {
          transaction.abort();
        }
      };
      transaction.oncomplete = () => resolve(reading.result.sort(newestFirst));
      transaction.onabort = () => reject(transaction.error);
      opening.result.close();
    };
  });
}

/** @param {SpareCopy} one @param {SpareCopy} other */
const newestFirst = (one, other) => other.at - one.at;

export const keptCopies = () => transact("readonly").catch(() => []);

/** If it can't be stored, the copies stay as they were. @param {SpareCopy} copy */
export const keepCopy = (copy) =>
  transact("readwrite", (store, copies) => {
    // Another tab may have been quicker with a later one.
    if (copies.some(({ code, at }) => code === copy.code && at > copy.at && at <= Date.now())) return;
    for (const old of copies.filter(({ code }) => code !== copy.code).slice(MOST - 1)) store.delete(old.code);
    store.put(copy);
  });

/** @param {SpareCopy} copy */
export function howRecent({ at, round }) {
  const then = new Date(at);
  const time = then.toLocaleTimeString([], { hour: "numeric", minute: "2-digit" });
  const isToday = then.toDateString() === new Date().toDateString();
  const day = isToday ? "today" : `on ${then.toLocaleDateString("en-US", { month: "long", day: "numeric" })}`;
  return `${time} ${day}, ${round}`;
}

/** @param {SpareCopy} copy */
export const saveCopy = ({ data, name }) => handOver(new File([data], name, { type: "application/x-ndjson" }));
