/** Adds the taps that the laptop has not confirmed to the entries that it has. */

/** @param {PadState} state @param {Entry} before @param {Command} command @param {boolean} passes @returns {Entry} */
function entryFor(state, before, command, passes) {
  const { seat = null, outcome = null } = command;
  const entry = { ...before, id: command.id, seat, roller: seat ? state.seats[seat - 1] : null, outcome, dice: null };
  if (command.winners) return { ...entry, kind: "result", team: null, winners: command.winners };

  const team = seat ? (seat - 1) % 2 : Number(command.team === "B");
  const effect = outcome ? state.effects[outcome] : { points: command.points ?? 0, ends_turn: false, wipes: false };
  const points = before.points.map((had, side) => (side !== team ? had : effect.wipes ? 0 : had + effect.points));
  const credited = seat && state.credited[seat - 1];
  const rolled = command.do === "roll" && seat;
  return {
    ...entry,
    kind: rolled ? "roll" : "tally",
    team,
    points,
    tallied: !rolled,
    next: rolled ? (effect.ends_turn || passes ? (seat % 4) + 1 : seat) : null,
    buncos: credited && outcome === "bunco" ? [...before.buncos, credited] : before.buncos,
    buncoTeams: credited && outcome === "bunco" ? [...before.buncoTeams, team] : before.buncoTeams,
    minis: credited && outcome === "mini" ? [...before.minis, credited] : before.minis,
  };
}

/**
 * Gives a Bunco to another roller, and its points to that roller's team. A wipeout since is left to the laptop.
 * @param {PadState} state @param {Entry[]} entries @param {Command} command
 */
function recredited(state, entries, { bunco = 0, was, player = "" }) {
  const place = bunco - 1;
  if (latest(entries).buncos[place] !== was) return entries;
  const from = latest(entries).buncoTeams[place];
  const to = from === null ? null : state.seats.indexOf(player) % 2;
  const worth = state.effects.bunco.points;
  return entries.map((entry, index) => {
    if (entry.buncos[place] !== was) return entry;
    const isTheRoll = entry.outcome === "bunco" && (entries[index - 1]?.buncos.length ?? place) === place;
    return {
      ...entry,
      ...(isTheRoll && entry.buncos.length === bunco ? { roller: player, team: to } : {}),
      ...(isTheRoll && entry.buncos.length === bunco && entry === latest(entries) && entry.next
        ? { next: state.seats.indexOf(player) + 1 }
        : {}),
      points: entry.points.map((had, team) => Math.max(0, had + worth * (Number(team === to) - Number(team === from)))),
      buncos: entry.buncos.map((roller, at) => (at === place ? player : roller)),
      buncoTeams: entry.buncoTeams.map((team, at) => (at === place ? to : team)),
    };
  });
}

/**
 * A tap applies only where its `after` fits, so one that the entries already hold is passed over.
 * @param {PadState} state @param {Entry[]} saved @param {Command[]} commands
 * @param {number} [owed] the tie-break turns left after the saved entries
 */
export function fold(state, saved, commands, owed = 0) {
  let entries = [...saved];
  for (const command of commands) {
    const last = latest(entries);
    if (command.after !== last.id) continue;
    if (command.do === "recredit") entries = recredited(state, entries, command);
    else if (command.do !== "undo")
      entries.push(entryFor(state, last, command, state.oneRoll && entries.length - saved.length < owed && owed > 0));
    else if (entries.length > 1) entries.pop();
  }
  return entries;
}

/** News holds only the last entries; the older ones are kept, for Undo. @param {Entry[]} known @param {Entry[]} news */
export function joined(known, news) {
  const overlap = known.findIndex(({ id }) => id !== null && id === news[0].id);
  // If the overlap itself has been rewritten, so may those before it have been.
  const [before, after] = [known[overlap], news[0]].map((entry) => String([entry?.buncos, entry?.points]));
  return [...known.slice(0, before === after ? overlap : 0), ...news];
}

/** @param {Entry[]} entries */
export const latest = (entries) => entries[entries.length - 1];

/** @param {Entry} entry @returns {number | null} */
export const leader = ({ points: [a, b] }) => (a === b ? null : Number(b > a));
