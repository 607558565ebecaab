"""A long night file ends as one whole night, or leaves nothing behind."""

import sqlite3
from contextlib import closing

import pytest

from bunco.game.errors import Refused
from bunco.live.errors import Denied
from bunco.store.migrations import STEPS, migrate
from tests.support.laptop import laptop
from tests.support.loop import run


def night_of(commands):
    lines = ['{"format": "bunco-night", "version": 1}', '{"do": "add_player", "player": "a", "name": "Ann"}']
    lines += [f'{{"do": "update_player", "player": "a", "name": "Zoë \\"{n}\\""}}' for n in range(commands - 1)]
    return "\n".join(lines).encode()


def on_disk(nights):
    """How many nights and commands, whether listed or not."""
    with closing(sqlite3.connect(nights.folder.database)) as sql:
        return sql.execute("SELECT (SELECT count(*) FROM nights), (SELECT count(*) FROM commands)").fetchone()


@pytest.mark.parametrize("commands", [2_000, 4_001])
def test_it_is_stored_whole_and_in_order(tmp_path, commands):
    file = night_of(commands)

    async def stored():
        async with laptop(tmp_path / "one") as nights:
            code = (await nights.restore(file)).code
        async with laptop(tmp_path / "one") as nights:
            return b"".join(await nights.file(await nights.open(code)))

    assert run(stored()).splitlines()[1:] == file.splitlines()[1:]


def test_a_late_bad_line_leaves_nothing(tmp_path):
    async def restore():
        async with laptop(tmp_path / "one") as nights:
            with pytest.raises(Refused, match="4002"):
                await nights.restore(night_of(4000) + b"\n{")
            assert on_disk(nights) == (0, 0)

    run(restore())


def test_a_disk_that_fills_halfway_says_so_and_leaves_nothing(tmp_path):
    async def restore():
        async with laptop(tmp_path / "one") as nights:
            await nights.on_disk(nights.database._sql.execute, "PRAGMA max_page_count = 300")
            with pytest.raises(Denied, match="disk is full"):
                await nights.restore(night_of(30_000))
            assert on_disk(nights) == (0, 0)

    run(restore())


def test_parts_that_a_power_cut_left_in_format_2_are_not_taken_for_a_night(tmp_path):
    (tmp_path / "one").mkdir()
    with closing(sqlite3.connect(tmp_path / "one/bunco.db")) as sql:
        migrate(sql, STEPS[:2])
        with sql:
            columns = "id, code, header, secret, created_at, notes, blurb"
            sql.execute(f"INSERT INTO nights ({columns}) VALUES (1, 'x-', 'unfinished', '', '', '', '')")
            sql.execute("INSERT INTO commands VALUES (1, 1, '{}')")

    async def start():
        async with laptop(tmp_path / "one") as nights:
            assert on_disk(nights) == (0, 0)

    run(start())
