from bunco.running.prizes.awards import prize_lines, undercut_prizes
from tests.support.running import Evening, after_a_round


def with_buncos(*rollers):
    evening = Evening(4, games=1, targets=[1])
    evening.do("result", table=1, winners=["p1", "p3"], buncos=list(rollers))
    evening.do("end_round")
    return evening


def correct(evening, *rollers):
    evening.do("correct", game=1, round=1, table=1, buncos=list(rollers))
    return undercut_prizes(evening.now())


def test_every_prize_is_listed_given_or_not():
    evening = with_buncos("p2", "p2")
    evening.do("decorate", gifts={"most_wins": "A candle"})
    evening.do("award", prize="most_buncos")
    evening.do("roll_off", prize="most_wins", player="p1", total=4)
    evening.do("roll_off", prize="most_wins", player="p3", total=5)
    evening.do("award", prize="most_wins")
    evening.do("award", prize="most_losses", player=None)
    assert [
        (line.prize.key, line.gift, line.given, line.winners, line.won_with) for line in prize_lines(evening.night)
    ] == [
        ("most_buncos", None, True, ("p2",), "2 Buncos"),
        ("most_wins", "A candle", True, ("p3",), "1 win, after a roll-off"),
        ("most_losses", None, True, (), ""),
        ("last_bunco", None, False, (), ""),
    ]


def test_a_correction_that_undercuts_a_prize_is_warned_of_and_the_prize_stands():
    evening = with_buncos("p2")
    evening.do("award", prize="most_buncos")
    assert undercut_prizes(evening.now()) == []
    (warning,) = correct(evening, "p4")
    assert all(part in warning for part in ("Most Buncos", "P2", "P4"))
    assert evening.awarded == {"most_buncos": "p2"}
    evening.take_back()
    assert undercut_prizes(evening.now()) == []


def test_a_new_tie_undercuts_a_prize_but_a_wider_lead_does_not():
    evening = with_buncos("p2")
    evening.do("award", prize="most_buncos")
    assert correct(evening, "p2", "p2", "p4") == []
    assert len(correct(evening, "p2", "p4")) == 1


def test_a_tie_that_shrinks_matters_only_if_the_winner_drops_out():
    evening = with_buncos("p1", "p2", "p3")
    evening.do("award", prize="most_buncos", player="p2")
    assert correct(evening, "p1", "p2") == []
    assert len(correct(evening, "p1", "p3")) == 1


def test_the_speakers_own_ruling_is_not_warned_of():
    evening = with_buncos("p2")
    evening.do("award", prize="most_buncos", player="p4")
    assert undercut_prizes(evening.now()) == []


def test_an_earlier_winner_does_not_undercut_a_later_prize():
    evening = with_buncos("p1")
    evening.do("award", prize="most_buncos")
    evening.do("award", prize="most_wins")
    evening.do("sheet", player="p1", wins=9)
    assert undercut_prizes(evening.now()) == []


def test_an_empty_sheet_cannot_win_even_in_a_tie_on_zero():
    evening = after_a_round(4, games=1, targets=[1])
    evening.do("add_player", player="late", name="Late")
    assert evening.summary["next_prize"]["tied"] == ["p1", "p2", "p3", "p4"]
