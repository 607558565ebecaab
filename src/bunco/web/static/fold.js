/** Adds the taps that the laptop has not confirmed to the entries that it has. */

/** @param {PadState} state @param {Entry} before @param {Command} command @returns {Entry} */
function entryFor(state, before, command) {
  const { seat = null, outcome = null } = command;
  const entry = { ...before, id: command.id, seat, outcome, dice: null };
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
    next: rolled ? (effect.ends_turn ? (seat % 4) + 1 : seat) : null,
    buncos: credited && outcome === "bunco" ? [...before.buncos, credited] : before.buncos,
    minis: credited && outcome === "mini" ? [...before.minis, credited] : before.minis,
  };
}

/**
 * A tap applies only where its `after` fits, so one that the entries already hold is passed over.
 * @param {PadState} state @param {Entry[]} saved @param {Command[]} commands
 */
export function fold(state, saved, commands) {
  const entries = [...saved];
  for (const command of commands) {
    const last = latest(entries);
    if (command.after !== last.id) continue;
    if (command.do !== "undo") entries.push(entryFor(state, last, command));
    else if (entries.length > 1) entries.pop();
  }
  return entries;
}

/** News holds only the last entries; the older ones are kept, for Undo. @param {Entry[]} known @param {Entry[]} news */
export function joined(known, news) {
  const overlap = known.findIndex(({ id }) => id !== null && id === news[0].id);
  return [...known.slice(0, Math.max(0, overlap)), ...news];
}

/** @param {Entry[]} entries */
export const latest = (entries) => entries[entries.length - 1];

/** @param {Entry} entry @returns {number | null} */
export const leader = ({ points: [a, b] }) => (a === b ? null : Number(b > a));
