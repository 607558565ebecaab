"""Slips between two laptops that share a group."""

import contextlib
import shutil
import sqlite3
from datetime import date
from itertools import islice

import pytest

from bunco.game.errors import Refused
from bunco.group import edits
from bunco.group.facts import GroupFact, History
from bunco.group.members import likenesses
from bunco.group.old_books import OldBook, people_facts
from bunco.group.overview import Overview
from bunco.group.schedule import days_to_come
from bunco.live import group_files, recovery
from bunco.store.keys import SPEAKER
from tests.support.group_laptops import laptops
from tests.support.groups import dated, night_of
from tests.support.loop import run


def on_two_laptops(story):
    """`a` has played January and set up February, and `b` has its file."""

    def test(tmp_path):
        async def told():
            async with laptops(tmp_path) as (a, b):
                january = await a.start(("Mary Smith", "Mary Jones", "Cora", "Dot"))
                february = await a.again(january)
                await b.take_from(a)
                await story(a, b, january, february)

        run(told())

    return test


async def swap(a, b):
    await a.take_from(b)
    await b.take_from(a)


async def ids(laptop):
    return {member.shown: member.id for member in (await laptop.group()).members}


async def disown(laptop, id, code):
    night = (await laptop.nights.row(code)).identity
    await laptop.groups.change(id, lambda _: [{"about": "night", "night": night, "belongs": False}])


@on_two_laptops
async def test_a_night_that_moves_to_another_group_does_not_make_the_groups_one(a, b, january, february):
    thursday = a.id
    await a.again(await a.start(("W", "X", "Y", "Z")), day=date(2027, 3, 2))
    (tuesday,) = a.groups.histories.keys() - {thursday}
    await disown(a, thursday, february)
    await a.groups.add_night(tuesday, february, "yes")
    await group_files.take_in(b.groups, await group_files.group_file(a.groups, tuesday))
    assert len(b.groups.histories) == 2


@on_two_laptops
async def test_a_first_night_that_was_taken_out_begins_a_group_of_its_own(a, b, january, february):
    await disown(a, a.id, january)
    await a.again(january, day=date(2027, 2, 25))
    assert [len(history.own_nights) for history in a.groups.histories.values()] == [1, 2]


@on_two_laptops
async def test_a_copy_of_a_deleted_night_is_not_added(a, b, january, february):
    await b.play(february)
    copy = await a.restore(await b.download(february), keep="both")
    await a.groups.set_deleted(february, True)
    with pytest.raises(Refused, match="twice"):
        await a.groups.add_night(a.id, copy, "yes")


@on_two_laptops
async def test_two_answers_about_one_walk_in_do_not_join_two_regulars(a, b, january, february):
    await a.do(february, "add_player", player="p9", name="Mary", walk_in=True)
    await b.take_from(a)
    known = await ids(a)
    await a.edit(lambda group: edits.join(group, known["Mary"], known["Mary Smith"], False))
    await b.edit(lambda group: edits.join(group, known["Mary"], known["Mary Jones"], False))
    await swap(a, b)
    assert list(await ids(a)) == list(await ids(b)) == ["Cora", "Dot", "Mary Jones", "Mary Smith"]


@on_two_laptops
async def test_somebody_whom_both_added_is_asked_about(a, b, january, february):
    await a.edit(lambda group: edits.add_person(group, "on-a", "Joan", "regular", False))
    await a.edit(lambda group: edits.add_person(group, "second", "Dot", "regular", True))
    await b.edit(lambda group: edits.add_person(group, "on-b", "Joan", "substitute", False))
    await swap(a, b)
    group = await a.group()
    assert [each.newcomer.id for each in likenesses(group.history, group.members)] == ["on-b"]


@on_two_laptops
async def test_regulars_outlast_the_nights_that_named_them(a, b, january, february):
    for code in (january, february):
        await a.groups.set_deleted(code, True)
    assert len((await a.group()).regulars) == 4


@on_two_laptops
async def test_a_name_put_right_on_one_survives_play_on_the_other(a, b, january, february):
    cora = next(guest.id for guest in (await a.night(february)).players.values() if guest.name == "Cora")
    await a.do(february, "update_player", player=cora, name="Kora Lee")
    await b.play(february)
    await swap(a, b)
    assert "Kora Lee" in await ids(a) and "Kora Lee" in await ids(b)


@on_two_laptops
async def test_a_new_link_is_never_one_that_another_laptop_has_stopped(a, b, january, february):
    await a.replace_the_speakers_link(february)
    stopped = await a.replace_the_speakers_link(february)
    await b.replace_the_speakers_link(february)
    assert (await b.nights.open(february)).keys.key(SPEAKER) != stopped


@on_two_laptops
async def test_a_new_season_leaves_a_past_night_that_may_have_been_played_elsewhere(a, b, january, february):
    await b.play(february)
    await a.edit(lambda group: edits.new_season(group, 1, None, date(2027, 3, 1)))
    await b.edit(lambda group: edits.new_season(group, 1, "2027", date(2027, 3, 1)))
    await swap(a, b)
    group = await a.group()
    assert (group.history.seasons[2], group.season_nights) == ("2027", [])


def across_a_mishap(folder, before, mishap, after):
    """`mishap` is given `a`'s database, and a copy of it from before `before`."""

    async def told():
        async with laptops(folder) as (a, b):
            february = await a.again(await a.start())
            await b.take_from(a)
        shutil.copy(folder / "a/bunco.db", folder / "old.db")
        async with laptops(folder) as (a, b):
            found = await before(a, b, february)
        mishap(folder / "a/bunco.db", folder / "old.db")
        async with laptops(folder) as (a, b):
            await after(a, b, february, found)

    run(told())


def put_back(database, old):
    shutil.copy(old, database)


def damage(database, old):
    with contextlib.closing(sqlite3.connect(database)) as connection, connection:
        connection.execute("UPDATE nights SET secret = 'x' WHERE id = (SELECT max(id) FROM nights)")


@pytest.mark.parametrize("mishap", [put_back, damage])
def test_a_file_waits_until_lost_payments_are_restored(tmp_path, mishap):
    async def before(a, b, february):
        await a.do(february, "pay", cents=8000)
        await b.play(february)

    async def after(a, b, february, _):
        with pytest.raises(Refused, match="needs to be restored"):
            await a.take_from(b)
        await recovery.recover(a.groups, february)
        await a.take_from(b)
        assert ((await a.group()).in_the_kitty, len((await a.night(february)).past.rounds)) == (8000, 1)

    across_a_mishap(tmp_path, before, mishap, after)


def test_a_link_that_a_file_stopped_stays_stopped_with_an_older_database(tmp_path):
    async def before(a, b, february):
        old = await b.replace_the_speakers_link(february)
        assert "was replaced on another device" in " ".join(await a.take_from(b))
        return old

    async def after(a, b, february, old):
        assert not await a.works(february, old)

    across_a_mishap(tmp_path, before, put_back, after)


def test_upgrading_does_not_join_a_regular_to_her_substitute():
    names = ("Ann", "Bea Hill", "Cora", "Dot")
    book, january = OldBook(uid="g", name="G", regulars=list(names)), night_of(*names)
    set_up, played = dated([january, night_of(*names)]), dated([january, night_of(*names, p2="Zoe Park")])
    group = Overview(History(people_facts(book, set_up) + people_facts(book, played)), played)
    visits = {member.name: len(member.visits) for member in group.members}
    assert (visits["Bea Hill"], visits["Zoe Park"]) == (1, 1)


@pytest.mark.parametrize(
    ("rhythm", "moved_to", "coming"),
    [
        ("last", "2027-11-18", ["2027-12-30", "2028-01-27"]),
        ("every_other", "2027-11-09", ["2027-11-25", "2027-12-09"]),
        (None, "2027-11-11", ["2027-12-09", "2028-01-13"]),
    ],
)
def test_one_night_that_was_moved_does_not_change_the_rhythm(rhythm, moved_to, coming):
    days = [date.fromisoformat(day) for day in ("2027-09-30", "2027-10-28", moved_to)]
    said = GroupFact(id="f", step=1, about="group", rhythm=rhythm, weekday=3)
    assert [str(day) for day in islice(days_to_come(days, date(2027, 1, 1), said), 2)] == coming
