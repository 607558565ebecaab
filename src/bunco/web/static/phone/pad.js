/** The pad: what it knows, and what each key does. It keeps scoring with no network. */

import { timeIsUp } from "../page/clocks.js";
import { ask, byId, closeDialogs, openDialog, postJson, ROOT, setText, toast } from "../page/dom.js";
import { refresh } from "../page/page.js";
import { isOffline, ping } from "../page/socket.js";
import { cheer, ring } from "../party/party.js";
import { fold, joined, latest, leader } from "./fold.js";
import { keep, randomId, recall } from "./outbox.js";
import { draw, drawDice, drawRollers, seatToRoll } from "./pad_view.js";
import {
  doubtAbout,
  mustRing,
  pairNames,
  recreditWarning,
  rollerOf,
  secondScorer,
  shout,
  swapWarning,
  whoRolled,
} from "./pad_words.js";

const NEEDS_A_CONNECTION = "This phone isn't connected right now. Try again in a moment.";

/** Where a phone keeps its choice of keypad. Earlier releases stored it under this name. @param {PadState} state */
const keypadKey = (state) => `way ${state.night}`;

export class Pad {
  /** @type {number | null} */
  #firstSeat = null;
  #heardAt = performance.now();
  #throwing = false;
  /** The laptop's clock less this phone's. News only ever comes late, so the highest reading is the best. */
  #clockAhead = Number.NEGATIVE_INFINITY;
  /** @type {Set<string | null> | null} */
  #shown = null;
  /** The entry that this phone last left on top. Any other there means that somebody else has tapped. @type {string | null} */
  #leftOnTop = null;

  /** @param {PadState} state @param {import("./outbox.js").Outbox} outbox */
  constructor(state, outbox) {
    this.state = state;
    this.score = state.score;
    this.outbox = outbox;
    this.phone = recall("phone") ?? randomId(5);
    keep("phone", this.phone);
    this.resume();
  }

  /** Goes on from the latest entry with no question, unless somebody else made it. */
  resume() {
    const { id, kind } = latest(this.view.entries);
    if (kind === "start" || id?.startsWith(this.phone)) this.#leftOnTop = id;
  }

  /** Is this news of the table and round that the pad is showing? @param {Pick<Score, "token" | "table">} score */
  follows(score) {
    return score.token === this.score.token && score.table === this.score.table;
  }

  /** @param {Score} score */
  hear(score) {
    // Within one opening, news can only be late. A restored night can really have gone back.
    if (!this.follows(score) || (score.opening === this.score.opening && score.seq < this.score.seq)) return;
    // It may also be on another laptop, with another clock.
    if (score.opening !== this.score.opening) this.#clockAhead = Number.NEGATIVE_INFINITY;
    this.score = { ...score, entries: joined(this.score.entries, score.entries) };
    this.#heardAt = performance.now();
    this.#clockAhead = Math.max(this.#clockAhead, score.now - Date.now());
  }

  /** @returns {View} */
  get view() {
    const { state, score, outbox } = this;
    const here = outbox.taps.filter((tap) => tap.token === score.token && tap.command.table === score.table);
    const pending = here.filter((tap) => !tap.refused && (tap.seq ?? Number.POSITIVE_INFINITY) > score.seq);
    const commands = pending.map((tap) => tap.command);
    const entries = fold(state, score.entries, commands, score.owed);
    const chosen = /** @type {Keypad} */ ((!state.nameless && recall(keypadKey(state))) || "count");
    return {
      state,
      score,
      entries,
      // Once points have been counted, the turns are unknown until the next round.
      keypad:
        (chosen === "rolls" && latest(entries).tallied) || (chosen === "result" && state.needsPoints)
          ? "count"
          : chosen,
      firstSeat: this.#firstSeat,
      unsent: pending.filter((tap) => !tap.seq).length,
      cutOff: isOffline() || outbox.stuck,
      timeIsUp: timeIsUp(),
      trouble: outbox.trouble,
      heardAt: this.#heardAt,
      phone: this.phone,
    };
  }

  draw() {
    const view = this.view;
    draw(view);
    ring(`${view.score.token}|${view.score.bell || mustRing(view) ? "bell" : "open"}`);
    for (const entry of view.entries) {
      if (entry.outcome === "bunco" && this.#shown && !this.#shown.has(entry.id))
        cheer(shout(this.state.words.bunco), whoRolled(this.state, entry));
    }
    // Older entries come back into view after an undo, and are no news.
    this.#shown = new Set([...(this.#shown ?? []), ...view.entries.map((entry) => entry.id)]);
  }

  /** @param {string} kind @param {Partial<Command>} fields @returns {Command} */
  #command(kind, fields) {
    const { game, round } = this.state;
    const after = latest(this.view.entries).id;
    const [id, tapped] = [`${this.phone}-${randomId(9)}`, Math.round(Date.now() + this.#clockAhead)];
    return { do: kind, id, game, round, table: this.score.table, after, tapped, ...fields };
  }

  /** @param {string} kind @param {Partial<Command>} [fields] @returns {Promise<void>} */
  async #tap(kind, fields = {}) {
    const before = this.view.entries;
    if (latest(before).winners && !["undo", "recredit"].includes(kind))
      return toast("This table's winners are already in. Tap Undo to change them.", true);
    // Two scorekeepers who tap one roll a second apart would both be in order, and it would count twice.
    if (!["result", "recredit"].includes(kind) && latest(before).id !== this.#leftOnTop) {
      if (!(await ask(secondScorer(this.view)))) return;
      this.#leftOnTop = latest(before).id;
      return this.#tap(kind, fields);
    }
    const command = this.#command(kind, fields);
    const { id, points, buncos, minis, winners } = latest(fold(this.state, before, [command]));
    if (kind !== "recredit") this.#leftOnTop = id;
    this.outbox.add({ command, key: this.state.key, token: this.score.token, saw: { points, buncos, minis, winners } });
  }

  /** For what cannot wait in the outbox, since only the laptop knows the answer. @param {object} command */
  async #sendNow(command) {
    if (this.view.unsent) return toast(NEEDS_A_CONNECTION, true);
    try {
      const address = `${ROOT}/api/nights/${this.state.night}/commands`;
      const answer = await (await postJson(address, command, { Authorization: `Bearer ${this.state.key}` })).json();
      // Online, somebody else rolling first is part of the game.
      if (answer.error && !(this.state.appThrows && answer.error.code === "stale")) toast(answer.error.message, true);
      if (!answer.seq || answer.seq > this.score.seq) await refresh();
      return answer.command;
    } catch {
      toast(NEEDS_A_CONNECTION, true);
      ping();
    }
  }

  /** @param {number[]} seats */
  async #won(seats) {
    const view = this.view;
    const winners = seats.map((seat) => this.state.seats[seat - 1]);
    const doubt = doubtAbout(view, pairNames(this.state, winners)[0]);
    // A new round closes the question, which is then answered no.
    if (!doubt || (await ask(doubt))) this.#tap("result", { winners });
  }

  #finish() {
    const view = this.view;
    const ahead = leader(latest(view.entries));
    if (latest(view.entries).winners) openDialog("stranded");
    else if (ahead === null || view.keypad === "result") openDialog("winners");
    else this.#won([ahead + 1, ahead + 3]);
  }

  /** @param {number[]} picked */
  async #swap([one, other]) {
    const { game, round } = this.state;
    const seats = [...this.state.seats];
    [seats[one - 1], seats[other - 1]] = [seats[other - 1], seats[one - 1]];
    const [was, warning] = [this.state.seats, swapWarning(this.view, seats)];
    if (warning && !(await ask(warning))) return;
    // The dice stay with whoever is rolling, and go on from where the last roller really sits.
    const moved = (/** @type {number} */ seat) => (seat === one ? other : seat === other ? one : seat);
    const { next, outcome } = latest(this.view.entries);
    const passed = outcome && this.state.effects[outcome].ends_turn;
    const turn = next ? { next_seat: passed ? (moved(((next + 2) % 4) + 1) % 4) + 1 : moved(next) } : {};
    if (await this.#sendNow({ do: "reseat", game, round, table: this.score.table, seats, was, ...turn }))
      this.#firstSeat &&= moved(this.#firstSeat);
    this.draw();
  }

  /** @param {number} bunco @param {number} seat */
  async #recredit(bunco, seat) {
    const [was, player] = [latest(this.view.entries).buncos[bunco - 1], this.state.seats[seat - 1]];
    if (!was || !player) return;
    const { entries } = this.view;
    const after = latest(fold(this.state, entries, [this.#command("recredit", { bunco, was, player })]));
    const warning = recreditWarning(this.state, entries, after, bunco);
    if (warning && !(await ask(warning))) return;
    this.#tap("recredit", { bunco, was, player });
    toast(`That ${this.state.words.bunco} is now ${this.state.names[seat - 1]}'s, and its points go with it.`);
  }

  async #throw() {
    const view = this.view;
    const seat = this.state.appThrows ? seatToRoll(view) : view.keypad === "rolls" ? rollerOf(view) : null;
    if (!seat && view.keypad === "rolls" && !this.state.appThrows)
      return toast("Tap who rolls first, then try again.", true);
    if (this.#throwing) return;
    this.#throwing = true;
    byId("pad").classList.add("shaking");
    const thrown = seat ? await this.#sendNow(this.#command("roll", { seat })) : await this.#looseThrow();
    this.#throwing = false;
    this.#leftOnTop = thrown?.id ?? this.#leftOnTop;
    document.getElementById("pad")?.classList.remove("shaking");
    if (!thrown || this.state.appThrows || !document.getElementById("throw")) return;
    drawDice(byId("throw-dice"), thrown.dice, this.state.target);
    const { aBunco, mini, wipeout } = this.state.words;
    const said = { one: "one point", two: "two points", bunco: aBunco, mini, wipeout, miss: "" };
    const rolled = said[/** @type {Outcome} */ (thrown.outcome)];
    const worth = rolled ? `That's ${rolled}. Tap Close, then add it to the score.` : "No points. Pass the dice.";
    setText(byId("throw-text"), seat ? `${this.state.names[seat - 1]}'s roll has been scored.` : worth);
    openDialog("throw");
  }

  async #looseThrow() {
    try {
      const answer = await (await postJson(`${ROOT}/n/${this.state.night}/throw`, {})).json();
      return answer.error ? toast(answer.error.message, true) : answer;
    } catch {
      toast(NEEDS_A_CONNECTION, true);
    }
  }

  /** @param {number} team @param {Outcome} outcome */
  async #forTheTeam(team, outcome) {
    await this.#tap("tally", { seat: team + 1, outcome });
    const asksWho = outcome === "bunco" && latest(this.view.entries).outcome === "bunco" && !this.view.cutOff;
    if (asksWho && document.getElementById("call-bunco")) openDialog("call-bunco");
  }

  /** @param {Keypad} keypad */
  #chooseKeypad(keypad) {
    keep(keypadKey(this.state), keypad);
    if (this.view.keypad !== keypad)
      toast("You've already added points this round, so tracking each roll will start next round.");
    this.draw();
  }

  /** @param {string} words a key's data-tap @param {number[]} [picked] the seats checked in its dialog */
  press(words, picked = []) {
    const [what, first, second] = words.split(" ");
    if (!(what === "throw" && byId("throw").hasAttribute("open"))) closeDialogs();
    switch (what) {
      case "points":
        return this.#tap("tally", { team: first === "0" ? "A" : "B", points: Number(second) });
      case "who":
        return this.state.nameless
          ? this.#forTheTeam(Number(first), /** @type {Outcome} */ (second))
          : openDialog(`who-${first}-${second}`);
      case "tally":
        return this.#tap("tally", { seat: Number(first), outcome: /** @type {Outcome} */ (second) });
      case "first":
        this.#firstSeat = Number(first);
        return this.draw();
      case "roll":
        return this.#tap("roll", { seat: rollerOf(this.view) ?? 1, outcome: /** @type {Outcome} */ (first) });
      case "undo":
        if (this.view.entries.length > 1) this.#tap("undo");
        if (latest(this.view.entries).kind === "start") this.#firstSeat = null;
        return this.draw();
      case "play-on":
        this.#leftOnTop = latest(this.view.entries).id;
        return latest(this.view.entries).winners ? this.#tap("undo") : undefined;
      case "rollers":
        drawRollers(this.view);
        return openDialog("rollers");
      case "recredit":
        return this.#recredit(Number(first), Number(second));
      case "tie-break":
        return this.#sendNow(this.#command("tie_break", { begun: first === "yes" }));
      case "won":
        return this.#won([Number(first) + 1, Number(first) + 3]);
      case "winners":
        return this.#won(picked);
      case "finish":
        return this.#finish();
      case "swap":
        return this.#swap(picked);
      case "throw":
        return this.#throw();
      case "keypad":
        return this.#chooseKeypad(/** @type {Keypad} */ (first));
    }
  }
}
