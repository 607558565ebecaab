/**
 * Taps wait here, in the phone's storage, until the laptop has saved each one or has it on the Speaker's list.
 * The latest saved ones are remembered too, in case the night is restored without them.
 */

import { IN_A_BROWSER, postJson, ROOT } from "../page/dom.js";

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
export const sameRound = (one, other) => one.token === other.token && one.command.table === other.command.table;

const MOST_A_REPORT = 2000;
const ORPHANED = 3000; // ms after which a tap is sent by whichever page finds it
const STALE = 60_000; // ms after which any page may forget a saved tap
const SAVED = "saved taps";
const MOST_SAVED = 200; // a few rounds
const RESTORED = "The night was restored from a copy that didn't have these taps.";

/** @param {string} prefix */
function namesStarting(prefix) {
  const names = new Set(memory.keys());
  try {
    for (const name of Object.keys(localStorage)) names.add(name.slice("bunco ".length));
  } catch {
    // Storage is turned off, so memory has them all.
  }
  return [...names].filter((name) => name.startsWith(prefix)).sort();
}

/** @param {string} name @returns {Tap[]} */
function listed(name) {
  try {
    return JSON.parse(recall(name) ?? "[]");
  } catch {
    return [];
  }
}

/** @param {Tap} tap */
const age = (tap) => Math.abs(Date.now() - (tap.made ?? 0));

export class Outbox {
  /** The laptop did not answer the latest try. */
  stuck = false;
  /** Why the laptop cannot save, if it said. */
  trouble = "";
  /** The table that this page scores. Another tab may have another's pad, and looks after its own taps. @type {number | null} */
  table = null;
  #sending = false;
  #retry = 0;
  /** The id of the server's opening of the night, as last heard. A restart or a restore changes it. */
  #opening = "";
  /** The opening that the saved taps were last checked against. @type {string | null} */
  #checked;

  /** @param {string} night @param {() => void} changed @param {(code: string, message: string) => void} refused */
  constructor(night, changed, refused) {
    this.night = night;
    this.changed = changed;
    this.refused = refused;
    this.#checked = recall(`checked ${night}`);
  }

  /** Read afresh each time, since another tab may have added some. Each table has its own list. @returns {Tap[]} */
  get taps() {
    return namesStarting(`taps ${this.night}`).flatMap(listed);
  }

  /** Writes only the lists that change. @param {(taps: Tap[]) => Tap[]} change */
  #edit(change) {
    for (const name of namesStarting(`taps ${this.night}`)) {
      const taps = listed(name);
      const changed = JSON.stringify(change(taps));
      if (changed !== JSON.stringify(taps)) keep(name, changed);
    }
  }

  /** @param {Tap} tap */
  add(tap) {
    const name = `taps ${this.night} ${tap.command.table}`;
    keep(name, JSON.stringify([...listed(name), { ...tap, made: Date.now() }]));
    this.changed();
    // Starting a request takes a slow phone a frame's time, so the score is drawn first.
    setTimeout(() => this.send(), 20);
  }

  /** A saved tap is kept until the laptop's own score shows it, or the pad would flick back. @param {number} seq */
  forgetUpTo(seq) {
    const isOurs = (/** @type {Tap} */ tap) => tap.command.table === this.table || age(tap) > STALE;
    const shown = this.taps.filter((tap) => tap.seq && tap.seq <= seq && isOurs(tap));
    if (!shown.length) return;
    const saved = [...listed(SAVED), ...shown.map((tap) => ({ ...tap, night: this.night }))];
    keep(SAVED, JSON.stringify(saved.slice(-MOST_SAVED)));
    this.#drop(shown);
  }

  /** @param {Tap[]} gone */
  #drop(gone) {
    const ids = new Set(gone.map((tap) => tap.command.id));
    this.#edit((taps) => taps.filter((tap) => !ids.has(tap.command.id)));
  }

  /** After each new opening of the night, the saved taps are checked before any more are sent. @param {string} opening */
  hear(opening) {
    if (opening === this.#opening) return;
    this.#opening = opening;
    this.send();
  }

  /** Puts the saved taps that the laptop no longer has back in the queue. They hold up their round until `settle`. */
  async #findLost() {
    const opening = this.#opening;
    const saved = [...listed(SAVED).filter((tap) => tap.night === this.night), ...this.taps.filter((tap) => tap.seq)];
    const ids = saved.map((tap) => tap.command.id);
    const response = ids.length ? await postJson(`${ROOT}/n/${this.night}/saved-taps`, ids) : null;
    if (response && (response.status >= 500 || response.status === 404)) throw new Error(response.statusText);
    if (response?.ok) {
      const places = await response.json();
      const lost = saved.filter((tap) => !places[tap.command.id]);
      const lostIds = new Set(lost.map((tap) => tap.command.id));
      keep(SAVED, JSON.stringify(listed(SAVED).filter((tap) => !lostIds.has(tap.command.id))));
      this.#drop(lost);
      this.#edit((taps) => taps.map((tap) => ({ ...tap, seq: places[tap.command.id] ?? tap.seq })));
      for (const table of new Set(lost.map((tap) => tap.command.table))) {
        const name = `taps ${this.night} ${table}`;
        const back = lost
          .filter((tap) => tap.command.table === table)
          .map(({ seq, ...tap }) => ({ ...tap, lost: true }));
        keep(name, JSON.stringify([...back, ...listed(name)]));
      }
    }
    this.#checked = opening;
    keep(`checked ${this.night}`, opening);
  }

  /** Decides a round's lost taps, and those that were built on them. @param {Tap} lost @param {Fate} fate */
  settle(lost, fate) {
    const isHeld = (/** @type {Tap} */ tap) => !tap.seq && sameRound(tap, lost);
    const refused = fate === "set aside" ? RESTORED : undefined;
    if (fate === "drop") this.#drop(this.taps.filter(isHeld));
    else this.#edit((taps) => taps.map((tap) => (isHeld(tap) ? { ...tap, lost: false, refused } : tap)));
    this.send();
  }

  async send() {
    if (this.#sending) return;
    this.#sending = true;
    clearTimeout(this.#retry);
    try {
      for (let step = this.#nextStep(); step; step = this.#nextStep()) {
        await step();
        this.stuck = false;
        this.trouble = "";
        this.changed();
      }
      this.stuck = false;
      if (this.taps.some((tap) => !tap.seq)) this.#retry = setTimeout(() => this.send(), ORPHANED);
    } catch {
      this.stuck = true;
      this.#retry = setTimeout(() => this.send(), 500 + Math.random() * 1000);
    }
    this.#sending = false;
    this.changed();
  }

  #nextStep() {
    if (this.#opening && this.#opening !== this.#checked) return () => this.#findLost();
    const isDue = (/** @type {Tap} */ tap) => tap.command.table === this.table || age(tap) > ORPHANED;
    const tap = this.taps.find((each) => !each.seq && isDue(each) && !this.#isHeldUp(each));
    return tap && (() => (tap.refused ? this.#setAside(tap) : this.#deliver(tap)));
  }

  /** @param {Tap} tap */
  #isHeldUp(tap) {
    return this.taps.some((other) => other.lost && sameRound(other, tap));
  }

  /** Throws if the tap must be tried again. @param {Tap} tap */
  async #deliver(tap) {
    const address = `${ROOT}/api/nights/${this.night}/commands`;
    const response = await postJson(address, tap.command, { Authorization: `Bearer ${tap.key}` });
    const { seq, error } = await response.json();
    if (seq)
      return this.#edit((taps) => taps.map((kept) => (kept.command.id === tap.command.id ? { ...kept, seq } : kept)));
    if (response.status >= 500 || response.status === 404) {
      this.trouble = error.code === "not_saved" ? `${IN_A_BROWSER ? "This device" : "The app"} can't save` : "";
      throw new Error(error.message);
    }
    // It may have reached a restored laptop before the news of that reached this phone.
    await this.#findLost();
    if (this.#isHeldUp(tap)) return;
    // The taps behind it in that round were built on it, so they are refused with it.
    this.#edit((taps) =>
      taps.map((kept) => (!kept.seq && sameRound(kept, tap) ? { ...kept, refused: error.message } : kept)),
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
    const response = await postJson(`${ROOT}/n/${this.night}/set-aside`, report);
    if (!response.ok) throw new Error(response.statusText);
    this.#drop(taps);
  }
}
