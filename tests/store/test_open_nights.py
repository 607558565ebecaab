"""Phones keep asking for a night while it is restored or let go. There must never be two of it."""

import asyncio
import contextlib
import gc

import pytest

from bunco.game.errors import Refused
from bunco.live.errors import Denied
from tests.support.laptop import laptop
from tests.support.loop import run

NIGHT = b'{"format": "bunco-night", "version": 1}\n{"do": "add_player", "player": "a", "name": "Ann"}'


async def asked_for_during(work, nights, code):
    """What phones were given, and whether each was closed already."""

    async def ask():
        with contextlib.suppress(Denied):
            live = await nights.open(code)
            given.add((live, live.closed))

    given, asking, working = set(), [], asyncio.ensure_future(work)
    while not working.done():
        asking.append(asyncio.create_task(ask()))
        await asyncio.sleep(0)
    await asyncio.gather(*asking)
    return given


@pytest.mark.parametrize("is_here", [False, True])
def test_phones_get_the_night_that_was_restored(tmp_path, is_here):
    async def restore():
        async with laptop(tmp_path / "one") as one, laptop(tmp_path / "spare") as spare:
            old = await one.restore(NIGHT)
            nights, backup = one if is_here else spare, b"".join(await one.backup(old))
            restoring = asyncio.create_task(nights.restore(backup, instead_of=old.row if is_here else None))
            given = await asked_for_during(restoring, nights, old.code)
            assert await nights.open(old.code) is restoring.result()
            assert given - {(old, False)} == {(restoring.result(), False)}

    run(restore())


def test_a_phone_that_comes_as_a_night_is_let_go_opens_it_afresh(tmp_path):
    async def let_go():
        async with laptop(tmp_path / "one") as nights:
            old = await nights.restore(NIGHT)
            given = await asked_for_during(nights.let_go(old.code), nights, old.code)
            assert given - {(old, False)} == {(await nights.open(old.code), False)}

    run(let_go())


def renamed(times):
    return NIGHT + b'\n{"do": "update_player", "player": "a", "name": "Anne"}' * times


def test_the_collector_rests_until_the_last_replay_ends_even_if_that_one_is_refused(tmp_path):
    async def restore():
        async with laptop(tmp_path / "one") as nights:
            damaged = asyncio.create_task(nights.restore(renamed(5_000) + b"\n{"))
            with pytest.raises(Refused):
                await asyncio.create_task(nights.restore(renamed(300) + b"\n{"))
            assert not damaged.done() and not gc.isenabled()
            with pytest.raises(Refused):
                await damaged
            assert gc.isenabled()

    run(restore())
