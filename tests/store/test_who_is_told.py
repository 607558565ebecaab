"""A phone that is told "changed" fetches its page, which is dear in a full room. One that is not told goes stale."""

import json

import pytest

from bunco.game.format.reading import command
from bunco.live.audience import CHANGED, Listener
from bunco.store.keys import SPEAKER
from tests.support.engine import Game
from tests.support.laptop import laptop
from tests.support.loop import run

BELL, TAKEN_BACK = command("bell"), command("take_back", what="bell")


def told_of(tmp_path, game, step):
    """By table, what a phone hears. Table 3 is not in use, and None is a guest with no seat."""

    async def listen():
        async with laptop(tmp_path / "data") as nights:
            live = await nights.restore("\n".join(map(json.dumps, game.lines)).encode())
            phones = {table: Listener(f"key {table}", table) for table in (1, 2, 3, None)}
            for phone in phones.values():
                live.audience.join(phone)
            await live.send([step], SPEAKER)
            return {table: [json.loads(message) for message in phone.waiting()] for table, phone in phones.items()}

    return {table: {(each["type"], each.get("bell")) for each in told} for table, told in run(listen()).items()}


@pytest.mark.parametrize("step", [BELL, TAKEN_BACK], ids=["rung", "taken back"])
def test_the_bell_reaches_tables_in_play_with_no_page_fetched(tmp_path, step):
    game = Game(8)
    if step is TAKEN_BACK:
        game.do("bell")
    score, changed = {("score", step is BELL)}, {("changed", None)}
    assert told_of(tmp_path, game, step) == {1: score, 2: score, 3: changed, None: changed}


@pytest.mark.parametrize("step", [BELL, TAKEN_BACK], ids=["rung", "taken back"])
def test_the_bell_reaches_every_table_in_a_round_on_paper(tmp_path, step):
    game = Game(8)
    game.do("take_back", what="start_round")
    game.do("start_round", on_paper=True)
    if step is TAKEN_BACK:
        game.do("bell")
    assert told_of(tmp_path, game, step) == {table: {("changed", None)} for table in (1, 2, 3, None)}


def test_a_timed_rounds_take_back_has_every_phone_fetch_its_countdown(tmp_path):
    game = Game(8, round_seconds=300)
    game.do("bell")
    assert all(("changed", None) in told for told in told_of(tmp_path, game, TAKEN_BACK).values())


def test_any_other_step_that_is_taken_back_reaches_every_phone(tmp_path):
    game = Game(8)
    game.do("foam_die", player="p1")
    told = told_of(tmp_path, game, command("take_back", what="foam_die"))
    assert told == {table: {("changed", None)} for table in (1, 2, 3, None)}


def guests_told(tmp_path, game, step):
    """Those whose open score sheet is fetched again."""

    async def listen():
        async with laptop(tmp_path / "data") as nights:
            live = await nights.restore(game.file())
            phones = [Listener(player, live.roster.table_of.get(player), player) for player in game.night.players]
            for phone in phones:
                live.audience.join(phone)
            await live.send([step], SPEAKER)
            return {phone.player for phone in phones if CHANGED in phone.waiting()}

    return run(listen())


@pytest.mark.parametrize(
    ("step", "guests"),
    [
        (command("recredit", table=2, bunco=1, was="p5", player="p6"), {"p5", "p6"}),
        (command("result", table=2, winners=["p5", "p7"], buncos=["p8"]), {"p5", "p8"}),
        (command("undo", table=2), {"p5"}),
        (command("tally", table=2, seat=3, outcome="wipeout"), {"p7"}),
        (command("tally", table=2, team="A", points=2), set()),
    ],
    ids=["another name", "a result's list", "an undo", "a wipeout", "points"],
)
def test_a_tap_reaches_just_the_guests_whose_sheets_it_changes(tmp_path, step, guests):
    game = Game(8, wipeout=True, targets=[2])
    game.do("tally", table=2, seat=1, outcome="bunco")
    assert guests_told(tmp_path, game, step) == guests


def test_a_correction_of_an_earlier_round_reaches_its_guests(tmp_path):
    game = Game(8)
    game.do("tally", table=2, seat=1, outcome="bunco")
    game.finish()
    game.next_round()
    assert guests_told(tmp_path, game, command("correct", game=1, round=1, table=2, buncos=["p6"])) >= {"p5", "p6"}
