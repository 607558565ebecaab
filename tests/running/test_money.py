"""Fees, other money, and what is said about them."""

import pytest

import bunco
from bunco.game.money.cash_book import owing, taken
from bunco.game.money.pot import pot
from bunco.game.prizes import next_prize
from bunco.guest_list import read_pasted
from bunco.printing.results import date_line
from bunco.printing.treasurer import treasurers_notes
from bunco.running.actions import Question
from bunco.running.consequences import consequences
from bunco.running.guests import door
from bunco.running.guests.imports import add_a_list, difference
from bunco.running.guests.walk_ins import walk_in
from bunco.running.money import entries, fees, prize_cash
from bunco.running.money.statement import statement
from bunco.running.setup.own_prizes import describe_gifts
from bunco.running.setup.rule_sets import RULE_SETS, ready, rules_file, take_the_rules_of
from bunco.web.forms.guest_form import listed_in
from bunco.words.money import cents_in
from tests.support.running import Evening, after_a_round, refusal_of


def imported(evening, text, **ticks):
    edit = add_a_list(evening.night, difference(evening.night, listed_in(read_pasted(text)), ticks), here=False)
    return edit.commands and evening.press(edit)


def sums(lines):
    return [(line.label, line.cents) for line in lines]


def draw(id, **cash):
    return {"id": id, "name": id, "for": "draw", **cash}


@pytest.mark.parametrize(
    ("typed", "cents"),
    [
        ("$5", 500),
        ("5,00", 500),
        ("5.5", 550),
        (".75", 75),
        ("1,000", 100_000),
        ("1.000,50", 100_050),
        (" 5 dollars", 500),
        ("($20.00)", -2000),
        ("+ $25.00", 2500),
        ("5.999", None),
        ("1,00,0", None),
        ("five", None),
        ("$", None),
        ("50 cts", 50),
        ("75¢", 75),
        ("5 USD", 500),
        ("£5", None),
        ("5 €", None),
        ("5 GBP", None),
        ("5 doz", None),
    ],
)
def test_money_as_people_type_it(typed, cents):
    assert cents_in(typed) == cents


def test_the_prizes_part_of_a_fee_is_a_percentage_or_a_sum():
    assert [prize_cash.pot_percent(400, typed) for typed in ("", "75%", "75", "$3", "3,00", "0")] == [
        100,
        75,
        75,
        75,
        75,
        0,
    ]
    assert {refusal_of(prize_cash.pot_percent, 600, typed) for typed in ("120%", "$7", "3", "half")} == {"malformed"}


def test_fixed_cash_comes_first_and_shares_are_rounded_down_to_a_dollar():
    prizes = [draw("a", cents=1000), draw("b", share=50), draw("c", share=33.5)]
    evening = after_a_round(12, games=1, targets=[1], fee=400, pot_percent=75, prizes=prizes)
    evening.press(fees.all_have_paid(evening.night))
    evening.press(fees.change_the_mark(evening.night, fees.fee_marks(evening.night)["p1"].payment, "unpaid"))
    evening.do("pay", what="Hall", cents=-500)
    evening.send(*({"do": "award", "prize": key} for key in "abc"))
    assert [given["cents"] for given in evening.summary["prizes"]] == [1000, 1100, 700]
    evening.press(fees.mark_paid(evening.night, "p1", 400))
    assert evening.summary["money"] == {"taken": 4300, "pot": 3600, "paid_out": 2800}
    evening.take_back()
    assert owing(evening.night) == {"p1": 400}


def test_more_cash_than_the_pot_holds_is_said_before_play_and_before_it_is_given():
    evening = after_a_round(4, games=1, targets=[1], fee=500, prizes=[draw("a", cents=2500)])
    evening.do("pay", player="p1", cents=500)
    assert "promise $25 in cash, but the pot holds $5, and would hold $20" in prize_cash.shortfall(evening.night)
    before = evening.night
    evening.do("award", prize="a")
    assert consequences(before, evening.night, evening.steps) == [
        "The cash prizes would add up to $25, but the pot only has $5."
    ]


def test_a_list_records_its_own_amounts_and_only_the_refunds_that_it_shows():
    evening, top = Evening(0, fee=3500), "Name,Quantity,Total paid,Status\n"
    imported(evening, top + "Ann Lee,2,$70.00,Paid\nBo Ray,1,$40.00,Paid\nCy Orr,1,$35.00,Paid\nDi Fox,1,,Pending")
    assert (taken(evening.night), owing(evening.night)) == (14_500, {"p5": 3500})
    later = top + "Ann Lee,1,$35.00,Paid\nBo Ray,1,$40.00,Cancelled\nCy Orr,1,$35.00,Refunded\nDi Fox,1,$40.00,Paid"
    imported(evening, later)
    assert (taken(evening.night), owing(evening.night), imported(evening, later)) == (11_500, {}, [])
    assert [n.text for n in fees.refunds_to_consider(evening.night)] == [
        "Bo Ray paid $40, but is no longer on the guest list."
    ]


def test_a_list_that_repeats_a_payment_which_the_host_recorded_counts_it_once_unless_she_says():
    evening = Evening(0, fee=2000)
    imported(evening, "Name,Paid\nAnn Lee,\nBo Ray,")
    evening.press(fees.mark_paid(evening.night, "p1", 2000))
    imported(evening, "Name,Paid\nAnn Lee,$20\nBo Ray,")
    assert taken(evening.night) == 2000
    imported(evening, "Name,Paid\nAnn Lee,$20\nBo Ray,", **{"paid again p1": True})
    assert taken(evening.night) == 4000


def test_those_whom_a_list_calls_paid_with_no_amount_are_asked_about_and_stay_paid():
    evening = Evening(0)
    imported(evening, "Ann Lee - paid\nBo Ray (paid)\nCy Orr - not paid")
    evening.do("set_rules", rules={"fee": 20_000})
    assert (taken(evening.night), fees.paid_no_amount(evening.night)) == (0, ["p1", "p2"])
    evening.press(fees.say_what_they_paid(evening.night, 2000, "check", seen=2))
    evening.do("set_rules", rules={"fee": 2500})
    assert (sums(statement(evening.night).held_as), owing(evening.night)) == (
        [("Checks to deposit", 4000)],
        {"p3": 2500},
    )
    imported(evening, "Di Fox - paid")
    assert taken(evening.night) == 6500


def test_payments_that_were_recorded_together_are_undone_together():
    evening = Evening(4, start=False, fee=50_000)
    evening.press(fees.all_have_paid(evening.night))
    assert evening.history()[0].event.text == "4 payments were recorded, for $2,000 in all."
    evening.take_back()
    assert (taken(evening.night), len(owing(evening.night))) == (0, 4)


def test_a_guest_can_pay_another_price():
    evening = Evening(4, start=False, fee=2000)
    evening.send(
        {"do": "update_player", "player": "p1", "price": 0}, {"do": "update_player", "player": "p2", "price": 1500}
    )
    with pytest.raises(Question, match=r"\$5 less"):
        fees.record_a_fee(evening.night, "p3", 1500, "check", seen=0)
    evening.press(fees.record_a_fee(evening.night, "p3", 1500, "check", seen=0, rest="forgiven"))
    evening.press(fees.record_a_fee(evening.night, "p4", 1500, "cash", seen=0, rest="owed"))
    assert [mark.label for mark in fees.fee_marks(evening.night).values()] == ["Free", "$15 due", "✓ Check", "$5 due"]
    evening.press(fees.record_a_fee(evening.night, "p3", -500, "cash", seen=1500))
    assert owing(evening.night) == {"p2": 1500, "p4": 500}
    assert refusal_of(fees.record_a_fee, evening.night, "p3", -1001, "cash", seen=1000) == "malformed"
    assert refusal_of(fees.mark_paid, evening.night, "p2", 2000) == "stale"


def test_one_who_paid_under_two_entries_is_offered_the_second_payment_back():
    evening = Evening(0, fee=4000)
    imported(evening, "Name,Amount paid\nPeg Oakes,$35")
    evening.press(walk_in(evening.night, ["Margaret Oakes"], here=True))
    evening.press(fees.mark_paid(evening.night, "p2", 4000))
    evening.press(door.merge(evening.night, "p1", "p2", sure=True))
    [offer] = fees.refunds_to_consider(evening.night)
    assert (taken(evening.night), offer.actions[0].ask) == (7500, "Did you give back $40 in cash?")
    evening.press(fees.record_a_fee(evening.night, "p2", -4000, "cash", seen=7500))
    assert fees.fee_marks(evening.night)["p2"] == ("✓ Prepaid", 0, None)


def test_only_those_who_came_are_said_to_owe():
    evening = Evening(5, start=False, fee=1000)
    evening.do("update_player", player="p5", here=False)
    evening.do("start_round")
    evening.finish()
    evening.send(*({"do": "pay", "player": f"p{n}", "cents": 1000} for n in (1, 2, 3)))
    evening.do("update_player", player="p4", here=False)
    assert "Not counted above: $10 is owed by 1 guest who came." in treasurers_notes(evening.night)


def test_print_follows_a_corrected_date():
    evening = after_a_round()
    evening.do("decorate", date="2026-03-07")
    assert date_line(evening.night) == "March 7, 2026"


def test_fees_are_prize_money_only_as_far_as_prizes_pay_them_and_the_working_is_shown():
    evening = after_a_round(11, fee=1000)
    evening.press(fees.all_have_paid(evening.night))
    assert (prize_cash.prize_money(evening.night), prize_cash.working(evening.night)) == (0, [])
    evening.do("set_rules", rules={"prizes": [draw("a", cents=4600), draw("b", share=40)]})
    assert prize_cash.prize_money(evening.night) == 4600 + 2500
    assert prize_cash.share_now(evening.night, evening.night.prize("b")) == "40% of $64"
    assert prize_cash.working(evening.night)[:3] == [
        "The entry fees make a prize pot of $110.",
        "Prizes with a set amount take $46, leaving $64 to share.",
        "Your prizes' shares add up to 40% of that.",
    ]


@pytest.mark.parametrize("key", RULE_SETS)
def test_a_ready_set_passes_through_a_file_to_another_night(key):
    one, other = Evening(start=False), Evening(start=False, games=9)
    one.press(take_the_rules_of(one.night, ready(RULE_SETS[key])))
    one.do("decorate", gifts={"most_wins": "a candle"})
    other.press(take_the_rules_of(other.night, bunco.replay(rules_file(one.night))))
    assert (other.summary["rules"], other.night.details.gifts) == (one.summary["rules"], {"most_wins": "a candle"})
    assert one.night.rules == ready(RULE_SETS[key]).rules


def test_popular_rules_cannot_reopen_a_night_that_is_over():
    night = after_a_round(games=1, targets=[1]).night
    assert refusal_of(take_the_rules_of, night, ready(RULE_SETS["monthly"])) == "wrong_phase"


@pytest.mark.parametrize(("fee", "typed", "holds"), [(600, "$5", 6000), (1500, "$10", 12_000), (800, "62.5%", 6000)])
def test_any_part_of_a_fee_makes_an_exact_pot(fee, typed, holds):
    evening = after_a_round(12, fee=fee, pot_percent=prize_cash.pot_percent(fee, typed))
    evening.press(fees.all_have_paid(evening.night))
    assert pot(evening.night) == holds


def test_a_cost_never_cancels_money_that_came_in():
    evening = after_a_round(4, fee=500)
    evening.press(fees.all_have_paid(evening.night))
    for what, cents in (("fee", -300), ("Raffle", 4000), ("raffle", -4000), ("raffle", 100), ("Fees", 500)):
        evening.press(entries.record(evening.night, what, cents, "cash"))
    book = statement(evening.night)
    assert sums(book.came_in) == [("Entry fees from 4 guests", 2000), ("Raffle", 4100), ("Entry fees", 500)]
    assert (sums(book.went_out), pot(evening.night)) == ([("fee (cost)", -300), ("raffle", -4000)], 2500)


@pytest.mark.parametrize(("answer", "paid"), [(0, 2000), (1, 1000)])
def test_a_prize_stays_as_it_was_paid_until_the_host_says_otherwise(answer, paid):
    evening = after_a_round(4, games=1, targets=[1], fee=500, prizes=[draw("a", share=50), draw("b", share=50)])
    evening.do("pay", cents=2000)
    evening.do("award", prize="a", player="p1")
    evening.do("pay", cents=2000)
    [notice] = prize_cash.outdated_cash(evening.night, evening.now().names)
    assert notice.text == "You paid $10 for a. The money has changed since then, so that prize would be $20 now."
    evening.send(*notice.actions[answer].commands)
    assert (evening.summary["money"]["paid_out"], prize_cash.outdated_cash(evening.night, evening.now().names)) == (
        paid,
        [],
    )


def test_a_ready_set_says_what_became_of_the_fee():
    night = after_a_round(4, fee=2000).night
    assert take_the_rules_of(night, ready(RULE_SETS["usual"])).say.endswith("The entry fee is still $20.")
    assert take_the_rules_of(night, ready(RULE_SETS["monthly"])).say.endswith("The entry fee is now $5.")


@pytest.mark.parametrize(
    ("typed", "due"), [({"p3": {"buncos": 3}, "p2": {"wins": 1}}, "p2"), ({"p1": {"wins": 0}, "p2": {"wins": 1}}, "p1")]
)
def test_on_paper_a_typed_0_is_the_fewest_and_an_untyped_box_is_not(typed, due):
    evening = Evening(4, False, games=1, targets=[1], prizes=[{"id": "booby", "name": "Booby", "for": "fewest_wins"}])
    evening.send({"do": "start_round", "on_paper": True}, {"do": "end_round"})
    for player, totals in typed.items():
        evening.do("sheet", player=player, **totals)
    assert next_prize(evening.night).tied == (due,)


def test_a_remark_that_only_mentions_money_records_none():
    evening = Evening(0, fee=2000)
    imported(evening, "Cy Dee - needs a gift card\nHal Ito (unpaid, cash)\nLu Mo (paid?)\nAl Poe (cash)")
    assert sums(statement(evening.night).held_as) == [("Cash in the box", 2000)]


def test_a_part_payment_on_a_list_leaves_the_rest_owed():
    evening = Evening(0, fee=2000)
    imported(evening, "Name,Total,Amount paid\nAnn Lee,$35,$10\nBo Ray,$35,$35")
    assert owing(evening.night) == {"p1": 2500}
    evening.press(fees.mark_paid(evening.night, "p1", 2500))
    assert (owing(evening.night), fees.refunds_to_consider(evening.night)) == ({}, [])


@pytest.mark.parametrize(
    ("first", "by_hand"),
    [
        ("$200", {"do": "update_payment", "cents": 2000}),
        ("$2", {"do": "update_payment", "cents": 2000}),
        ("$40", {"do": "pay", "player": "p1", "cents": -2000, "method": "cash"}),
        ("yes", None),
        ("$200", None),
    ],
)
def test_a_corrected_list_makes_no_refund(first, by_hand):
    evening = Evening(0, fee=3500)
    imported(evening, f"Name,Paid\nAnn Lee,{first}")
    if by_hand:
        evening.send(by_hand | ({"payment": evening.night.payments[0].id} if by_hand["do"] != "pay" else {}))
    imported(evening, "Name,Paid\nAnn Lee,$20")
    assert (taken(evening.night), owing(evening.night)) == (2000, {})
    assert not any(each.listed < 0 for each in evening.night.payments)


def test_a_page_that_has_fallen_behind_changes_no_money():
    evening = Evening(4, start=False, fee=2000)
    evening.do("pay", player="p1", cents=2000, method="cash", id="ann")
    seen = entries.as_seen(evening.night.payments[0])
    evening.do("pay", player="p1", cents=-2000, method="cash", id="back")
    assert refusal_of(evening.do, "update_payment", payment="ann", removed=True) == "against_rules"
    evening.send(*({"do": "update_payment", "payment": id, "removed": True} for id in ("back", "ann")))
    assert {
        refusal_of(fees.change_the_mark, evening.night, "ann", "check"),
        refusal_of(entries.correct, evening.night, "ann", {"cents": 5}, seen),
        refusal_of(fees.all_have_paid, evening.night, 6000),
    } == {"stale"}


def test_a_share_that_is_typed_as_a_gift_becomes_the_prizes_share():
    evening, gifts = Evening(4, start=False, fee=1000), {"most_wins": "50%"}
    with pytest.raises(Question, match="50% of the pot"):
        describe_gifts(evening.night, gifts, "")
    evening.press(describe_gifts(evening.night, gifts, "yes"))
    assert ([prize.share for prize in evening.night.prizes], evening.night.details.gifts) == (
        [0, 50, 0, 0],
        {},
    )


def test_cash_that_is_typed_as_a_gift_reaches_the_cash_book_if_the_host_says_so():
    evening, gifts = (
        Evening(4, start=False),
        {"most_buncos": "$40", "most_wins": "5 cash", "most_losses": "$10 gift card"},
    )
    with pytest.raises(Question, match=r"\$40 and \$5 out of"):
        describe_gifts(evening.night, gifts, "")
    evening.press(describe_gifts(evening.night, gifts, "yes"))
    assert (prize_cash.prize_money(evening.night), evening.night.details.gifts) == (
        4500,
        {"most_losses": "$10 gift card"},
    )


def test_the_treasurer_can_count_what_she_holds():
    evening = Evening(4, start=False, fee=2500)
    for player in ("p1", "p2"):
        evening.press(fees.mark_paid(evening.night, player, 2500, "check"))
    evening.press(fees.record_a_fee(evening.night, "p2", -2500, "cash", seen=2500, rest="forgiven"))
    evening.press(entries.record(evening.night, "starting change", 5000, "cash"))
    evening.press(entries.record(evening.night, "Hall", -1000, "check"))
    book = statement(evening.night)
    assert sums(book.held_as) == [("Cash in the box", 2500), ("Checks to deposit", 5000), ("Checks you wrote", -1000)]
    assert (sums(book.went_out), book.raised) == ([("Refunds of entry fees", -2500), ("Hall", -1000)], 1500)
    assert list(owing(evening.night)) == ["p3", "p4"]
