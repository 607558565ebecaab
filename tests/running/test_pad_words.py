"""What the score pad says, given the engine's own news."""

import shutil

import pytest

from bunco.live.score_news import score_news
from tests.support.engine import Game
from tests.support.node import STATIC, run_script

SCRIPT = """
import { readFileSync } from "node:fs";
const { module, name, given } = JSON.parse(readFileSync(0, "utf8"));
process.stdout.write(JSON.stringify((await import(module))[name](...given)));
"""


@pytest.fixture
def says(tmp_path):
    (tmp_path / "package.json").write_text('{"type": "module"}')
    for name in ("fold.js", "pad_words.js"):
        shutil.copy(STATIC / "phone" / name, tmp_path)
    module = (tmp_path / "pad_words.js").as_uri()
    return lambda name, *given: run_script(SCRIPT, {"module": module, "name": name, "given": given})


def view_of(game, earlier=8, **more):
    score = score_news(game.night, 1, earlier)
    state = {
        "seats": game.night.tables[0].seats,
        "names": ["Ann", "Bea", "Cora", "Dot"],
        "bellAt": 21,
        "words": {"bunco": "Bunco", "aBunco": "a Bunco", "bell": "bell", "ring": "ring the bell"},
        "ownLines": {},
        "effects": {outcome: effect._asdict() for outcome, effect in game.night.playing.effects.items()},
    }
    return {"state": state, "score": score, "entries": score["entries"], "keypad": "rolls", "phone": "mine0", **more}


@pytest.mark.parametrize(
    ("rolls", "bell", "time_is_up", "title"),
    [
        ("miss", False, False, "Offline · Bea's turn"),
        ("miss", True, False, "Offline · Bell! Bea's turn"),
        ("one", False, True, "Offline · Time's up! Ann rolls again"),
        ("bunco miss", False, False, "Ring the bell! Bea's turn"),
    ],
)
def test_an_offline_pad_always_says_whose_turn_it_is(says, rolls, bell, time_is_up, title):
    game = Game(4)
    game.roll(rolls)
    view = view_of(game, cutOff=True, timeIsUp=time_is_up)
    view["score"]["bell"] = bell
    assert says("callOf", view)["title"] == title


@pytest.mark.parametrize(
    ("rolls", "player", "is_asked"),
    [
        ("two bunco", "p2", True),
        ("bunco one miss", "p4", True),
        ("bunco" + " miss" * 9, "p2", True),
        ("two bunco", "p3", False),
        ("miss miss miss miss bunco", "p2", False),
    ],
)
def test_the_table_is_told_when_a_bunco_leaves_its_turn_behind(says, rolls, player, is_asked):
    game = Game(4)
    game.roll(rolls)
    view = view_of(game)
    game.do("recredit", table=1, bunco=1, was="p1", player=player)
    warning = says("recreditWarning", view["state"], view["entries"], view_of(game)["entries"][-1], 1)
    assert ("The other rolls in that turn stay with Ann & Cora" in warning) if is_asked else warning is None


@pytest.mark.parametrize(("id", "cause"), [("other-123456789", "Another phone"), ("Zx3_9kQw-aB1", "The saved score")])
def test_another_phone_is_blamed_only_for_a_phones_tap(says, id, cause):
    game = Game(4)
    game.do("tally", table=1, team="A", points=2, id=id)
    assert says("secondScorer", view_of(game)).startswith(cause)


def test_the_pad_knows_that_the_first_point_settles_a_tie_even_offline(says):
    game = Game(4, tie_break="first_point")
    game.roll("miss miss miss miss")
    game.do("bell")
    view = view_of(game)
    view["state"]["firstPoint"] = True
    assert says("callOf", view) == {
        "title": "Tie-break: Ann's turn",
        "text": "It was a tie, so the first roll that scores wins.",
    }
    game.roll("one")
    offline = view | {"entries": view_of(game)["entries"], "cutOff": True}
    assert says("callOf", offline)["title"] == "Offline · The round is over"


def test_a_reworded_tie_break_is_left_to_the_table(says):
    game = Game(4)
    game.roll("miss miss miss miss")
    game.do("bell")
    view = view_of(game)
    view["state"]["ownLines"] = {"tie_break": "Sudden death."}
    assert says("callOf", view)["text"] == "Sudden death."
    assert says("doubtAbout", view, "Ann & Cora") is None
