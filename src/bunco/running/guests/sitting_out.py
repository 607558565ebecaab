"""Who sits out when there are too few tables, and what that does to the prizes."""

from collections import Counter

from bunco.game.fields import PlayerId
from bunco.game.seating.turns import Turns, left_over
from bunco.game.state.night import Night
from bunco.running.situation import Situation
from bunco.words.counts import counted, spelled

SITS_OUT = "Sits out"  # in place of a guest's table
_NAMED = 6
_LONGEST_PRIZE = 3  # words. A longer name would make the sentence too long to take in.


def sitting_out(now: Situation) -> list[PlayerId]:
    """In the current round, or else the next. A guest who could take a free chair doesn't count."""
    night, roster = now.night, now.roster
    if not 0 < night.rules.most_tables <= len(roster.seating):
        return []
    waiting = [guest.id for guest in night.present if guest.id not in roster.table_of]
    extra = len(waiting) - _free_chairs(night)
    return sorted(waiting, key=Turns(night).place)[:extra] if extra > 0 else []


def _free_chairs(night: Night) -> int:
    if night.playing:
        return sum(table.seats.count(None) for table in night.tables if not table.done)
    # In a plan, a guest who hasn't come may never need that chair.
    return sum(not (player and night.players[player].here) for seats in night.laid_out for player in seats)


def who_sits_out(now: Situation) -> str | None:
    out = now.names.by_surname(sitting_out(now))
    return f"{now.names.few(out, _NAMED)} {'sit' if out[1:] else 'sits'} this round out." if out else None


def effect_on_wins(now: Situation) -> str | None:
    """One short sentence for the host, supposing that nobody else comes or goes."""
    night = now.night
    is_early = night.phase == "setup" and not night.coming  # so those who are expected count too
    guests = [guest.id for guest in night.players.values() if guest.here or (is_early and not guest.left)]
    labels = [prize.label for column in ("wins", "losses") for prize in night.prizes if column in prize.columns]
    if night.played_out or not (labels and left_over(night.rules, len(guests))):
        return None
    prize = labels[0] if len(labels[0].split()) <= _LONGEST_PRIZE else "a prize"
    missed = _rounds_missed(now, guests)
    least, gap = min(missed), max(missed) - min(missed)
    if not gap:
        return f"Everyone will play {counted(night.rules.rounds - least, 'round')}, with the same chance at {prize}."
    some = f"{spelled(sum(rounds > least for rounds in missed)).capitalize()} of you will play"
    if gap == 1:
        return f"{some} one round fewer, with less chance at {prize}."
    return f"{some} up to {spelled(gap)} rounds fewer, with less chance at {prize}."


def _rounds_missed(now: Situation, guests: list[PlayerId]) -> list[int]:
    """How many rounds each guest will have missed by the end. Rounds with unknown seats are shared in turn."""
    night, turns = now.night, Turns(now.night)
    known = [ended.table_of for ended in night.past.rounds if ended.tables]
    if night.seating:
        known.append(now.roster.table_of)
        turns.count_a_round(guests, [player for player in guests if player not in now.roster.table_of])
    missed = Counter(player for seated in known for player in guests if player not in seated)
    each, extra = divmod((night.rules.rounds - len(known)) * left_over(night.rules, len(guests)), len(guests))
    missed.update(sorted(guests, key=turns.place)[:extra])
    return [missed[player] + each for player in guests]
