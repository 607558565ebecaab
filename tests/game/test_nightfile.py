import json
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import bunco
from tests.support.engine import Game, random_night

CLEAN = (Path(__file__).parent.parent / "data/cases/rough-night.bunco.jsonl").read_text(encoding="utf-8")
HEADER = b'{"format": "bunco-night", "version": 1}\n'


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.replace("\n", "\r").encode(),
        ("\n \n" + CLEAN.replace("\n", " \n\n")).encode(),
        CLEAN.rstrip().encode(),
    ],
    ids=["bom", "utf-16", "crlf", "cr", "blank lines", "no last line end"],
)
def test_a_file_as_editors_save_it_reads_the_same(saved):
    assert bunco.summarise(bunco.replay(saved)) == bunco.summarise(bunco.replay(CLEAN.encode()))


@pytest.mark.parametrize(
    ("data", "says"),
    [
        (b"", "line 1: The file is empty"),
        (b"Ann\nBea", "line 1: This is not a Bunco night file"),
        (b'{"format": "bunco-night", "version": 2, "new": 1}', "Update the app"),
        (b'{"format": "bunco-night", "version": 1, "rules": {"jokers": 1}}', 'Unknown field "rules.jokers"'),
        (HEADER + b'\n\n{"do": "bell"', "line 4: This is not valid JSON"),
        (HEADER + b'{"do": "add_player", "player": "p", "name": "Pe\xf1a"}', "line 2: This is not UTF-8"),
        (HEADER + b"[" * 100_000, "line 2: This JSON is nested too deeply"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(data, says):
    with pytest.raises(bunco.Refused, match=says):
        bunco.replay(data)


def test_the_4001st_player_is_refused():
    game = Game(4000, start=False)
    with pytest.raises(bunco.Refused, match="4,000"):
        game.do("add_player", player="one-more", name="Ann")


ODD = [None, True, -1, 0, 1, 2, 5, 999, 10**30, 1.5, "", "p1", "p9", "A", "bunco", [], [None] * 4, ["p1", "p1"], {}]
NIGHTS = [random_night(Random(seed), 7).lines for seed in range(3)] + [list(map(json.loads, CLEAN.splitlines()))[:150]]


@settings(max_examples=400)
@given(st.integers().map(Random))
def test_a_mangled_night_is_read_or_refused_by_line(chance):
    lines = [dict(line) for line in chance.choice(NIGHTS)]
    line = chance.choice(lines)
    match chance.randrange(4):
        case 0:
            line[chance.choice(list(line))] = chance.choice(ODD)
        case 1:
            del line[chance.choice(list(line))]
        case 2:
            lines.insert(chance.randrange(len(lines)), chance.choice(chance.choice(NIGHTS)))
    data = bytearray("\n".join(map(json.dumps, lines)).encode())
    if chance.random() < 0.3:
        data[chance.randrange(len(data))] = chance.randrange(256)
    try:
        summary = bunco.summarise(bunco.replay(bytes(data)))
    except bunco.Refused as refusal:
        assert refusal.message.startswith("line ")
    else:
        assert json.loads(json.dumps(summary)) == summary


def test_a_tap_in_a_file_is_held_to_the_round_under_way():
    game = Game()
    game.finish()
    game.next_round()
    tap = b'\n{"do": "roll", "table": 2, "seat": 1, "outcome": "two", "game": 1, "round": %d}'
    assert bunco.replay(game.file() + tap % 2).tables[1].score.points == (2, 0)
    with pytest.raises(bunco.Refused, match="meant for another round"):
        bunco.replay(game.file() + tap % 1)
