"""The money that a guest list tells of, and that the night has not recorded yet."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from bunco.game.commands import Command
from bunco.game.fields import Method, PlayerId
from bunco.game.guests import Player
from bunco.game.money import fees_by_guest, made, total
from bunco.game.night import Night
from bunco.game.reading import command
from bunco.running.list_matching import Listed


class ListPayment(NamedTuple):
    player: PlayerId
    cents: int  # less than 0 for a refund
    method: Method | None
    may_be_recorded: bool = False  # by the host, who then noted it in her list too

    def recorded(self, method: Method | None = None) -> Command:
        method = method or self.method or "online" if self.cents >= 0 else self.method
        return command("pay", player=self.player, cents=self.cents, method=method, from_list=True)


def list_payments(night: Night, matched: Iterable[tuple[Player, Sequence[Listed]]]) -> Iterator[ListPayment]:
    """A list gives totals, so only the change since the last one is news."""
    fees = fees_by_guest(night)
    for guest, entries in matched:
        amounts, theirs = [entry.cents for entry in entries if entry.cents is not None], fees.get(guest.id, [])
        change, by_hand = sum(amounts) - sum(each.listed for each in theirs), [p for p in made(theirs) if not p.listed]
        if change > 0:
            method = next((entry.method for entry in entries if entry.method), None)
            yield ListPayment(guest.id, cents=change, method=method, may_be_recorded=total(by_hand) > 0)
        # Of a guest who was joined from two lists, one list knows only its own part.
        elif change < 0 and amounts and len(amounts) >= sum(row.paid for row in guest.rows):
            method = next(each.method for each in theirs if each.listed > 0)
            same_way = [each for each in by_hand if each.method == method]
            refund = min(-change + min(0, total(same_way)), total([p for p in theirs if p.listed]), total(theirs))
            if refund > 0:
                yield ListPayment(guest.id, cents=-refund, method=method)
