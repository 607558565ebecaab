"""A long night file is stored part by part. It ends as one whole night, or leaves nothing behind."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from bunco.game.errors import Refused
from bunco.live.errors import Denied
from bunco.live.incoming_file import PART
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


async def halfway(nights):
    restoring = asyncio.create_task(nights.restore(night_of(3 * PART)))
    while not (await nights.on_disk(on_disk, nights))[1]:
        pass
    assert not restoring.done()
    return restoring


@pytest.mark.parametrize("commands", [2_000, 4_001, PART, 2 * PART + 1])
def test_it_is_stored_whole_and_in_order(tmp_path, commands):
    file = night_of(commands)

    async def stored():
        async with laptop(tmp_path / "one") as nights:
            code = (await nights.restore(file)).code
        async with laptop(tmp_path / "one") as nights:
            return b"".join(await nights.file(await nights.open(code)))

    assert run(stored()).splitlines()[1:] == file.splitlines()[1:]


@pytest.mark.parametrize("commands", [PART, 2 * PART + 500])
def test_a_late_bad_line_leaves_nothing(tmp_path, commands):
    async def restore():
        async with laptop(tmp_path / "one") as nights:
            with pytest.raises(Refused, match=f"{commands + 2}"):
                await nights.restore(night_of(commands) + b"\n{")
            assert on_disk(nights) == (0, 0)

    run(restore())


def test_a_restore_that_is_given_up_leaves_nothing(tmp_path):
    async def restore():
        async with laptop(tmp_path / "one") as nights:
            restoring = await halfway(nights)
            restoring.cancel()
            with pytest.raises(asyncio.CancelledError):
                await restoring
            assert on_disk(nights) == (0, 0)

    run(restore())


def test_a_disk_that_fills_halfway_says_so_and_leaves_nothing(tmp_path):
    async def restore():
        async with laptop(tmp_path / "one") as nights:
            await nights.on_disk(nights.database._sql.execute, "PRAGMA max_page_count = 300")  # room for one part
            restoring = await halfway(nights)
            with pytest.raises(Denied, match="disk is full"):
                await restoring
            assert on_disk(nights) == (0, 0)

    run(restore())


def test_a_tight_disk_is_not_written_to_until_the_whole_file_has_passed(tmp_path, monkeypatch):
    file = night_of(2 * PART)

    async def restore():
        async with laptop(tmp_path / "one") as nights:
            monkeypatch.setattr(nights.folder, "free_space", lambda: 3 * len(file))
            before = {path: path.stat().st_size for path in nights.folder.path.glob("bunco.db*")}
            with pytest.raises(Refused):
                await nights.restore(file + b"\n{")
            assert {path: path.stat().st_size for path in before} == before
            assert await nights.length((await nights.restore(file)).row) == 2 * PART

    run(restore())


def test_nobody_sees_the_parts_and_another_night_can_begin_meanwhile(tmp_path):
    async def restore():
        async with laptop(tmp_path / "one") as nights:
            restoring = await halfway(nights)
            assert await nights.on_disk(nights.database.nights) == []
            short, long = await nights.restore(night_of(5)), await restoring
            rows = await nights.on_disk(nights.database.nights)
            assert {row.code: await nights.length(row) for row in rows} == {short.code: 5, long.code: 3 * PART}

    run(restore())


def test_parts_left_by_a_power_cut_go_at_the_next_start(tmp_path):
    async def restart():
        async with laptop(tmp_path / "one") as nights:
            await nights.restore(night_of(5))
            await nights.on_disk(nights.database.store_part, None, night_of(7).splitlines()[1:])
            assert on_disk(nights) == (2, 12)
        async with laptop(tmp_path / "one") as nights:
            assert on_disk(nights) == (1, 5)

    run(restart())
