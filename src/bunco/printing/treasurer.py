"""The cash book for the treasurer: one page, and a spreadsheet with every entry."""

from collections import Counter
from collections.abc import Iterator, Sequence
from decimal import Decimal

from bunco.game.guests.people import who_came
from bunco.game.money.cash_book import FEE, fees_by_guest, made, owing, payer, total
from bunco.game.state.night import Night
from bunco.printing.results import date_line
from bunco.printing.spreadsheet import Cell, workbook
from bunco.printing.typeset import PageSize, Pdf, one_line, typeset
from bunco.running.money.fees import paid_no_amount
from bunco.running.money.prize_cash import payouts, working
from bunco.running.money.statement import Sum, entries_that_stand, statement
from bunco.running.names.shown import Names
from bunco.words.counts import counted, listed
from bunco.words.money import METHODS, dollars, label_of

_LINES = 14  # in each part of the page


def _rows(sums: Sequence[Sum]) -> list[tuple[str, str]]:
    if len(sums) > _LINES:
        rest = sums[_LINES - 1 :]
        sums = [
            *sums[: _LINES - 1],
            Sum(f"{len(rest)} others, in the spreadsheet", cents=sum(each.cents for each in rest)),
        ]
    return [(one_line(each.label), dollars(each.cents, exact=True)) for each in sums]


def _in_all(sums: Sequence[Sum]) -> Sum:
    return Sum("Total", cents=sum(each.cents for each in sums))


def treasurers_notes(night: Night) -> list[str]:
    came, ahead = who_came(night), paid_no_amount(night)
    owed = [cents for player, cents in owing(night).items() if player in came]
    if any(payment.what == FEE and not payment.player for payment in made(night.payments)):
        owed = []  # fees were recorded as one sum, so the book cannot say whose they are
    paid = Counter(total(fees) for fees in fees_by_guest(night).values())
    prices = [f"{counted(guests, 'guest')} paid {dollars(cents)}" for cents, guests in paid.most_common() if cents > 0]
    notes = (
        prices and f"Fees: {listed(prices[:6])}{', and other amounts in the spreadsheet' * bool(prices[6:])}.",
        " ".join(working(night)),
        owed and f"Not counted above: {dollars(sum(owed))} is owed by {counted(len(owed), 'guest')} who came.",
        ahead and f"Not counted above: the list says {counted(len(ahead), 'guest')} paid, but not how much.",
    )
    return [note for note in notes if note]


def treasurers_page(night: Night, paper: PageSize = "letter") -> Pdf:
    money = statement(night)
    parts = [
        ("Money in", money.came_in, _in_all(money.came_in)),
        *([("Money out", money.went_out, _in_all(money.went_out))] if money.went_out else []),
        (None, money.held_as, Sum("Money on hand", cents=money.on_hand)),
        *([("Still to pay", money.to_pay, Sum("Left after paying", cents=money.raised))] if money.to_pay else []),
    ]
    data = {
        "date": date_line(night),
        "sections": [
            {"heading": heading, "rows": _rows(sums), "total": _rows([all])[0]} for heading, sums, all in parts
        ],
        "notes": treasurers_notes(night),
    }
    return typeset("treasurer", data, night.details, paper, [each.label for _, sums, _ in parts for each in sums])


def _money(cents: int) -> Decimal:
    return Decimal(cents).scaleb(-2)


def treasurers_xlsx(night: Night) -> bytes:
    money, names = statement(night), Names(night.players)
    sums = (*money.came_in, *money.went_out, Sum("Money on hand", cents=money.on_hand), *money.held_as)
    totals: list[list[Cell]] = [[each.label, _money(each.cents)] for each in sums]
    fees, owed = fees_by_guest(night), owing(night)
    guests: list[list[Cell]] = [
        [names[player], _money(total(fees.get(player, []))), _money(owed.get(player, 0))]
        for player in names.by_surname()
    ]
    return workbook(
        {
            "Cash book": [["What", "Amount"], *totals],
            "Every entry": [["What", "Who", "Amount", "How"], *_entries(night, names)],
            "Fees": [["Guest", "Paid", "Owes"], *guests],
        }
    )


def _entries(night: Night, names: Names) -> Iterator[list[Cell]]:
    for entry in entries_that_stand(night):
        who = entry.player and (
            names[entry.player] if entry.player in night.players else payer(night, entry.player).name
        )
        yield [label_of(entry.what), who, _money(entry.cents), entry.method and METHODS[entry.method]]
    for payout in payouts(night, names):
        for winner in payout.winners if payout.cents else ():
            yield [payout.title, winner, _money(-payout.cents), METHODS["cash"]]
