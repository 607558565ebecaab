from bunco.views.speaker.seats import parties_view, seats_view
from tests.support.running import Evening


def test_partners_are_listed_together():
    [first, _] = seats_view(Evening().now()).tables
    assert [[pick.value for pick in team] for team in first.teams] == [["1 1 p1", "1 3 p3"], ["1 2 p2", "1 4 p4"]]


def test_online_there_are_no_parties_and_nobody_walks_to_a_table():
    room, online = (seats_view(Evening(start=False, dice=dice).now()) for dice in ("real", "app"))
    assert room.others[0].label == "Choose who sits together" and "change tables" in room.tip
    assert "Choose who sits together" not in repr(online) and "change tables" not in online.tip


def test_guests_in_no_party_are_listed_apart():
    evening = Evening(start=False)
    for player in ("p1", "p2"):
        evening.do("update_player", player=player, party="The Lees")
    view = parties_view(evening.now())
    assert (len(view.alone), [guest.player for guest in view.parties["The Lees"]]) == (6, ["p1", "p2"])
