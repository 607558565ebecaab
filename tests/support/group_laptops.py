"""Laptops that share a group, in the test's own process. It keeps the true account of money and of dead keys."""

import contextlib
from datetime import date
from itertools import count

from bunco.game.format.reading import command, header
from bunco.game.money.cash_book import made
from bunco.group import edits, next_night
from bunco.live import chance as dice
from bunco.live import group_files, recovery
from bunco.live.group_nights import set_up_again
from bunco.live.group_upkeep import opened
from bunco.running.actions import Question
from bunco.running.guests.list_matching import Listed
from bunco.running.list_answers import Answers
from bunco.running.online.joining import with_link_replaced
from bunco.running.setup.choosing import Chosen
from bunco.running.setup.new_night import from_a_list
from bunco.store.keys import HOST, SPEAKER
from tests.support.laptop import laptop


class Laptop:
    def __init__(self, nights, groups):
        self.nights, self.groups = nights, groups

    @property
    def id(self):
        (id,) = self.groups.histories
        return id

    async def group(self):
        return (await self.groups.overview(self.id))[0]

    async def start(self, names=("Ann", "Bea", "Cora", "Dot")):
        first = from_a_list("January Bunco", Chosen("event"), list(map(Listed, names)), True, None, Answers())
        first = first._replace(header=header("January Bunco", {"fee": 1000}))
        live = await self.nights.create(first)
        await live.send([command("decorate", date="2027-01-28")], HOST)
        await self.play(live.code)
        return live.code

    async def again(self, code=None, day=None, away=None):
        def plan(group):
            when = day or next_night.suggestion(group, date(2027, 1, 1)).day
            uid = next_night.uid_for(group, when)
            playing = next_night.who_plays(group, next_night.subs_for(group, uid, away or {}, {}.get))
            return next_night.NextNight(uid, next_night.title_on(when, group), {"date": str(when)}, playing)

        return (await set_up_again(self.groups, code or (await self.group()).nights[-1].code, plan)).code

    async def do(self, code, do, **fields):
        await (await self.nights.open(code)).send([command(do, **fields)], HOST)

    async def night(self, code):
        return (await self.nights.open(code)).night

    async def play(self, code, team=0):
        await self.do(code, "start_round")
        for number, table in enumerate((await self.night(code)).tables, 1):
            await self.do(code, "result", table=number, winners=table.team(team))
        await self.do(code, "end_round")

    async def edit(self, edit):
        await self.groups.change(self.id, edit)

    async def file(self):
        return await group_files.group_file(self.groups, self.id)

    async def take_from(self, other):
        return (await group_files.take_in(self.groups, await other.file()))[1]

    async def download(self, code):
        return b"".join(await self.nights.backup(await self.nights.open(code)))

    async def restore(self, file, keep="file"):
        return (await recovery.restore_a_file(self.groups, file, keep))[0].code

    async def rivalries(self):
        return await group_files.rivalries(self.groups, self.id)

    async def choose(self, theirs):
        for rivalry in (await self.rivalries())[:1]:
            await group_files.choose(self.groups, self.id, rivalry.id, theirs, rivalry.seen)

    async def replace_the_speakers_link(self, code):
        live = await self.nights.open(code)
        old = live.keys.key(SPEAKER)
        step = dice.key_step()
        await live.edit(lambda d: setattr(d, "notes", with_link_replaced(d.night, d.notes, "speaker", step)))
        return old

    async def works(self, code, key):
        return (await self.nights.open(code)).role_with(key) is not None

    async def seasons(self):
        """All that the group's pages show."""
        group = await self.group()
        seasons = {}
        for number, name in group.history.seasons.items():
            season = (await self.groups.overview(self.id, number))[0]
            table = [(m.shown, len(m.nights), m.total("wins"), m.total("losses")) for m in season.standings]
            seasons[name] = table, [(night.uid, night.day, night.digest.cents) for night in season.season_nights]
        people = [(m.shown, m.footing, m.turn) for m in group.members]
        return group.name, seasons, people, sorted(group.kitty, key=repr)


@contextlib.asynccontextmanager
async def laptops(folder, names="ab"):
    async with contextlib.AsyncExitStack() as stack:
        all_nights = [await stack.enter_async_context(laptop(folder / name)) for name in names]
        yield [Laptop(nights, await opened(nights)) for nights in all_nights]


class Club:
    """Three hosts who edit, play, delete, restore and swap files in any order."""

    def __init__(self, hosts, chance, set_the_clock):
        self.hosts, self.chance, self.set_the_clock = hosts, chance, set_the_clock
        self.money = {}  # every sum that really moved, by its label
        self.labels = (f"Sum {number}" for number in count())
        self.dead_keys, self.files = [], []

    async def run(self, steps):
        first = self.hosts[0]
        await first.again(await first.start())
        for host in self.hosts[1:]:
            await host.take_from(first)
        acts = [
            *(self.play, self.pay, self.swap, self.swap, self.edit) * 2,
            *(self.again, self.delete, self.undo_a_slip, self.replace_a_link, self.send_a_night, self.choose),
            self.open_an_old_file,
        ]
        for _ in range(steps):
            host = self.chance.choice(self.hosts)
            self.set_the_clock(self.hosts.index(host))
            nights = (await host.group()).nights
            await self.chance.choice(acts)(host, self.chance.choice(nights[-2:]))
        await self.settle()

    async def settle(self):
        """Everyone gets every file, and answers what is asked."""
        for _ in range(8):
            said = [await one.take_from(other) for one in self.hosts for other in self.hosts if one is not other]
            if asking := [host for host in self.hosts if await host.rivalries()]:
                await asking[0].choose(self.chance.random() < 0.5)
            elif all(news == ["That file had nothing new."] for news in said):
                return
        raise AssertionError("the laptops never agree")

    async def play(self, host, night):
        if night.digest.rounds < 4:
            await host.play(night.code, self.chance.randrange(2))

    async def pay(self, host, night):
        what, cents = next(self.labels), self.chance.randrange(1, 9000)
        player = self.chance.choice([None, *(await host.night(night.code)).players])
        await host.do(night.code, "pay", what=what, cents=cents, player=player, method="cash")
        self.money[what] = cents

    async def edit(self, host, night):
        group, pick = await host.group(), self.chance.choice
        one, other = (
            (member.id for member in self.chance.sample(group.members, 2)) if group.members[1:] else (None,) * 2
        )
        what, name = next(self.labels), pick(("Amy Lea", "Amy Lee", "Zoe"))
        said = pick(
            [
                edits.record_in_the_kitty(group, dice.new_id(), date(2027, 1, 1), what, 1000),
                edits.add_person(group, dice.new_id(), name, pick(("regular", "substitute")), is_another=True),
                edits.change_person(group, one, name, pick(("regular", "substitute")), hosts=True) if one else [],
                edits.join(group, one, other, agreed=True) if one and len(group.regulars) > 2 else [],
                edits.new_season(group, group.season, None, date.min),
                [{"about": "night", "night": night.uid, "counted": pick((True, False))}],
            ]
        )
        await host.edit(lambda _: said)
        self.money |= {each["what"]: 1000 for each in said if each["about"] == "kitty"}

    async def again(self, host, night):
        if len((await host.group()).nights) < 5 and (await host.group()).regulars:
            await host.again()

    async def delete(self, host, night):
        """Only a night that is empty, as far as this host knows."""
        if not (night.digest.rounds or (await host.night(night.code)).payments):
            await host.groups.set_deleted(night.code, True)

    async def undo_a_slip(self, host, night):
        """A wrong payment and a wrong name, which may have reached another laptop before the backup is restored."""
        backup = await host.download(night.code)
        await host.do(night.code, "pay", what="A slip", cents=777_700, method="cash")
        await host.do(night.code, "decorate", title="A slip")
        self.files.append(await host.file())
        if self.chance.random() < 0.5:
            self.dead_keys.append((night.uid, await host.replace_the_speakers_link(night.code)))
        await host.restore(backup, "exactly")

    async def replace_a_link(self, host, night):
        self.dead_keys.append((night.uid, await host.replace_the_speakers_link(night.code)))

    async def send_a_night(self, host, night):
        other = self.chance.choice([each for each in self.hosts if each is not host])
        with contextlib.suppress(Question):  # it is there already
            await other.restore(await host.download(night.code), keep="")

    async def swap(self, host, night):
        self.files.append(await self.chance.choice([each for each in self.hosts if each is not host]).file())
        await group_files.take_in(host.groups, self.files[-1])

    async def open_an_old_file(self, host, night):
        for file in self.chance.sample(self.files, min(1, len(self.files))):
            await group_files.take_in(host.groups, file)

    async def choose(self, host, night):
        await host.choose(self.chance.random() < 0.5)

    async def check(self):
        first, *others = [await host.seasons() for host in self.hosts]
        assert all(seasons == first for seasons in others)
        for host in self.hosts:
            group = await host.group()
            sums = [(line.what, line.cents) for line in group.kitty if line.entry]
            for night in group.nights:
                sums += [(each.what, each.cents) for each in made((await host.night(night.code)).payments)]
                for key in (key for uid, key in self.dead_keys if uid == night.uid):
                    assert not await host.works(night.code, key)
            assert sorted(sums) == sorted(self.money.items())
            assert group.in_the_kitty == sum(self.money.values())
