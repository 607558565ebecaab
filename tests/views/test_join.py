import pytest

from bunco.running.notes import Asking, Claim
from bunco.views.guest.join import Joined, Visitor, join_page, link_page
from tests.support.running import Evening, after_a_round

ONE_ROUND = {"games": 1, "targets": [1]}
AS_P1 = Joined("/me", player="p1")


def test_in_a_hall_a_phone_confirms_a_name_or_types_a_tables_code():
    page = join_page(Evening(4).now(), Visitor())
    assert (page.code_is_for, page.takes_own_name) == ("a table", False)
    assert page.name_list.buttons[0].ask == "Is this you? P1"
    assert join_page(after_a_round(4, **ONE_ROUND).now(), Visitor()).code_is_for is None


@pytest.mark.parametrize(
    ("notes", "code_is_for"),
    [
        ({"scoring": "paper"}, None),
        ({"scoring": "head_table"}, "the head table"),
        ({"no_speaker": True, "phones_at_home": False}, None),
        ({"no_speaker": True}, "a table"),
    ],
)
def test_a_code_is_asked_for_only_where_a_phone_keeps_score(notes, code_is_for):
    page = join_page(Evening(start=False).now(**notes), Visitor())
    assert (page.code_is_for, page.name_list.skips_to_the_code) == (code_is_for, code_is_for == "the head table")


def test_online_only_a_new_phone_types_its_own_name_and_there_are_no_codes():
    now = Evening(4, start=False, dice="app").now()
    page = join_page(now, Visitor())
    assert (page.code_is_for, page.takes_own_name, page.name_list.buttons[0].ask) == (None, True, None)
    again = join_page(now, Visitor([AS_P1]))
    assert not again.takes_own_name
    assert (again.name_list.heading, again.name_list.resume) == ("Or tap your name", [("Continue as P1", "/me")])
    assert not join_page(after_a_round(4, dice="app", **ONE_ROUND).now(), Visitor()).takes_own_name


@pytest.mark.parametrize(
    ("allowed", "heading"),
    [(None, "Waiting for the host"), (True, "The host has let you in"), (False, "The host said no")],
)
def test_a_request_for_a_name_fills_the_page_until_the_phone_has_that_name(allowed, heading):
    now = Evening(4, dice="app").now(taken=["p1"], asking={"p1": Asking(token="t", has=None, allowed=allowed)})
    page = join_page(now, Visitor(asked_for="p1"))
    assert (page.request.heading, page.name_list, page.takes_own_name) == (heading, None, False)
    assert (bool(page.request.waiting), bool(page.request.enter)) == (allowed is None, allowed is True)
    assert join_page(now, Visitor([AS_P1], asked_for="p1")).request is None


def test_a_phone_that_waits_is_told_when_the_name_has_been_given_up():
    now = Evening(4, dice="app").now(asking={"p1": Asking(token="t", has=None)})
    assert join_page(now, Visitor(asked_for="p1")).request.enter.label == "Play as P1"


def test_only_online_can_a_name_be_given_up():
    assert not join_page(Evening(4).now(), Visitor([AS_P1])).name_list.give_up
    [button] = join_page(Evening(4, dice="app").now(), Visitor([AS_P1])).name_list.give_up
    assert (button.label, button.fields) == ("I'm not P1", {"player": "p1"})


def test_a_personal_link_offers_a_free_name_and_asks_for_one_that_is_taken():
    now = Evening(4, dice="app").now(taken=["p1"])
    assert [link_page(now, "/link", each, False).enter for each in ("p1", "p2")] == ["Ask to play as P1", "Play as P2"]


def test_with_no_guest_list_a_phone_is_shown_only_the_sheets_that_it_handed_in():
    evening = Evening(0, **ONE_ROUND)
    assert join_page(evening.now(), Visitor()).no_list.says_to_use_paper
    evening.paper_rounds(1)
    claim = Claim(name="Ann", player=None, totals={"wins": 1, "losses": 0, "buncos": 0}, rounds=1)
    now = evening.now(claims={"phone a ann": claim})
    [receipt] = join_page(now, Visitor(phone="a")).no_list.hand_in.receipts
    assert receipt.text.startswith("✓ Ann: ") and receipt.withdraws == "Ann"
    assert join_page(now, Visitor()).no_list.hand_in.receipts == []
