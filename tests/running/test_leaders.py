import pytest

from bunco.running.prizes.leaders import leaders
from tests.support.running import Evening


def ahead(evening):
    return [(found.prize.key, found.total, sorted(found.players)) for found in leaders(evening.night)]


def test_nobody_leads_on_nothing():
    assert ahead(Evening()) == []


def test_buncos_lead_at_once_and_wins_when_the_round_ends():
    evening = Evening(4)
    evening.roll("bunco miss bunco bunco")
    evening.do("result", table=1, winners=["p2", "p4"])
    assert ahead(evening) == [("most_buncos", 2, ["p2"])]
    evening.do("end_round")
    assert ahead(evening)[1:] == [("most_wins", 1, ["p2", "p4"]), ("most_losses", 1, ["p1", "p3"])]


def test_the_leaders_are_those_of_tonights_prizes_in_their_order():
    evening = Evening(4, prizes=["most_minis", "door_prize", "most_wins"])
    evening.roll("bunco miss mini")
    evening.finish()
    assert ahead(evening) == [("most_minis", 1, ["p2"]), ("most_wins", 1, ["p1", "p3"])]


@pytest.mark.parametrize("prizes", [[], ["last_bunco", "door_prize"]])
def test_a_night_with_no_counted_prize_gets_the_usual_leaders(prizes):
    evening = Evening(4, prizes=prizes)
    evening.roll("bunco mini")
    evening.finish()
    assert [key for key, _, _ in ahead(evening)] == ["most_buncos", "most_wins", "most_losses"]
