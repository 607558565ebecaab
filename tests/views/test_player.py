from bunco.running.notes import Claim
from bunco.views.guest.phone import Device, phone
from bunco.views.guest.player import ToPad, player_page
from bunco.views.guest.rules import rules_page
from tests.support.running import Evening, after_a_round

ONE_ROUND = {"games": 1, "targets": [1]}


def page_of(now, me="p1", **device):
    return player_page(now, me, Device(me=me, table=now.roster.table_of.get(me), **device), may_rejoin=True)


def test_a_guest_is_told_who_sits_to_the_left_only_with_real_dice():
    real, online = page_of(Evening().now()), page_of(Evening(dice="app").now())
    assert (real.seat.seat.left, real.to_pad) == ("P2", ToPad("Keep score for my table"))
    assert (online.seat.seat.left, online.to_pad.label, online.to_pad.seat) == (None, "Back to the dice", 1)


def test_the_score_sheet_has_a_row_for_each_game():
    sheet = page_of(after_a_round(games=2, targets=[1, 2]).now()).sheet
    assert [[box.mark for box in game] for game in sheet.games] == [["W", ""], ["", ""]]
    assert not sheet.is_partly_on_paper


def test_a_hand_is_raised_only_where_a_speaker_would_see_it():
    evening, mine = Evening(), Device(me="p1")
    assert phone(evening.now(), mine).raises_a_hand
    assert phone(evening.now(), mine._replace(hand_is_up=True)).lowers_a_hand
    assert not phone(evening.now(no_speaker=True), mine).raises_a_hand


def test_at_home_any_guests_phone_can_start_the_next_round():
    evening = after_a_round()
    assert page_of(evening.now(no_speaker=True), me="p8").start.label == "Start round 2"
    assert page_of(evening.now()).start is None


def test_a_paper_sheet_can_be_typed_again_until_the_speaker_has_it():
    evening = Evening(start=False, **ONE_ROUND)
    evening.paper_rounds(1)
    totals = {"wins": 1, "losses": 0, "buncos": 0}
    claims = {"player p1": Claim(name="P1", player="p1", totals=totals, rounds=1)}
    assert page_of(evening.now(claims=claims), "p2").ending.hand_in.receipts == []
    assert page_of(evening.now(claims=claims)).ending.hand_in.form.prompt.startswith("Made a mistake?")
    evening.do("sheet", player="p1", **totals)
    assert page_of(evening.now(claims=claims)).ending.hand_in.form is None


def test_only_the_winner_is_cheered():
    evening = Evening(**ONE_ROUND)
    evening.do("tally", table=1, seat=1, outcome="bunco")
    evening.finish()
    evening.do("award", prize="most_buncos")
    assert [len(page_of(evening.now(), me).ending.won) for me in ("p1", "p2")] == [1, 0]


def test_the_rules_list_the_prizes_once_something_is_to_be_won():
    evening = Evening(start=False)
    assert rules_page(evening.now(), "/").prizes == []
    evening.do("decorate", gifts={"most_buncos": "A quilt"})
    assert rules_page(evening.now(), "/").prizes[0].title == "Most Buncos: A quilt"
