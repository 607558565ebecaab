"""The app's figures always equal the real cash box, and the model that says so catches each kind of fault."""

import io
from random import Random

import pytest
from python_calamine import CalamineWorkbook

import bunco
from bunco.game.format.reading import command
from bunco.game.money import cash_book, pot, raffles
from bunco.printing.treasurer import treasurers_xlsx
from bunco.running import follow_ups
from bunco.running.guests import imports, list_payments
from bunco.running.money import fees, raffle_list
from tests.support import cash_box
from tests.support.cash_box import Benefit


@pytest.mark.parametrize("seeds", [range(start, start + 30) for start in (0, 30, 60, 90)], ids=str)
def test_the_cash_book_is_the_cash_box(seeds):
    for seed in seeds:
        benefit = Benefit(Random(seed)).run()
        assert bunco.summarise(bunco.replay(benefit.app.file())) == benefit.app.summary
        sheet = CalamineWorkbook.from_filelike(io.BytesIO(treasurers_xlsx(benefit.night))).get_sheet_by_name(
            "Every entry"
        )
        assert sum(round(row[2] * 100) for row in sheet.to_python()[1:]) == benefit.real.total()


def test_a_change_of_rounding_changes_no_payout(monkeypatch):
    played = [Benefit(Random(seed)).run().app for seed in range(5)]
    before = [app.summary["money"] for app in played]
    for module in (pot, raffles, bunco.game.prizes):
        for sums in {"cash_each", "cash_of", "award_paid", "draw_paid"} & vars(module).keys():
            monkeypatch.setattr(module, sums, lambda *_: 1)
    assert [bunco.summarise(bunco.replay(app.file()))["money"] for app in played] == before
    assert all(each["paid_out"] for each in before)


def topping_up(before, night, taken):
    due = {guest.id: night.rules.fee - before.rules.fee for guest in night.players.values() if guest.prepaid}
    return [command("pay", player=player, cents=cents, method="online") for player, cents in due.items() if cents]


def refunding_after_a_merge(before, night, taken):
    merged = [each.into for each in taken if each.do == "merge_players" and night.players[each.into].prepaid]
    return [command("pay", player=player, cents=-2000, method="cash") for player in merged]


def paying_again_on_return(before, night, taken):
    back = [guest.id for guest in before.removed if guest.prepaid and guest.id in night.players]
    return [command("pay", player=player, cents=night.rules.fee, method="online") for player in back]


def also(extra):
    def planted(before, night, taken, *more, real=follow_ups.follow_ups):
        return [*real(before, night, taken, *more), *extra(before, night, taken)]

    return bunco.running.incoming, "follow_ups", planted


def at_the_fee(night, listed, here, method=None, real=imports.additions):
    return real(night, [entry._replace(cents=night.rules.fee) for entry in listed], here, method)


def unguarded(night, player, cents, method, seen, rest="", real=fees.record_a_fee):
    paid = cash_book.total(cash_book.fees_by_guest(night).get(player, []))
    return real(night, player, cents, method, paid, rest)


def striking_out(night, command):
    was = cash_book.payment_of(night, command.payment)
    return night._replace(payments=(*night.payments, was._replace(id="struck", cents=-was.cents)))


FAULTS = {
    "a list's guests are recorded at the fee": (imports, "additions", at_the_fee),
    "a list is recorded again": (list_payments, "fees_by_guest", lambda night: {}),
    "prepaid guests follow the fee": also(topping_up),
    "those who paid owe a raised fee": (
        cash_book,
        "_due",
        lambda night, guest, paid: night.rules.fee - cash_book.total(paid),
    ),
    "a merge makes a refund": also(refunding_after_a_merge),
    "undoing a removal records the fee again": also(paying_again_on_return),
    "a refund from two devices counts twice": (fees, "record_a_fee", unguarded),
    "a removal from two devices counts twice": (bunco.game.play._DOES, "update_payment", striking_out),
    "the door can record anything": (cash_box, "check_door", lambda *_: None),
    "sales from before a 50/50 are left out": (raffle_list, "_earlier_sales", lambda *_: ()),
    "two 50/50s share their sales": (raffles, "is_for", lambda raffle, payment: payment.what.startswith("50/50 ")),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_the_model_catches(fault, monkeypatch):
    where, name, planted = FAULTS[fault]
    (monkeypatch.setitem if isinstance(where, dict) else monkeypatch.setattr)(where, name, planted)
    with pytest.raises(AssertionError):
        for seed in range(30):
            Benefit(Random(seed)).run()
