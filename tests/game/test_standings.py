from bunco.running.prizes.standings import standings
from tests.support.engine import Game


def ranked(by, *sheets):
    game = Game(len(sheets), start=False)
    for number, sheet in enumerate(sheets, 1):
        game.do("sheet", player=f"p{number}", **sheet)
    return [(standing.place, standing.player) for standing in standings(game.night, by)]


def test_those_who_are_tied_share_a_place_and_are_listed_by_buncos_then_wins():
    sheets = [{"losses": 1}, {"losses": 2, "wins": 1}, {"losses": 2, "wins": 3}, {"losses": 2, "buncos": 1}]
    assert ranked("losses", *sheets) == [(1, "p4"), (1, "p3"), (1, "p2"), (4, "p1")]


def test_a_leaver_is_ranked_but_not_a_guest_who_never_came():
    game = Game(2)
    game.finish()
    game.do("update_player", player="p1", here=False)
    game.do("add_player", player="absent", name="Absent", here=False)
    game.do("add_player", player="late", name="Late")
    assert [standing.player for standing in standings(game.night)] == ["p1", "p2", "late"]
