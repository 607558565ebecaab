/** What the pad says: the referee's call in plain words. */

import { latest, leader } from "./fold.js";

/** The referee's calls while turns are owed. Each is also the key of its line in the rules. */
const TURNS_OWED = ["tie_break", "once_around", "finish_turn"];
const FACES = ["ones", "twos", "threes", "fours", "fives", "sixes"];

/** @param {number} count @param {string} thing */
const counted = (count, thing) => `${count} ${thing}${count === 1 ? "" : "s"}`;

/** @param {string} words */
export const cap = (words) => words[0].toUpperCase() + words.slice(1);

/** @param {string} words */
export const shout = (words) => `${cap(words)}!`;

/** @param {PadState} state @param {number} team */
export const teamName = (state, team) =>
  state.nameless ? state.names[team] : `${state.names[team]} & ${state.names[team + 2]}`;

/** Winners, then losers. @param {PadState} state @param {Occupant[]} winners */
export function pairNames(state, winners) {
  // The teams as seated come first, since one ghost cannot be told from another.
  const secondTeamWon = [1, 3].every((seat, place) => state.seats[seat] === winners[place]);
  const seats = secondTeamWon ? [1, 3, 0, 2] : [0, 2, 1, 3];
  const won = winners.flatMap((winner) => {
    const place = seats.findIndex((seat) => state.seats[seat] === winner);
    return place < 0 ? [] : seats.splice(place, 1);
  });
  return [won, seats].map((pair) => pair.map((seat) => state.names[seat]).join(" & "));
}

/** @param {PadState} state @param {string} player */
export const nameOf = (state, player) => state.names[state.seats.indexOf(player)] ?? "An earlier player";

/** Seats may have been swapped since. @param {PadState} state @param {Entry} entry */
export const whoRolled = (state, { roller, seat }) => (roller ? nameOf(state, roller) : state.names[(seat ?? 1) - 1]);

/** @param {PadState} state @param {Entry[]} entries */
export function lastEntry(state, entries) {
  const { seat, team, outcome, points } = latest(entries);
  if (team === null) return "";
  if (!seat || !outcome)
    return `+${points[team] - (entries[entries.length - 2]?.points[team] ?? 0)} for ${teamName(state, team)}`;
  const name = whoRolled(state, latest(entries));
  if (outcome === "miss") return `${name} missed`;
  if (outcome === "one" || outcome === "two") return `${name} scored ${state.effects[outcome].points}`;
  return `${name} rolled ${outcome === "bunco" ? state.words.aBunco : state.words[outcome]}`;
}

/** A pad's ids have a form of their own. Any other entry was made on the laptop. @param {Entry} entry */
const isFromAPhone = ({ id }) => /^[a-z0-9]{5}-[a-z0-9]{9}$/.test(id ?? "");

/** @param {View} view */
export const rollerOf = (view) => latest(view.entries).next ?? view.firstSeat;

/** The table has said who rolls first, and Undo asks again. @param {View} view */
export const awaitsFirstRoll = ({ keypad, firstSeat, entries }) =>
  keypad === "rolls" && firstSeat !== null && latest(entries).kind === "start";

/** @param {View} view */
function whoseTurn(view) {
  const seat = rollerOf(view);
  if (!seat && view.state.lesson) return "You roll first";
  if (!seat)
    return view.state.appThrows && !("first_roll" in view.state.ownLines)
      ? "Anyone may roll first"
      : "Who rolls first?";
  const { outcome, seat: rolled, roller } = latest(view.entries);
  const again =
    outcome &&
    !view.state.effects[outcome].ends_turn &&
    (roller ? roller === view.state.seats[seat - 1] : rolled === seat);
  if (view.state.me && view.state.seats[seat - 1] === view.state.me) return again ? "Roll again!" : "Your turn!";
  return `${view.state.names[seat - 1]}${again ? " rolls again" : "'s turn"}`;
}

/** The head table has the points that ring the bell, but is offline. @param {View} view */
export const mustRing = ({ state, score, entries, cutOff }) =>
  cutOff &&
  !score.bell &&
  score.table === 1 &&
  entries.some(({ points }) => Math.max(...points) >= (state.bellAt ?? Infinity));

/** @param {View} view */
export const asksAboutTieBreak = ({ state, score, entries, cutOff }) =>
  score.inDoubt && !("tie_break" in state.ownLines) && !state.appThrows && !cutOff && !latest(entries).winners;

/**
 * Whether the turn in which that Bunco was rolled had other rolls. It may have, if the pad no longer holds that turn.
 * @param {PadState} state @param {Entry[]} entries @param {number} bunco
 */
function sharesItsTurn(state, entries, bunco) {
  const place = entries.findIndex(({ buncos }) => buncos.length >= bunco);
  if (place === 0) return !entries[0].tallied;
  const goesOn = (/** @type {Entry} */ one, /** @type {Entry | undefined} */ next) =>
    one.kind === "roll" && next?.kind === "roll" && one.outcome !== null && !state.effects[one.outcome].ends_turn;
  return goesOn(entries[place - 1], entries[place]) || goesOn(entries[place], entries[place + 1]);
}

/**
 * What to ask before a Bunco goes to another player, if there is anything that the table might not expect.
 * @param {PadState} state @param {Entry[]} entries @param {Entry} after @param {number} bunco
 */
export function recreditWarning(state, entries, after, bunco) {
  const before = latest(entries);
  const [from, to] = [before, after].map(({ buncoTeams }) => buncoTeams[bunco - 1]);
  const leavesRolls = from !== null && to !== null && from !== to && sharesItsTurn(state, entries, bunco);
  const name = nameOf(state, after.buncos[bunco - 1]);
  const warnings = [
    leavesRolls &&
      `Only the ${state.words.bunco} moves. The other rolls in that turn stay with ${teamName(state, from)}. ` +
        `If ${name} rolled those too, tap No, then undo the turn and enter it again.`,
    resultWarning(state, before, after),
  ].filter(Boolean);
  return warnings.length ? `${warnings.join(" ")} Give the ${state.words.bunco} to ${name}?` : null;
}

/** If a change puts the other team ahead of a confirmed result. @param {PadState} state @param {Entry} was @param {Entry} now */
function resultWarning(state, was, now) {
  if (!now.winners || leader(was) === leader(now)) return null;
  const [winners] = pairNames(state, now.winners);
  return `That makes it ${now.points.join(" to ")}. ${winners} stay the winners until you tap Undo and confirm again.`;
}

/** What a swap of seats does to the points, if anything. @param {View} view @param {Occupant[]} seats */
export function swapWarning({ state, entries }, seats) {
  const { points } = latest(entries);
  const sameTeams = [0, 2].every((place) => state.seats.indexOf(seats[place]) % 2 === 0);
  if (sameTeams || !points.some(Boolean)) return null;
  const name = (/** @type {number} */ place) => (seats[place] ? nameOf(state, seats[place] ?? "") : "Ghost");
  const [a, b] = [0, 1].map((team) => `${name(team)} & ${name(team + 2)} ${points[team]}`);
  return `Points stay with the seats, so it will be ${a}, ${b}. Swap seats anyway?`;
}

/** @typedef {{title: string, text: string, threeLines?: boolean}} Call */

/** With no laptop to referee, the table gets the rules, and still whose turn it is. @param {View} view @param {string} waiting @returns {Call} */
function offlineCall(view, waiting) {
  const turn = view.keypad === "rolls" ? whoseTurn(view) : "";
  const { bell, ring } = view.state.words;
  const headed = (/** @type {string} */ news) => `${news} ${turn}`.trim();
  if (view.state.firstPoint && view.score.owed && leader(latest(view.entries)) !== null)
    return { title: view.trouble || "Offline · The round is over", text: `The tie is broken. ${waiting}` };
  if (view.score.bell) return { title: view.trouble || headed(`Offline · ${shout(bell)}`), text: "", threeLines: true };
  if (view.timeIsUp) return { title: headed("Offline · Time's up!"), text: "", threeLines: true };
  if (mustRing(view))
    return {
      title: headed(shout(ring)),
      text: `You've reached ${view.state.bellAt}, but this phone is offline. ${cap(ring)} yourself.`,
    };
  const title = view.trouble || (turn ? `Offline · ${turn}` : "Offline: keep scoring");
  return { title, text: `This phone won't get the ${bell}, so listen for it. ${waiting}` };
}

/** The referee knows only the usual rules, so it leaves a reworded one to the table. @param {View} view @returns {Call | null} */
function ownCall(view) {
  const { ownLines, words } = view.state;
  const { call } = view.score;
  if (TURNS_OWED.includes(call) && call in ownLines) {
    const turn = view.keypad === "rolls" || view.state.appThrows ? whoseTurn(view) : "";
    return { title: `${call === "tie_break" ? "Tie-break!" : shout(words.bell)} ${turn}`.trim(), text: ownLines[call] };
  }
  if (call === "over" && TURNS_OWED.some((key) => key in ownLines))
    return { title: shout(words.bell), text: "When your table has finished, confirm the winners." };
  return null;
}

/** @param {View} view @returns {Call} */
export function callOf(view) {
  const { state, score, entries, keypad } = view;
  const now = latest(entries);
  const { bell, bunco } = state.words;
  const waiting = view.unsent ? `${counted(view.unsent, "tap")} saved on this phone.` : "";
  if (state.lesson) {
    const call = score.call === "tie_break" ? "Tie-break: " : score.bell ? `${shout(bell)} ` : "";
    return {
      title: now.winners ? "Your team won" : call + whoseTurn(view),
      text: state.lesson,
    };
  }
  if (now.winners && score.falseBell && !score.bell)
    return {
      title: `Never mind the ${bell}`,
      text: "The round isn't over yet. Tap “Keep playing” to go back to scoring.",
    };
  if (now.winners) {
    const title = `${pairNames(state, now.winners)[0]} won`;
    const saved = score.falseBell
      ? `The round went on after the first ${bell}. If you kept playing, tap Undo.`
      : "The result is in.";
    return { title, text: view.cutOff ? `No connection. ${waiting}` : view.unsent ? "Sending…" : saved };
  }
  if (view.cutOff && state.appThrows)
    return { title: "No connection", text: "The app rolls for you until you're back." };
  if (view.cutOff) return offlineCall(view, waiting);
  const turn = whoseTurn(view);
  if (asksAboutTieBreak(view))
    return {
      title: "Are you playing a tie-break?",
      text: score.owed ? `If so: ${turn}${state.firstPoint ? "" : ` (${counted(score.owed, "turn")} to go)`}` : turn,
    };
  const own = ownCall(view);
  if (own) return own;
  const ahead = leader(now);
  switch (score.call) {
    case "tie_break":
      if (state.firstPoint)
        return { title: `Tie-break: ${turn}`, text: "It was a tie, so the first roll that scores wins." };
      return {
        title: `Tie-break: ${turn}`,
        text: `It was a tie, so all four ${state.oneRoll ? "roll once" : "take a turn"}. ${counted(score.owed, state.oneRoll ? "roll" : "turn")} to go.`,
      };
    case "finish_turn":
      return { title: `${shout(bell)} ${turn}`, text: "Finish this turn: keep rolling until you miss." };
    case "once_around":
      if (keypad !== "rolls" && !state.appThrows) break;
      return {
        title: `${shout(bell)} ${turn}`,
        text: "Don't stop yet. Anyone who hasn't had a turn this round still gets one.",
      };
    case "over":
      return {
        title: "The round is over",
        text: `${ahead === null ? "" : `${teamName(state, ahead)} are ahead. `}Add any roll you forgot, then tap Confirm.`,
      };
  }
  if (score.bell) return { title: shout(bell), text: "", threeLines: true };
  const other = !state.appThrows && isFromAPhone(now) && !now.id?.startsWith(view.phone);
  const whoStarts = now.kind === "start" ? (state.ownLines.first_roll ?? "") : "";
  const text = whoStarts || `${lastEntry(state, entries)}${other ? " (on another phone)" : ""}`;
  if (awaitsFirstRoll(view)) return { title: turn, text: "Wrong player? Tap Undo." };
  if (keypad === "rolls" || state.appThrows) return { title: turn, text };
  const hint =
    keypad === "count"
      ? "Add points under the team that rolled them."
      : `Tap each ${bunco} as it's rolled. After the ${bell}, tap who won.`;
  return { title: `Roll ${FACES[state.target - 1]}`, text: text || hint };
}

/** The question to ask before a result is taken, if there is one. @param {View} view @param {string} pair */
export function doubtAbout({ state, score, keypad, cutOff }, pair) {
  const { bell, ring, bellHasRung } = state.words;
  const question = `Finish now, with ${pair} as the winners?`;
  if (cutOff && !score.bell) return `Only finish if ${bellHasRung} and all turns are done. ${question}`;
  if (!score.bell)
    return `${score.table === 1 ? `This will ${ring} for everyone.` : `There's been no ${bell} yet.`} ${question}`;
  const owed = keypad === "rolls" && TURNS_OWED.includes(score.call) && !(score.call in state.ownLines);
  return owed ? `Someone still has a turn to play. ${question}` : null;
}

/** @param {View} view */
export function secondScorer({ state, entries }) {
  const last = lastEntry(state, entries);
  const cause = isFromAPhone(latest(entries)) ? "Another phone is scoring this table" : "The saved score has changed";
  return `${cause}${last && ` (${last})`}. Count your tap too, and keep score on this phone?`;
}

/** @param {PadState} state @param {Tap["saw"]} version */
function inShort(state, { points, buncos, winners }) {
  const rolled = buncos.length
    ? `, with ${buncos.length} ${state.words[buncos.length === 1 ? "bunco" : "buncos"]}`
    : "";
  return `${points.join(" to ")}${rolled}${winners ? `, and ${pairNames(state, winners)[0]} won` : ""}`;
}

/** @param {PadState} state @param {Score} score the restored night's @param {Tap[]} held */
export function lostTapsQuestion(state, score, held) {
  const [saved, phone] = [latest(score.entries), held[held.length - 1].saw].map((each) => inShort(state, each));
  const missing = `The night was restored, and the app is missing ${counted(held.length, "tap")} from this phone.`;
  return `${missing} This phone has ${phone}. The saved score is ${saved}.`;
}

/** For the Speaker, when the laptop cannot be reached. @param {View} view */
export function totals({ state, entries, unsent }) {
  const now = latest(entries);
  const buncos = now.buncos.map((player) => nameOf(state, player));
  return [
    ...[0, 1].map((team) => `${teamName(state, team)}: ${now.points[team]}`),
    `${cap(state.words.buncos)}: ${buncos.join(", ") || "none"}`,
    now.winners ? `Winners: ${pairNames(state, now.winners)[0]}` : "No result yet",
    `${counted(unsent, "tap")} not sent`,
  ].join("\n");
}
