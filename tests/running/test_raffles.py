"""Setting up and drawing raffles."""

import pytest

from bunco.game.prizes import in_the_draw, next_prize
from bunco.running.actions import Question
from bunco.running.money import drawing, entries, prize_cash, raffle_list
from bunco.running.money.raffle_list import RaffleDetails, read_raffles
from tests.support.running import after_a_round, refusal_of


def with_raffles(*wanted, evening=None):
    evening = evening or after_a_round()
    evening.press(raffle_list.add_raffles(evening.night, wanted))
    return evening, *(raffle.id for raffle in evening.night.raffles[-len(wanted) :])


def answering(build, choice=0):
    with pytest.raises(Question) as asked:
        build({})
    return build(dict(asked.value.choices[choice].fields))


def winners(evening):
    return [(won.title, won.winner) for won in drawing.latest_winners(evening.night, evening.now().names)]


@pytest.mark.parametrize(
    ("line", "guess"),
    [
        ("8 x 10 photo frame", ("8 x 10 photo frame", None, 1, False)),
        ("Wool rug 5 x 7", ("Wool rug 5 x 7", None, 1, False)),
        ("50/50 cotton quilt", ("50/50 cotton quilt", None, 1, False)),
        ("Wine basket from Vino Shop", ("Wine basket", "Vino Shop", 1, False)),
        ("Pie made from scratch", ("Pie made from scratch", None, 1, False)),
        ("- Quilt (donated by the Sewing Circle)", ("Quilt", "the Sewing Circle", 1, False)),
        ("Wine x2, from Al's", ("Wine", "Al's", 2, False)),
        ("20 x gift basket", ("Gift basket", None, 20, False)),
        ("4 tickets to the zoo", ("4 tickets to the zoo", None, None, False)),
        ("50-50 raffle", ("50-50 raffle", None, 1, True)),
    ],
)
def test_the_first_guess_at_a_typed_line(line, guess):
    assert read_raffles(f"\n{line}\n") == [guess]


def test_a_raffle_with_several_winners_is_drawn_edited_and_undone():
    evening, id = with_raffles(RaffleDetails("9 wine glasses", winners=9))
    for _ in range(8):
        evening.do("draw", raffle=id)
    assert len({drawn.player for drawn in evening.night.draws}) == 8
    assert refusal_of(evening.do, "draw", raffle=id) == "no_winner_yet"
    assert refusal_of(evening.do, "draw", raffle=id, number=8, ticket="1") == "stale"
    evening.press(raffle_list.change_raffle(evening.night, id, RaffleDetails("Goblets", donor="Al", winners=8)))
    assert (winners(evening)[0][0], drawing.undrawn(evening.night)) == ("Goblets (8 of 8)", 0)
    for edit in (
        raffle_list.change_raffle(evening.night, id, RaffleDetails("Goblets", winners=7)),
        raffle_list.remove_raffle(evening.night, id),
    ):
        assert refusal_of(evening.press, edit) == "against_rules"
    evening.press(drawing.latest_winners(evening.night, evening.now().names)[5].undo)
    assert drawing.raffle_lines(evening.night, evening.now().names)[0].to_draw == [3]


def test_sales_from_before_a_50_50_was_listed_count_if_the_host_says_so():
    evening = after_a_round()
    evening.press(entries.record(evening.night, "50/50 tickets", 10_000, "cash"))
    evening.press(answering(lambda said: raffle_list.add_raffles(evening.night, read_raffles("50/50"), said.get)))
    evening.press(answering(lambda said: entries.record(evening.night, "Tickets", 8525, "cash", **said)))
    evening.press(
        answering(lambda said: entries.record(evening.night, "Quilt tickets", 700, "cash", **said), choice=-1)
    )
    evening.press(drawing.draw(evening.night, evening.night.raffles[0].id, 1, "0412"))
    assert evening.lines[-1]["cents"] == evening.summary["money"]["paid_out"] == 9262


def test_two_50_50s_never_share_their_sales():
    half = RaffleDetails("50/50", fifty_fifty=True)
    evening, first, second = with_raffles(half, half)
    evening.press(raffle_list.remove_raffle(evening.night, first))
    evening, third = with_raffles(half, evening=evening)
    evening.press(entries.record_sales(evening.night, second, 20_000, "cash"))
    lines = drawing.raffle_lines(evening.night, evening.now().names)
    assert [(line.raffle.name, line.cents) for line in lines] == [("50/50 no. 2", 10_000), ("50/50", 0)]
    assert third != first


def test_a_50_50_that_is_drawn_before_its_sales_are_recorded_is_put_right_in_one_tap():
    evening, id = with_raffles(*read_raffles("50/50"))
    evening.press(answering(lambda said: drawing.draw(evening.night, id, 1, "0412", answers=said)))
    evening.press(entries.record_sales(evening.night, id, 12_000, "cash"))
    [notice] = prize_cash.outdated_cash(evening.night, evening.now().names)
    evening.send(*notice.actions[0].commands)
    assert [(drawn.ticket, drawn.cents) for drawn in evening.night.draws] == [("0412", 6000)]
    assert prize_cash.outdated_cash(evening.night, evening.now().names) == []


@pytest.mark.parametrize(("first", "again"), [("0412", "#412"), ("p1", "P1"), ("Aunt May", "aunt may")])
def test_a_second_win_is_asked_about(first, again):
    evening, wine, pie = with_raffles(RaffleDetails("Wine"), RaffleDetails("Pie"))
    evening.press(drawing.draw(evening.night, wine, 1, first))
    with pytest.raises(Question, match="already won Wine"):
        drawing.draw(evening.night, pie, 1, again)
    evening.press(drawing.draw(evening.night, pie, 1, "0413"))


def test_a_winner_who_has_gone_is_checked_out_and_wins_no_other_drawing():
    evening, id = with_raffles(
        RaffleDetails("Wine"), evening=after_a_round(games=1, targets=[1], prizes=["door_prize"])
    )
    evening.press(drawing.draw(evening.night, id, 1, "P3"))
    gone = evening.night.draws[0].id
    evening.press(answering(lambda said: drawing.draw(evening.night, id, 1, "P4", gone, said)))
    assert winners(evening) == [("Wine", "P4")]
    assert "p3" not in in_the_draw(evening.night, next_prize(evening.night))
    assert refusal_of(drawing.draw, evening.night, id, 1, None, gone) == "stale"
