/** Taps wait here, in the phone's storage, until the laptop has saved each one or has it on the Speaker's list. */

import { postJson } from "./dom.js";

/** @type {Map<string, string>} */
const memory = new Map();

/** Storage can be full or turned off; the taps then last as long as the page does. @param {string} name */
export function recall(name) {
  try {
    return memory.get(name) ?? localStorage.getItem(`bunco ${name}`);
  } catch {
    return null;
  }
}

/** @param {string} name @param {string} value */
export function keep(name, value) {
  try {
    localStorage.setItem(`bunco ${name}`, value);
    memory.delete(name);
  } catch {
    memory.set(name, value);
  }
}

/** @param {number} length */
export const randomId = (length) =>
  Array.from(crypto.getRandomValues(new Uint8Array(length)), (byte) => (byte % 36).toString(36)).join("");

/** @param {Tap} one @param {Tap} other */
const sameRound = (one, other) => one.token === other.token && one.command.table === other.command.table;

const MOST_A_REPORT = 2000;

export class Outbox {
  /** The laptop did not answer the latest try. */
  stuck = false;
  /** Why the laptop cannot save, if it said. */
  trouble = "";
  #sending = false;
  #retry = 0;

  /** @param {string} night @param {() => void} changed @param {(code: string, message: string) => void} refused */
  constructor(night, changed, refused) {
    this.night = night;
    this.changed = changed;
    this.refused = refused;
  }

  /** Read afresh each time, since another tab may share the list. @returns {Tap[]} */
  get taps() {
    try {
      return JSON.parse(recall(`taps ${this.night}`) ?? "[]");
    } catch {
      return [];
    }
  }

  /** @param {Tap[]} taps */
  #save(taps) {
    keep(`taps ${this.night}`, JSON.stringify(taps));
  }

  /** @param {Tap} tap */
  add(tap) {
    this.#save([...this.taps, tap]);
    this.changed();
    // Starting a request takes a slow phone a frame's time, so the score is drawn first.
    setTimeout(() => this.send(), 20);
  }

  /** A saved tap is kept until the laptop's own score shows it, or the pad would flick back. @param {number} seq */
  forgetUpTo(seq) {
    const taps = this.taps;
    const newer = taps.filter((tap) => !tap.seq || tap.seq > seq);
    if (newer.length < taps.length) this.#save(newer);
  }

  async send() {
    if (this.#sending) return;
    this.#sending = true;
    clearTimeout(this.#retry);
    try {
      for (let tap = this.#next(); tap; tap = this.#next()) {
        await (tap.refused ? this.#setAside(tap) : this.#deliver(tap));
        this.stuck = false;
        this.trouble = "";
        this.changed();
      }
      this.stuck = false;
    } catch {
      this.stuck = true;
      this.#retry = setTimeout(() => this.send(), 500 + Math.random() * 1000);
    }
    this.#sending = false;
    this.changed();
  }

  #next() {
    return this.taps.find((tap) => !tap.seq);
  }

  /** Throws if the tap must be tried again. @param {Tap} tap */
  async #deliver(tap) {
    const address = `/api/nights/${this.night}/commands`;
    const response = await postJson(address, tap.command, { Authorization: `Bearer ${tap.key}` });
    const { seq, error } = await response.json();
    if (seq) return this.#save(this.taps.map((kept) => (kept.command.id === tap.command.id ? { ...kept, seq } : kept)));
    if (response.status >= 500 || response.status === 404) {
      this.trouble = error.code === "not_saved" ? "The laptop cannot save" : "";
      throw new Error(error.message);
    }
    // The taps behind it in that round were built on it, so they are refused with it.
    this.#save(
      this.taps.map((kept) => (!kept.seq && sameRound(kept, tap) ? { ...kept, refused: error.message } : kept)),
    );
    this.refused(error.code, error.message);
  }

  /** @param {Tap} first */
  async #setAside(first) {
    const taps = this.taps.filter((tap) => tap.refused && sameRound(tap, first)).slice(0, MOST_A_REPORT);
    const { game, round, table } = first.command;
    const last = taps[taps.length - 1];
    const commands = taps.map((tap) => tap.command);
    const report = { id: last.command.id, game, round, table, reason: first.refused, taps: commands, saw: last.saw };
    const response = await postJson(`/n/${this.night}/set-aside`, report);
    if (!response.ok) throw new Error(response.statusText);
    const reported = new Set(commands.map((command) => command.id));
    this.#save(this.taps.filter((tap) => !reported.has(tap.command.id)));
  }
}
