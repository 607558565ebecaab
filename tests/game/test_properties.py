from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

import bunco
from bunco.game.format.reading import command_line, header_line, read_command
from bunco.game.nightfile import read_night
from tests.support.engine import Game, an_entry, random_night, random_rules

chances = st.integers().map(Random)
quick = settings(max_examples=40)


@quick
@given(chances, st.sampled_from((4, 8, 12)))
def test_wins_equal_losses_without_ghosts(chance, players):
    game = random_night(chance, players)
    sheets = game.summary["players"].values()
    assert sum(sheet["wins"] for sheet in sheets) == sum(sheet["losses"] for sheet in sheets)
    assert {sheet["wins"] + sheet["losses"] for sheet in sheets} == {game.night.rules.rounds}


@quick
@given(chances, st.integers(1, 9))
def test_an_entry_and_its_undo_leave_no_trace(chance, players):
    game = Game(players, **random_rules(chance))
    for _ in range(25):
        entry, before = an_entry(game, chance), game.summary
        if not game.refusal(**entry):
            game.do(**entry)
            game.do("undo", table=entry["table"])
            assert game.summary == before
            game.do(**entry)


@quick
@given(chances, st.integers(1, 13))
def test_nobody_wins_two_prizes(chance, players):
    summary = random_night(chance, players).summary
    winners = [award["winner"] for award in summary["prizes"] if award["winner"]]
    assert summary["phase"] == "finished"
    assert len(set(winners)) == len(winners) >= min(3, players)


@quick
@given(chances, st.integers(1, 13))
def test_a_saved_night_reads_back_the_same(chance, players):
    game = random_night(chance, players)
    header, lines = read_night(game.file())
    saved = "\n".join([header_line(header), *(command_line(read_command(line)) for _, line in lines)])
    assert bunco.summarise(bunco.replay(saved.encode())) == game.summary
