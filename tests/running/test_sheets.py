import pytest

from bunco.running.guests.typed_names import named_guest
from bunco.running.prizes import sheets
from tests.support.running import Evening, after_a_round, fields


def test_sheets_have_a_column_for_minis_only_if_there_is_a_prize_for_them():
    assert sheets.sheet_columns(Evening(prizes=[]).night) == ("wins", "losses", "buncos")
    assert sheets.sheet_columns(Evening(prizes=["most_minis"]).night) == ("wins", "losses", "buncos", "minis")


@pytest.mark.parametrize(
    ("rounds", "script"),
    [(18, ["12 minis", "4 Buncos", "12 wins", "12 losses"]), (1, ["1 mini", "1 Bunco", "1 win", "1 loss"])],
)
def test_the_paper_script_calls_for_each_counted_prize(rounds, script):
    evening = Evening(0, prizes=["most_minis", "last_bunco", "most_buncos", "door_prize", "most_wins", "most_losses"])
    evening.paper_rounds(rounds)
    assert sheets.paper_script(evening.night) == [f"Who has {count} or more?" for count in script]


def test_only_the_counts_that_differ_from_a_typed_sheet_are_typed_again():
    evening = after_a_round()
    guest = named_guest(evening.night, "P1")
    evening.press(sheets.type_a_sheet(evening.night, guest, {"wins": 1, "losses": 0}))
    assert sheets.type_a_sheet(evening.night, guest, {"wins": 1, "losses": 0}).commands == []
    assert fields(sheets.type_a_sheet(evening.night, guest, {"wins": 0, "losses": 0, "minis": 2}).commands) == [
        {"do": "sheet", "player": "p1", "wins": 0, "minis": 2}
    ]


@pytest.mark.parametrize("wins", [0, 2])
def test_a_sheet_with_a_new_name_adds_the_guest(wins):
    evening = Evening(0)
    evening.paper_rounds(2)
    guest = named_guest(evening.night, "Ann")
    evening.press(sheets.type_a_sheet(evening.night, guest, {"wins": wins}))
    assert evening.sheet(guest.player) == (wins, 0, 0, 0)


@pytest.mark.parametrize(
    ("wins", "warned"),
    [
        ([2, 0, 1, 1], False),
        ([2, 1, 1, 1], True),
        ([0, 1, 1, 1], True),
        ([2, 2, 2, None], False),
        ([2, 2, 2], False),
        ([2, 2, 2, 2, 0], False),
        ([2, 2, 2, 2, 1], True),
        ([2, 1, 1, 1, 1, 1, 1], False),
        ([2, 2, 1, 1, 1, 1, 1], True),
    ],
)
def test_wins_must_match_losses_once_every_sheet_is_in_but_for_the_ghosts(wins, warned):
    evening = Evening(len(wins), start=False)
    evening.paper_rounds(2)
    for number, won in enumerate(wins, 1):
        if won is not None:
            evening.do("sheet", player=f"p{number}", wins=won, losses=2 - won)
    assert bool(sheets.imbalance(evening.night, evening.night.sheets())) is warned


@pytest.mark.parametrize(("wins", "losses", "warned"), [(1, 1, False), (2, 1, False), (2, 2, True), (0, 4, True)])
def test_a_sheet_cannot_hold_more_rounds_than_were_played(wins, losses, warned):
    evening = Evening(start=False)
    evening.paper_rounds(3)
    evening.do("sheet", player="p1", wins=wins, losses=losses)
    assert bool(sheets.too_many_rounds(evening.night, "p1")) is warned


def test_a_sheet_has_a_box_for_each_round():
    evening = Evening(games=1, targets=[1, 2, 3, 4])
    evening.roll("bunco bunco")
    evening.finish()
    evening.paper_rounds(1)
    evening.do("seat", tables=[["p1", "p3", "p4", "p5"], ["p2", "p6", "p7", "p8"]])
    evening.do("start_round")
    evening.roll("bunco miss bunco bunco", table=2)
    assert sheets.sheet_boxes(evening.now(), "p1") == [("W", 2), ("?", 0), ("", 0), ("", 0)]
    assert sheets.sheet_boxes(evening.now(), "p2") == [("L", 0), ("?", 0), ("", 1), ("", 0)]
