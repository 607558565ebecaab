"""The cash book, and the pages that correct a payment or a winner's cash."""

from typing import Literal, NamedTuple

from bunco.game.fields import Method
from bunco.game.money.cash_book import FEE, made, owing
from bunco.game.money.raffles import is_for
from bunco.game.state.night import Night
from bunco.running.actions import Action, Notice
from bunco.running.money import entries, fees, prize_cash
from bunco.running.money.entries import EntryLine
from bunco.running.money.statement import STARTING_CHANGE, Statement, statement
from bunco.running.situation import Situation
from bunco.views.speaker.door import LISTED, guest_page
from bunco.words.counts import counted
from bunco.words.money import dollars, label_of, prizes_part

MOST_NOTICES = 20


class Debt(NamedTuple):
    number: int
    name: str
    cents: int
    page: str


class Owing(NamedTuple):
    heading: str
    actions: list[Action]
    debts: list[Debt]


class MoneyView(NamedTuple):
    prize_money: int
    shortfall: str | None
    notices: list[Notice]
    paid_no_amount: int  # guests whom the list marks as paid
    fee: int
    to_prizes: str | None  # None while no prize takes any of the fee
    working: str
    owing: Owing | None
    refunds: list[Notice]
    suggestions: list[str]  # of what an entry is for
    entries: list[EntryLine]
    statement: Statement


def money_view(now: Situation) -> MoneyView:
    night, rules = now.night, now.night.rules
    splits_the_fee = prize_cash.has_cash_prizes(night) or rules.pot_percent != 100
    so_far = (FEE, STARTING_CHANGE, *(payment.what for payment in made(night.payments)))
    return MoneyView(
        prize_money=prize_cash.prize_money(night),
        shortfall=prize_cash.shortfall(night),
        notices=prize_cash.outdated_cash(night, now.names)[:MOST_NOTICES],
        paid_no_amount=len(fees.paid_no_amount(night)),
        fee=rules.fee,
        to_prizes=prizes_part(rules.fee, rules.pot_percent) if splits_the_fee else None,
        working=" ".join(prize_cash.working(night)),
        owing=_owing(now),
        refunds=fees.refunds_to_consider(night)[:LISTED],
        suggestions=list(dict.fromkeys(map(label_of, so_far))),
        entries=entries.other_entries(night)[:LISTED],
        statement=statement(night),
    )


def _owing(now: Situation) -> Owing | None:
    night, due = now.night, owing(now.night)
    if not due:
        all_paid = Owing("Everyone has paid", actions=[Action("See who paid", page="door")], debts=[])
        return all_paid if night.rules.fee and night.players else None
    actions = [Action("Mark who paid, one by one", page="door")]
    if here := fees.owed_by_those_here(night).values():
        who = "guest here who still owes" if len(here) == 1 else f"{len(here):,} guests here who still owe"
        ask = f"Record {dollars(sum(here))} in cash from the {who}?"
        ask += " Other payments won't change."
        seen = {"due": str(sum(here))}
        actions.insert(
            0, Action("Mark the rest who are here as paid in cash", post="money/all-paid", fields=seen, ask=ask)
        )
    debts = [
        Debt(now.roster.numbers[player], name=now.names[player], cents=due[player], page=guest_page(player))
        for player in now.names.by_surname(due)[:LISTED]
    ]
    return Owing(
        f"{counted(len(due), 'guest')} still {'owes' if len(due) == 1 else 'owe'}", actions=actions, debts=debts
    )


class PaymentView(NamedTuple):
    id: str
    as_seen: str  # sent back, so that a change on another device is noticed
    title: str
    is_a_fee: bool  # a guest's own, so that only its amount and method can change
    cents: int
    direction: Literal["in", "out"]
    method: Method | None
    raffles: dict[str, str]  # the 50/50s that this money could be for, if there are any
    raffle: str
    remove: Action


def payment_view(night: Night, id: str) -> PaymentView | None:
    payment = next((each for each in made(night.payments) if each.id == id), None)
    if payment is None:
        return None
    is_a_fee, cents = payment.what == FEE and bool(payment.player), abs(payment.cents)
    halves = [] if is_a_fee else [raffle for raffle in night.raffles if raffle.pays_half]
    return PaymentView(
        id,
        as_seen=entries.as_seen(payment),
        title=entries.entry_line(night, payment).title,
        is_a_fee=is_a_fee,
        cents=cents,
        direction="out" if payment.cents < 0 else "in",
        method=payment.method,
        raffles={"": "No", **{raffle.id: f"Yes, for {raffle.name}" for raffle in halves}} if halves else {},
        raffle=next((raffle.id for raffle in halves if is_for(raffle, payment)), ""),
        remove=Action(
            "Remove this entry: it was a mistake",
            post="payment",
            fields={"payment": id, "remove": "yes"},
            ask=f"Remove this {dollars(cents)} from the cash book? Do this only if the money never changed hands.",
        ),
    )


class PayoutView(NamedTuple):
    id: str
    title: str
    question: str
    cents: int


def payout_view(now: Situation, id: str) -> PayoutView | None:
    payout = next((each for each in prize_cash.payouts(now.night, now.names) if each.id == id), None)
    if payout is None:
        return None
    who = "each winner" if payout.winners[1:] else payout.winners[0]
    return PayoutView(id, title=payout.title, question=f"How much did {who} get?", cents=payout.cents)
