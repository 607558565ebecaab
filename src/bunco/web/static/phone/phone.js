/** A guest's or a table's phone. Any of its pages delivers the taps that are waiting; the pad also makes them. */

import { whenTimeIsUp } from "../page/clocks.js";
import { all, closeDialogs, on, toast } from "../page/dom.js";
import { outdateFetch, page, refresh, whenShown } from "../page/page.js";
import { news, ping } from "../page/socket.js";
import { ring } from "../party/party.js";
import { latest } from "./fold.js";
import { offerLostTaps } from "./lost_taps.js";
import { Outbox } from "./outbox.js";
import { Pad } from "./pad.js";

/** @type {Pad | null} */
let pad = null;
/** The latest news, which may be ahead of the page. @type {Score | null} */
let heard = null;
let doubt = 0;
/** @type {string[]} */
let told = [];
/** The round in play when the sheet was last shown, if the night is online. */
let shownRound = onlineRound();
/** Whether it was this player's turn when last heard. The first news may already be later than the page. */
let wasDue = all("[data-due]").length > 0;

// Another guest may join in another tab, and this one must keep showing its own guest.
if (page().dataset.mine && !location.search) history.replaceState(null, "", page().dataset.mine);

const outbox = new Outbox(page().dataset.night ?? "", outboxChanged, (code, message) => {
  const cause = code === "stale" ? "Someone else changed this table's score first." : message;
  toast(`${cause} Your tap didn't count, but the app kept a note of it. Please check the score.`, true);
  refresh();
});

function outboxChanged() {
  pad?.draw();
  offerLostTaps(outbox, () => pad);
  // A saved tap that the socket has not reported means that the socket may be dead.
  clearTimeout(doubt);
  doubt = setTimeout(() => {
    if (pad && outbox.taps.some((tap) => tap.seq && pad && tap.seq > pad.score.seq)) {
      refresh();
      ping();
    }
  }, 1500);
}

whenShown(() => {
  const text = document.getElementById("pad")?.dataset.state;
  const state = text ? /** @type {PadState} */ (JSON.parse(text)) : null;
  if (pad && !(state && pad.follows(state.score))) {
    closeDialogs(); // an open question belongs to the round that has gone
    pad = null;
  }
  if (state) {
    outbox.table = state.score.table;
    pad ??= new Pad(state, outbox);
    pad.state = state;
    pad.hear(state.score);
    if (heard?.opening === state.score.opening) pad.hear(heard);
    pad.draw();
  }
  outbox.forgetUpTo(Number(page().dataset.seen));
  outbox.hear(page().dataset.opening ?? "");
  // The pad has no room for a banner.
  const telling = all("[data-tell]").map((each) => each.dataset.tell ?? "");
  for (const text of telling) if (!told.includes(text)) toast(text);
  told = [...telling, ...all(".announcement").map((each) => each.textContent)];
  const round = onlineRound();
  if (round && round !== shownRound) goToTheDice();
  shownRound = round;
});

function onlineRound() {
  return all("[data-seat]").length ? page().dataset.ring?.split("|")[0] : undefined;
}

/** Online, a player who is reading their sheet is taken back when a round starts or their turn comes. */
function goToTheDice() {
  location.assign(all("[data-seat]")[0].getAttribute("href") ?? "");
}

news.addEventListener("score", (event) => {
  const score = /** @type {Score} */ (/** @type {CustomEvent} */ (event).detail);
  if (!pad && heard?.bell !== score.bell) outdateFetch();
  heard = score;
  if (pad) {
    pad.hear(score);
    outbox.forgetUpTo(pad.score.seq);
    return pad.draw();
  }
  const seat = all("[data-seat]")[0]?.dataset.seat;
  const isDue = String(latest(score.entries).next) === seat;
  if (isDue && !wasDue) return goToTheDice();
  wasDue = isDue;
  const banner = document.getElementById("rung");
  if (banner) banner.hidden = !score.bell;
  ring(`${score.token}|${score.bell ? "bell" : "open"}`);
});

news.addEventListener("clash", (event) => {
  if (pad && !(/** @type {CustomEvent} */ (event).detail.id?.startsWith(pad.phone)))
    toast("Another phone is scoring this table too. Please pick just one scorekeeper.");
});

news.addEventListener("link", () => {
  pad?.draw();
  outbox.send();
});
addEventListener("storage", () => pad?.draw());
whenTimeIsUp(() => pad?.draw());
setInterval(() => pad?.state.appThrows && pad.draw(), 500);

on("click", "button[data-tap]", (button) => pad?.press(button.dataset.tap));
on("submit", "form[data-tap]", (form, event) => {
  event.preventDefault();
  pad?.press(form.dataset.tap, new FormData(form).getAll("seat").map(Number));
});

outbox.send();

// A phone has a form only for handing in a sheet, which can be sent even if this does not come.
whenShown(() => all("form[action]").length && import("../page/saving.js").catch(() => {}));
