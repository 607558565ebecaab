"""The cash book, added up for the host and the treasurer."""

from collections import Counter
from typing import NamedTuple

from bunco.game.money.cash_book import FEE, made, taken, total
from bunco.game.money.payouts import paid_out
from bunco.game.money.pot import cash_for
from bunco.game.money.raffles import cash_of, numbers_to_draw
from bunco.game.state.night import Night, Payment
from bunco.running.money.prize_cash import has_cash_prizes, payouts
from bunco.running.names.same_person import folded
from bunco.running.names.shown import Names
from bunco.words.counts import counted, listed
from bunco.words.money import label_of

STARTING_CHANGE = "Starting change"  # in the box, but not raised
_HELD_AS: dict[str | None, str] = {
    "cash": "Cash in the box",
    "check": "Checks to deposit",
    "written": "Checks you wrote",
    "online": "Paid online",
    None: "Not marked cash, check or online",
}


def has_money(night: Night) -> bool:
    is_paid = night.rules.fee or night.payments or any(guest.prepaid for guest in night.players.values())
    return bool(is_paid or has_cash_prizes(night) or any(raffle.pays_half for raffle in night.raffles))


class Sum(NamedTuple):
    label: str
    cents: int
    page: str | None = None  # where the host can correct it


class Statement(NamedTuple):
    """Each line is signed, so that they add up to `on_hand`."""

    came_in: list[Sum]
    went_out: list[Sum]
    on_hand: int
    held_as: list[Sum]  # the same money, as the treasurer counts it
    to_pay: list[Sum]  # cash prizes that are still to be given, and the starting change
    raised: int  # what is left after those too


def statement(night: Night) -> Statement:
    entries, cash = _entries(night), cash_for(night)
    given = [
        Sum(f"{each.title}: {_who(each.winners)}", cents=-each.cents * len(each.winners), page=each.page)
        for each in payouts(night, Names(night.players))
        if each.cents
    ]
    to_pay = [Sum(prize.label, cents=-cash[prize.key]) for prize in night.prizes[len(night.ceremony.awards) :]]
    to_pay += [Sum(r.name, cents=-cash_of(night, r) * len(numbers_to_draw(night, r))) for r in night.raffles]
    change = total([each for each in night.payments if folded(each.what) == folded(STARTING_CHANGE)])
    to_pay.append(Sum(f"{STARTING_CHANGE} to give back", cents=-change))
    on_hand = taken(night) - paid_out(night)
    return Statement(
        came_in=[each for each in entries if each.cents > 0],
        went_out=[*(each for each in entries if each.cents < 0), *given],
        on_hand=on_hand,
        held_as=[Sum(_HELD_AS[method], cents=cents) for method, cents in held_as(night).items() if cents],
        to_pay=[each for each in to_pay if each.cents],
        raised=on_hand + sum(each.cents for each in to_pay),
    )


def _who(winners: list[str]) -> str:
    return listed(winners) if len(winners) <= 4 else counted(len(winners), "player")


def held_as(night: Night) -> dict[str | None, int]:
    """Winners are paid from the cash box."""
    held = dict.fromkeys(_HELD_AS, 0)
    for payment in made(night.payments):
        held["written" if payment.method == "check" and payment.cents < 0 else payment.method] += payment.cents
    # If no method was ever recorded, take payouts from the unmarked total, or the cash box would go negative.
    held["cash" if any(payment.method for payment in night.payments) else None] -= paid_out(night)
    return held


def entries_that_stand(night: Night) -> list[Payment]:
    """An entry with no method that exactly reverses an earlier one corrects a mistake, so neither is shown."""
    kept, earlier = dict[str, Payment](), dict[tuple[object, ...], list[str]]()
    for each in made(night.payments):
        if not each.method and (slips := earlier.get((each.what, each.player, -each.cents))):
            del kept[slips.pop()]
        else:
            kept[each.id] = each
            earlier.setdefault((each.what, each.player, each.cents), []).extend([] if each.method else [each.id])
    return list(kept.values())


def _entries(night: Night) -> list[Sum]:
    """One line for each thing, however it was spelled. A cost does not cancel money that came in under its name."""
    sums, labels = Counter[tuple[str, bool]](), dict[tuple[str, bool], str]()
    entries = entries_that_stand(night)
    payers = len({each.player for each in entries if each.what == FEE and each.player and each.cents > 0})
    for payment in entries:
        if payment.what == FEE and payment.player:
            key = "", payment.cents < 0
            label = "Refunds of entry fees" if payment.cents < 0 else f"Entry fees from {counted(payers, 'guest')}"
        else:
            key, label = (folded(payment.what) or payment.what, payment.cents < 0), label_of(payment.what)
        sums[key] += payment.cents
        labels.setdefault(key, label)
    return [Sum(labels[key], cents=cents) for key, cents in sums.items()]
