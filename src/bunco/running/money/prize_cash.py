"""The fees that go out again as prizes: how much, how it is worked out, and when it has changed."""

import re
from fractions import Fraction
from math import ceil
from typing import NamedTuple
from urllib.parse import urlencode

from bunco.game.errors import malformed
from bunco.game.money.cash_book import fees_taken, owing
from bunco.game.money.payouts import prizes_paid
from bunco.game.money.pot import cash_each, cash_for, fixed_cash, for_the_pot, pot, to_share
from bunco.game.money.raffles import cash_of, raffle_of, sales, standing
from bunco.game.rules.prize_list import Prize
from bunco.game.state.night import Night
from bunco.running.actions import Action, Notice
from bunco.running.money.drawing import winner_of
from bunco.running.names.shown import Names
from bunco.words.money import cents_in, dollars, prizes_part


def has_cash_prizes(night: Night) -> bool:
    return any(prize.cents or prize.share for prize in night.prizes)


def prize_money(night: Night) -> int:
    """What the prizes have paid and will pay. The rest of the fees is not prize money."""
    cash = cash_for(night)
    return prizes_paid(night) + sum(cash[prize.key] for prize in night.prizes[len(night.ceremony.awards) :])


def pot_percent(fee: int, typed: str) -> float:
    """From "75%", "75" or, of a $4 fee, "$3"."""
    if not typed:
        return 100
    cents = None if "%" in typed else cents_in(typed)
    if found := re.fullmatch(r"([0-9]{1,3}(?:\.[0-9]{1,6})?) ?(%?)", typed):
        percent = Fraction(found[1])
        if not found[2] and 0 < percent * 100 <= fee and percent <= 100:
            raise malformed(f"Do you mean {found[1]}% or ${found[1]}? Type the % or the $ too.")
        if percent <= 100:
            return _plain(percent)
    if cents is None or not 0 <= cents <= fee or not fee:
        raise malformed("For the prizes, type a percent from 0% to 100%, or a dollar amount no bigger than the fee.")
    # Rounded up, so that $5 of each $6 never comes to a cent short.
    return _plain(Fraction(ceil(Fraction(cents * 100, fee) * 10**6), 10**6))


def _plain(number: Fraction) -> float:
    return int(number) if number.denominator == 1 else float(number)


def working(night: Night) -> list[str]:
    """How the fees become the sum that the shares are taken from."""
    if not any(prize.share for prize in night.prizes):
        return []
    rules, fees, fixed = night.rules, dollars(max(0, fees_taken(night))), fixed_cash(night.prizes)
    if rules.pot_percent == 100:
        steps = [f"The entry fees make a prize pot of {fees}."]
    else:
        part = prizes_part(rules.fee, rules.pot_percent)
        part += " of them" if part.endswith("%") else f" of every {dollars(rules.fee)}"
        steps = [f"The entry fees come to {fees}, and {part} makes a prize pot of {dollars(pot(night))}."]
    if fixed:
        steps.append(f"Prizes with a set amount take {dollars(fixed)}, leaving {dollars(to_share(night))} to share.")
    if round(shares := sum(prize.share for prize in night.prizes)) < 100:
        steps.append(f"Your prizes' shares add up to {float(shares):g}% of that.")
    steps.append("Each share is rounded down to a whole dollar.")
    if (rest := pot(night) - prize_money(night)) > 0:
        steps.append(f"The prizes come to {dollars(prize_money(night))}, and your group keeps {dollars(rest)}.")
    return steps


def share_of(night: Night, prize: Prize) -> str:
    """A prize's share in words, for printing before the size of the pot is known."""
    fixed = fixed_cash(night.prizes)
    return f"{float(prize.share):g}% of the pot" + (f" after {dollars(fixed)} in fixed prizes" if fixed else "")


def share_now(night: Night, prize: Prize) -> str:
    return f"{float(prize.share):g}% of {dollars(to_share(night))}"


def shortfall(night: Night) -> str | None:
    """If the fixed cash is more than the pot holds, or will hold once everyone has paid."""
    promised, holds, rules = fixed_cash(night.prizes), pot(night), night.rules
    if promised <= holds:
        return None
    to_come = for_the_pot(rules, sum(owing(night).values()))
    said = f"The prizes promise {dollars(promised)} in cash, but the pot holds {dollars(holds)}"
    if not rules.fee:
        return f"{said}. There's no entry fee yet. You can set one under Money."
    return f"{said}, and would hold {dollars(holds + to_come)} if everyone paid." if to_come else f"{said}."


class Payout(NamedTuple):
    """A prize that was given or a raffle that was drawn, with cash or without."""

    id: str
    title: str
    winners: list[str]
    cents: int  # for each
    due_now: int | None  # if the money behind it has changed since

    @property
    def page(self) -> str:
        return f"payout?{urlencode({'id': self.id})}"


def payouts(night: Night, names: Names) -> list[Payout]:
    found, holds = [], pot(night)
    for won in (won for won in night.ceremony.awards if won.winners):
        due = cash_each(night, won.prize, len(won.winners)) if won.pot != holds else None
        label, winners = night.prize(won.prize).label, [names[player] for player in won.winners]
        found.append(Payout(won.id, title=label, winners=winners, cents=won.cents, due_now=due))
    for drawn in standing(night):
        raffle = raffle_of(night, drawn.raffle)
        has_changed = drawn.sales != sales(night, raffle) // raffle.count
        due = cash_of(night, raffle) if raffle.pays_half and has_changed else None
        found.append(
            Payout(drawn.id, title=raffle.name, winners=[winner_of(drawn, names)], cents=drawn.cents, due_now=due)
        )
    return found


def outdated_cash(night: Night, names: Names) -> list[Notice]:
    """A recorded payout stays as it is unless the host says that a different amount was paid."""

    def paid(label: str, payout: Payout, cents: int) -> Action:
        return Action(label, commands=[{"do": "update_payout", "of": payout.id, "cents": cents}])

    return [
        Notice(
            f"You paid {dollars(each.cents)}{' each' * (len(each.winners) > 1)} for {each.title}. "
            f"The money has changed since then, so that prize would be {dollars(each.due_now)} now.",
            actions=[
                paid(f"Change it to {dollars(each.due_now)}", each, each.due_now),
                paid(f"Keep it at {dollars(each.cents)}", each, each.cents),
            ],
        )
        for each in payouts(night, names)
        if each.due_now is not None and each.due_now != each.cents
    ]
