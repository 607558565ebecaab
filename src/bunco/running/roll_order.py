"""Who had the foam die, and who rolled first or last, as far as the recorded rolls show."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from bunco.game.fields import Occupant, PlayerId
from bunco.game.rounds.known import all_on_record
from bunco.game.rules.prize_list import Prize
from bunco.game.rules.terms import Rolled
from bunco.game.state.credits import Credit, HandOver
from bunco.game.state.night import Night


class Holder(NamedTuple):
    """Who had the foam die last, among the players who can still win."""

    known: bool
    player: Occupant = None  # if it is known. None is nobody.
    maybe: tuple[PlayerId, ...] = ()  # if it is not: the possible holders, likeliest first
    passed: tuple[PlayerId, ...] = ()  # later holders who already have a prize, latest first


def last_holder(night: Night, out: Collection[PlayerId] = ()) -> Holder:
    """Goes back through the night until it finds a holder, or a stretch whose rolls were not all recorded."""
    passed: dict[PlayerId, None] = {}
    follows_rolls = not night.rules.rewords_the_die

    def unknown(maybe: Iterable[Occupant]) -> Holder:
        suggested = dict.fromkeys(player for player in maybe if player and player not in out and follows_rolls)
        return Holder(known=False, maybe=tuple(suggested), passed=tuple(passed))

    for stretch in reversed(range(night.stretch + 1)):
        passes = night.die_passes(stretch)[::-1]
        if not _is_complete(night, stretch):
            return unknown(_holder(each) for each in passes)
        for place, each in enumerate(passes):
            if isinstance(each, Credit) and each.player not in out and (rivals := _rivals(passes[place:], out)):
                return unknown([each.player, *rivals])
            for holder in each.holders if isinstance(each, HandOver) else (each.player,):
                if holder is None or holder not in out:
                    return Holder(known=True, player=holder, passed=tuple(passed))
                passed[holder] = None
            if isinstance(each, HandOver):
                # The holder was corrected by hand here, so the earlier recorded holders are only a guess.
                return unknown(map(_holder, (*passes[place + 1 :], *_just_before(night, stretch))))
    return Holder(known=True, passed=tuple(passed))


def _just_before(night: Night, stretch: int) -> list[Credit | HandOver]:
    """The last passes on record before that stretch, latest first, unless a round on paper lies between."""
    for earlier in reversed(range(stretch)):
        if (passes := night.die_passes(earlier)) or not _is_complete(night, earlier):
            return passes[::-1]
    return []


def order_is_known(night: Night, prize: Prize, out: Collection[PlayerId]) -> bool:
    """For the first or last of some roll: no round on paper, and no roll of unsure time, could change who is due."""
    if prize.follows_the_die:
        return last_holder(night, out).known
    assert prize.in_order
    for stretch in range(night.stretch + 1)[:: 1 if prize.direction == "first" else -1]:
        if not _is_complete(night, stretch, prize.in_order):
            return False
        if credits := [credit for credit in night.rolled(prize.in_order, stretch) if credit.player not in out]:
            return len({credit.player for credit in credits}) == 1 or not any(credit.or_since for credit in credits)
    return True


def _is_complete(night: Night, stretch: int, what: Rolled | None = None) -> bool:
    """Whether every roll of that kind was recorded. The default is the kind that moves the foam die."""
    if stretch % 2 == 0:
        return True
    if what is None and night.rules.rewords_the_die:
        return False
    if stretch == night.stretch:
        return not night.on_paper
    return all_on_record(night, stretch // 2, what or night.rules.foam_die_on)


def _holder(passed: Credit | HandOver) -> Occupant:
    return passed.holders[0] if isinstance(passed, HandOver) else passed.player


def _rivals(passes: Sequence[Credit | HandOver], out: Collection[PlayerId]) -> list[Occupant]:
    """Others who may have had the die after the first of these, since its own place in time is not sure."""
    first, rivals = passes[0], list[Occupant]()
    assert isinstance(first, Credit)
    since = first.or_since
    for other in passes[1:]:
        if since is None or not other.when.is_after(since):
            break
        if isinstance(other, HandOver):
            return [holder for holder in (*rivals, other.holders[0]) if holder != first.player]
        if other.player in out:
            continue
        rivals.append(other.player)
        if other.or_since is None:
            break
        since = other.or_since if since.is_after(other.or_since) else since
    return [rival for rival in rivals if rival != first.player]
