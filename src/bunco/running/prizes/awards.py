"""The prizes as every screen and page lists them, and the warning when a correction undercuts one."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from bunco.game.fields import PlayerId
from bunco.game.money.pot import cash_for
from bunco.game.prizes import barred, misfits
from bunco.game.rounds.known import Known
from bunco.game.rules.prize_list import Prize
from bunco.game.state.night import Night, Won
from bunco.running.names.shown import Names
from bunco.running.roll_order import order_is_known
from bunco.running.situation import Situation
from bunco.words.counts import figure
from bunco.words.money import dollars


class PrizeLine(NamedTuple):
    prize: Prize
    gift: str | None
    donor: str | None
    given: bool
    winners: tuple[PlayerId, ...]
    won_with: str
    cents: int  # for each winner; or, until it is given, in all

    @property
    def reward(self) -> str:
        """What is won: its cash, its gift or both."""
        cash = dollars(self.cents) + (" each" if len(self.winners) > 1 else "") if self.cents else None
        return " and ".join(filter(None, (cash, self.gift)))

    @property
    def in_full(self) -> str:
        return ", ".join(filter(None, (self.reward, self.donor and f"given by {self.donor}")))


def prize_lines(night: Night) -> list[PrizeLine]:
    cash = cash_for(night)
    return [
        PrizeLine(
            prize=prize,
            gift=night.details.gifts.get(prize.key),
            donor=night.details.donors.get(prize.key),
            given=won is not None,
            winners=won.winners if won else (),
            won_with=_won_with(night, prize, won) if won else "",
            cents=won.cents if won else cash[prize.key],
        )
        for prize, won in zip_longest(night.prizes, night.ceremony.awards)
    ]


def _won_with(night: Night, prize: Prize, won: Won) -> str:
    """Only what is known to be true."""
    if won.winner is None or won.drawn:
        return "drawn at random" if won.winner else ""
    is_known = order_is_known(night, prize, ()) if prize.in_order else Known(night).has(won.winner, prize)
    figures = {figure(night, prize, player) for player in won.winners} if is_known else set()
    rolled = "after a roll-off" if any(throw.player == won.winner for throw in won.throws) else ""
    how = "sharing the prize" if len(won.winners) > 1 else rolled
    return ", ".join(filter(None, (figures.pop() if len(figures) == 1 else "", how)))


class Undercut(NamedTuple):
    won: Won
    due: tuple[PlayerId, ...]


def undercut(night: Night) -> list[Undercut]:
    """Prizes that the record, as far as it is known, would now give to somebody else."""
    found, known, awards = [], Known(night), night.ceremony.awards
    for won, due in misfits(night):
        prize = night.prize(won.prize)
        if prize.in_order:
            sure = order_is_known(night, prize, barred(prize, awards[: awards.index(won)]))
        else:
            sure = all(known.has(player, prize) for player in due)
        if sure:
            found.append(Undercut(won, due=due))
    return found


def whom(names: Names, due: Sequence[PlayerId]) -> str:
    return f"a tie between {names.few(due, 6)}" if len(due) > 1 else names.listed(due)


def undercut_prizes(now: Situation) -> list[str]:
    night, names = now.night, now.names
    return [
        f"{night.prize(won.prize).label} went to {names.few(won.winners, 6)}, but after a "
        f"correction, the scores point to {whom(names, due)}. The prize stays as given unless you undo it."
        for won, due in undercut(night)
    ]
