"""What happens when two laptops have both changed a group."""

import asyncio
import json
import shutil
from datetime import date
from pathlib import Path

import pytest

import bunco
from bunco.game.money.cash_book import taken
from bunco.group import edits
from bunco.live import chance, group_files
from bunco.live.errors import Denied
from bunco.printing.pictures import as_an_address
from bunco.running.actions import Question
from bunco.store.keys import SPEAKER
from tests.support.group_laptops import laptops
from tests.support.loop import run
from tests.support.pictures import picture

STORED = Path(__file__).parent.parent / "data" / "stored"


def sharing_a_group(test):
    """January is played and February set up, on both."""

    def wrapped(tmp_path):
        async def both():
            async with laptops(tmp_path) as (a, b):
                february = await a.again(await a.start())
                await b.take_from(a)
                await test(a, b, february)

        run(both())

    wrapped.__name__ = test.__name__
    return wrapped


async def swap(a, b):
    said = await a.take_from(b)
    await b.take_from(a)
    assert await a.seasons() == await b.seasons()
    return said


@sharing_a_group
async def test_a_replaced_link_stays_dead_and_no_file_has_the_wifi_password(a, b, february):
    await (await a.nights.open(february)).note(wifi=("Hall", "open sesame"))
    backup, old = await a.download(february), await a.replace_the_speakers_link(february)
    new = (await a.nights.open(february)).keys.key(SPEAKER)
    await b.play(february)
    await swap(a, b)
    await a.restore(backup)
    assert [await host.works(february, key) for host in (a, b) for key in (old, new)] == [False, True] * 2
    assert b"sesame" not in backup + await a.file()
    assert (await a.nights.open(february)).notes.wifi == ("Hall", "open sesame")


@sharing_a_group
async def test_every_payment_that_is_acknowledged_while_a_file_is_opened_is_kept(a, b, february):
    await b.play(february)
    opening, paid = asyncio.create_task(a.take_from(b)), 0
    while not opening.done():
        try:
            await a.do(february, "pay", cents=100)
            paid += 100
        except Denied:
            pass
    night = await a.night(february)
    assert (len(night.past.rounds), taken(night)) == (1, paid) and paid > 100


@sharing_a_group
async def test_a_payment_on_one_laptop_and_play_on_the_other_need_no_question(a, b, february):
    await a.do(february, "pay", player="p1", cents=1000)
    await b.play(february)
    assert "Updated February Bunco (Feb 25, 2027): 1 round played." in await swap(a, b)
    assert (await a.rivalries(), (await b.group()).in_the_kitty) == ([], 1000)


@sharing_a_group
async def test_where_both_played_the_host_chooses_and_keeps_both_sides_payments(a, b, february):
    for host, walk_in, team in ((a, "Kay", 0), (b, "Lou", 1)):
        await host.play(february, team)
        await host.do(february, "add_player", player="p5", name=walk_in, walk_in=True)
        await host.do(february, "pay", player="p5", cents=1000)
    for _ in range(2):
        await a.take_from(b)
    [rivalry] = await a.rivalries()
    assert "Only in this version: Kay." in rivalry.here and "Only in this version: Lou." in rivalry.there
    await a.choose(theirs=True)
    await swap(b, a)
    night = await a.night(february)
    assert [(each.player, each.what) for each in night.payments] == [("p5", "fee"), (None, "Entry fee from Kay")]
    assert night.players["p5"].name == "Lou" and await b.rivalries() == []
    [set_aside] = [row for row in await a.groups.rows() if row.deleted]
    await a.groups.set_deleted(set_aside.code, False)
    with pytest.raises(bunco.Refused, match="a copy of"):
        await a.groups.add_night(a.id, set_aside.code, "yes")


@sharing_a_group
async def test_a_deleted_night_comes_back_only_if_the_other_laptop_played_it(a, b, february):
    await a.groups.set_deleted(february, True)
    await swap(a, b)
    assert len((await b.group()).nights) == 1
    await b.groups.set_deleted(february, False)
    await swap(a, b)
    await a.groups.set_deleted(february, True)
    await b.play(february)
    assert "Added February Bunco (Feb 25, 2027): 1 round played." in await swap(a, b)


@sharing_a_group
async def test_each_laptops_dues_are_kept_and_each_ones_next_night_is_the_same_night(a, b, february):
    for host in (a, b):
        await host.edit(lambda group: edits.record_in_the_kitty(group, chance.new_id(), date.today(), "Dues", 1000))
        await host.again()
    await swap(a, b)
    assert (len((await a.group()).nights), (await a.group()).in_the_kitty, await a.rivalries()) == (3, 2000, [])


@sharing_a_group
async def test_a_mistake_that_a_backup_undid_does_not_come_back(a, b, february):
    backup = await a.download(february)
    await a.do(february, "remove_player", player="p1")
    await a.do(february, "pay", cents=99_900)
    await b.take_from(a)
    with pytest.raises(Question, match=r"\$999 in all"):
        await a.restore(backup, keep="")
    await a.restore(backup, keep="exactly")
    await swap(a, b)
    assert (len((await b.night(february)).players), (await b.group()).in_the_kitty) == (4, 0)


@sharing_a_group
async def test_a_kept_copy_cannot_join_the_season(a, b, february):
    copy = await a.restore(await a.download(february), keep="both")
    with pytest.raises(bunco.Refused, match="a copy of"):
        await a.groups.add_night(a.id, copy, "yes")
    assert len((await a.group()).nights) == 2


@sharing_a_group
async def test_a_picture_is_stored_once(a, b, february):
    logo = as_an_address(picture("Corner Bakery"), 800)
    await a.do(february, "sponsor", sponsor="s", name='"picture":"picture:' + "0" * 32, picture=logo)
    last = [await a.again() for _ in range(3)][-1]
    await b.take_from(a)
    assert (await a.file()).count(logo.encode()) == 1
    assert (await b.night(last)).details.sponsors == (await a.night(last)).details.sponsors
    stored = await b.nights.on_disk(lambda: "".join(b.nights.database._sql.iterdump()))
    assert logo not in stored and stored.count(logo.encode().hex().upper()) == 1


def test_a_night_that_is_sent_alone_knows_its_group(tmp_path):
    async def both():
        async with laptops(tmp_path) as (a, b):
            february = await b.restore(await a.download(await a.again(await a.start())))
            await b.play(february)
            await b.do(february, "pay", cents=8000)
            await b.again()
            await swap(a, b)
            group = await a.group()
            assert (len(group.nights), len(group.members), group.in_the_kitty) == (3, 4, 8000)

    run(both())


@pytest.mark.parametrize("version", ["v1", "v2"])
def test_two_upgraded_copies_of_one_folder_are_one_group(tmp_path, version):
    for name in "ab":
        shutil.copytree(STORED / version / "folder", tmp_path / name)

    async def both():
        async with laptops(tmp_path) as (a, b):
            before = await a.seasons()
            assert await swap(a, b) == ["That file had nothing new."]
            assert await a.seasons() == before

    run(both())
    assert json.loads(next(tmp_path.glob("a/backups/group-*")).read_bytes().split(b"\n")[0])["version"] == 2


def test_a_file_of_format_1_agrees_with_the_upgraded_folder_that_made_it(tmp_path):
    shutil.copytree(STORED / "v2" / "folder", tmp_path / "a")
    file = (STORED / "v2" / "thursday.bunco-group.jsonl").read_bytes()

    async def both():
        async with laptops(tmp_path) as (a, b):
            await group_files.take_in(b.groups, file)
            assert await a.seasons() == await b.seasons()
            assert (await group_files.take_in(a.groups, file))[1] == ["That file had nothing new."]

    run(both())
