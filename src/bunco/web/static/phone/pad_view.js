/** Draws the pad. */

import { all, announce, byId, setText } from "../page/dom.js";
import { latest, leader } from "./fold.js";
import {
  asksAboutTieBreak,
  awaitsFirstRoll,
  callOf,
  cap,
  lastEntry,
  mustRing,
  nameOf,
  pairNames,
  rollerOf,
  teamName,
  totals,
} from "./pad_words.js";

/** @param {HTMLElement} tray @param {number[]} dice @param {number} target */
export function drawDice(tray, dice, target) {
  const faces = /** @type {HTMLTemplateElement} */ (byId("faces")).content.children;
  tray.replaceChildren(...dice.map((face) => faces[face - 1].cloneNode(true)));
  for (const [place, face] of dice.entries()) tray.children[place].classList.toggle("hit", face === target);
}

/** @param {string} tap */
const key = (tap) => /** @type {HTMLButtonElement} */ (all(`#pad [data-tap="${tap}"]`)[0]);

/** The seat that this phone may roll for now, when the app throws. @param {View} view */
export function seatToRoll({ state, entries }) {
  const now = latest(entries);
  const mine = state.me ? state.seats.indexOf(state.me) + 1 : 1;
  const seat = now.next ?? mine;
  return !now.winners && (!state.me || seat === mine) ? seat : null;
}

/** @param {View} view */
function drawTheAppsDice(view) {
  const { state, score } = view;
  const now = latest(view.entries);
  const thrown = [...view.entries].reverse().find((entry) => entry.dice);
  const tray = byId("thrown");
  if (tray.dataset.entry !== `${score.token} ${thrown?.id}`) {
    tray.dataset.entry = `${score.token} ${thrown?.id}`;
    drawDice(tray, thrown?.dice ?? [state.target, state.target, state.target], state.target);
    tray.classList.toggle("idle", !thrown);
  }
  const head = document.getElementById("head");
  const comes = "bell" in state.ownLines ? "" : ` ${cap(state.words.bellRings)} ${state.bellComes}.`;
  const { headTable } = state.words;
  const where = score.table === 1 ? `You're at the ${headTable}` : `${cap(headTable)}: ${score.head.join(" to ")}`;
  if (head) setText(head, `${where}.${comes}`);
  if (state.lesson) return;

  const left = Math.ceil((score.rollsIn ?? Number.POSITIVE_INFINITY) - (performance.now() - view.heardAt) / 1000);
  const mine = seatToRoll(view) !== null;
  const roller = now.next && state.seats[now.next - 1] ? state.names[now.next - 1] : "";
  let label = now.winners ? "Waiting for the next round" : mine ? "Roll" : `${roller || "The ghost"} is rolling`;
  if (!now.winners && !view.cutOff && left <= 15 && (mine || roller)) {
    label = mine ? `Roll! Or the app will in ${Math.max(0, left)}` : `Waiting for ${roller}: ${Math.max(0, left)}`;
  }
  key("throw").disabled = !mine || view.cutOff;
  setText(key("throw"), label);
}

/** @param {View} view */
function drawFinish(view) {
  const { state, score, entries, keypad } = view;
  const now = latest(entries);
  const ahead = leader(now);
  const finish = key("finish");
  key("undo").disabled = entries.length < 2 && !awaitsFirstRoll(view);
  if (state.nameless) return;
  let label = score.bell && ahead !== null ? `Confirm: ${teamName(state, ahead)} won` : "Finish the round";
  if (keypad === "result") label = "Pick winners by name";
  if (now.winners) label = view.cutOff ? `Show the ${state.words.speaker}` : "✓ Confirmed";
  const [verb, ...rest] = label.startsWith("Confirm: ") ? ["Confirm: ", label.slice("Confirm: ".length)] : [label];
  if (finish.textContent !== label)
    finish.replaceChildren(
      verb,
      ...rest.map((textContent) => Object.assign(document.createElement("span"), { textContent })),
    );
  finish.disabled = Boolean(now.winners) && !view.cutOff;
  finish.className =
    !now.winners && keypad !== "result" && ahead !== null && ["bell", "over"].includes(score.call) ? "primary" : "";
  for (const button of all('[data-tap^="keypad"]'))
    button.setAttribute("aria-pressed", String(button.dataset.tap === `keypad ${keypad}`));
  setText(byId("totals"), totals(view));
}

/** For each of this round's Buncos, the others who might have rolled it. @param {View} view */
export function drawRollers({ state, entries }) {
  const { buncos } = latest(entries);
  const make = (/** @type {string} */ tag, /** @type {object} */ fields) =>
    Object.assign(document.createElement(tag), fields);
  const parts = buncos.flatMap((was, place) => {
    const row = make("div", { className: "thirds pick-one" });
    for (const [seat, player] of state.seats.entries()) {
      if (!player || player === was) continue;
      const button = row.appendChild(make("button", { type: "button", textContent: state.names[seat] }));
      button.dataset.tap = `recredit ${place + 1} ${seat + 1}`;
    }
    const which = buncos.length > 1 ? `${cap(state.words.bunco)} ${place + 1}` : `The ${state.words.bunco}`;
    return [make("p", { textContent: `${which} is marked as ${nameOf(state, was)}'s. Tap the right name.` }), row];
  });
  byId("roller-list").replaceChildren(...parts);
}

/** @type {string | undefined} */
let spoken;

/** @param {View} view */
export function draw(view) {
  const { state, score, entries } = view;
  const now = latest(entries);
  const call = callOf(view);
  const roller = rollerOf(view);
  const stage = state.appThrows
    ? "app-throws"
    : !now.winners
      ? view.keypad
      : score.falseBell && !score.bell
        ? "false-bell"
        : "done";
  const holds = [
    stage,
    roller ? "rolling" : "first",
    call.threeLines && "three-lines",
    view.cutOff && "cut-off",
    asksAboutTieBreak(view) && "in-doubt",
    score.call === "tie_break" && "tie-break",
    view.keypad === "rolls" && ["over", "finish_turn"].includes(score.call) && score.wasAsked && "no-tie-break",
    now.buncos.length > 0 && "has-bunco",
  ];
  for (const part of all("[data-when]")) {
    part.hidden = !(part.dataset.when ?? "").split(" ").every((word) => holds.includes(word));
  }
  setText(byId("call-title"), call.title);
  setText(byId("call-text"), call.text);
  byId("call").className = ((score.bell || mustRing(view)) && !now.winners) || stage === "false-bell" ? "urgent" : "";
  byId("call").classList.toggle("asking", asksAboutTieBreak(view));
  byId("call").classList.toggle("crowded", Boolean(call.threeLines) && view.keypad === "rolls");
  for (const team of [0, 1]) {
    setText(byId(`points-${team}`), stage === "result" && !now.points[team] ? "–" : String(now.points[team]));
    const turn =
      (stage === "rolls" || stage === "app-throws") && !now.winners && roller !== null && (roller - 1) % 2 === team;
    byId(`team-${team}`).classList.toggle("turn", turn);
    const pair = document.getElementById(`pair-${team}`);
    if (pair && now.winners) setText(pair, pairNames(state, now.winners)[team]);
  }
  if (state.appThrows) drawTheAppsDice(view);
  else drawFinish(view);

  const said = [0, 1].map((team) => `${teamName(state, team)} ${now.points[team]}`).join(", ");
  if (spoken !== undefined && spoken !== said && now.kind !== "start")
    announce(`${lastEntry(state, entries)}. ${said}`);
  spoken = said;
}
