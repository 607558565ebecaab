/**
 * Keeps the database, which SQLite has in memory, in IndexedDB. Only the blocks that a commit changed are written, all
 * or none of them. If that fails they are put back as they were, and SQLite sees the file from before the commit.
 */

import { named } from "./channels.js";

const BLOCK = 16_384;
const STORES = ["blocks", "owner"];
/** Only the engine that read the database last may write to it, lest one that was paused wake and overwrite it. */
const ME = crypto.randomUUID();

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

function connect() {
  const opening = indexedDB.open(named("nights"), 1);
  opening.onupgradeneeded = () => STORES.map((name) => opening.result.createObjectStore(name));
  return resultOf(opening);
}

export async function readStored() {
  const database = await connect();
  const transaction = database.transaction(STORES, "readwrite");
  // With no room even for this, the nights must still open.
  const claim = transaction.objectStore("owner").put(ME, 0);
  claim.onerror = (event) => event.preventDefault();
  /** @type {Uint8Array<ArrayBuffer>[]} */
  const blocks = await resultOf(transaction.objectStore("blocks").getAll());
  database.close();
  return new Uint8Array(await new Blob(blocks).arrayBuffer());
}

export class Storage {
  /** Each changed block as it is stored, by its number. @type {Map<number, Uint8Array>} */
  #before = new Map();
  /** @type {IDBDatabase | undefined} */
  #database;

  /** @param {any} files Emscripten's file system @param {string} path @param {Uint8Array} stored */
  constructor(files, path, stored) {
    files.writeFile(path, stored, { canOwn: true });
    this.node = files.lookupPath(path).node;
    this.size = stored.length;
    const { write } = this.node.stream_ops;
    this.node.stream_ops = {
      ...this.node.stream_ops,
      write: (/** @type {any[]} */ ...given) => {
        const [, , , length, position] = given;
        for (let number = Math.floor(position / BLOCK); number * BLOCK < position + length; number++)
          if (!this.#before.has(number)) this.#before.set(number, this.#block(number, this.size));
        return write(...given);
      },
    };
  }

  /** @param {number} number @param {number} size of the file @returns {Uint8Array} */
  #block(number, size) {
    return this.node.contents?.slice(number * BLOCK, Math.min(size, (number + 1) * BLOCK)) ?? new Uint8Array();
  }

  /** Resolves with why it could not, or with nothing. */
  async store() {
    if (!this.#before.size) return "";
    try {
      // Safari drops a connection while a page is in the background, so a second one is tried.
      await this.#write().catch(() => this.#write());
      this.size = this.node.usedBytes;
      return "";
    } catch (error) {
      for (const [number, block] of this.#before) if (block.length) this.node.contents.set(block, number * BLOCK);
      this.node.usedBytes = this.size;
      return error instanceof DOMException && error.name === "QuotaExceededError"
        ? "This device's storage is full, so nothing can be saved. Free up some space on it."
        : "This browser won't save anything more. Go to All nights and save a backup of each night, then reopen Bunco.";
    } finally {
      this.#before.clear();
    }
  }

  async #write() {
    try {
      this.#database ??= await connect();
      const transaction = this.#database.transaction(STORES, "readwrite", { durability: "strict" });
      const owner = transaction.objectStore("owner").get(0);
      owner.onsuccess = () => owner.result && owner.result !== ME && transaction.abort();
      const [blocks, size] = [transaction.objectStore("blocks"), this.node.usedBytes];
      for (const number of this.#before.keys()) blocks.put(this.#block(number, size), number);
      // If the storage was cleared under us, a few blocks alone would be no database.
      const count = blocks.count();
      count.onsuccess = () => {
        const all = Math.ceil(size / BLOCK);
        for (let number = 0; count.result < all && number < all; number++)
          blocks.put(this.#block(number, size), number);
        blocks.delete(IDBKeyRange.lowerBound(all));
      };
      await new Promise((resolve, reject) => {
        transaction.oncomplete = resolve;
        transaction.onabort = () => reject(transaction.error);
      });
    } catch (error) {
      this.#database?.close();
      this.#database = undefined;
      throw error;
    }
  }
}
