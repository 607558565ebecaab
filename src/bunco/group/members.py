"""A group's people, each with an id. Names are compared only to suggest that two of them are one."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from itertools import product
from typing import NamedTuple

from bunco.game.rules.terms import Column
from bunco.group.digest import Digest, Line
from bunco.group.facts import Footing, History, PairFact, short_digest
from bunco.running.names.same_person import People, as_written, folded
from bunco.words.days import short_day


class GroupNight(NamedTuple):
    code: str
    uid: str  # the same on every laptop
    day: date
    digest: Digest


class Attendance(NamedTuple):
    night: GroupNight
    line: Line

    @property
    def person(self) -> str:
        """A guest who was not linked when the night was set up is somebody new, until the host says otherwise."""
        return self.line.member or short_digest(self.night.uid, self.line.player, self.line.listed_as[0])

    @property
    def rename(self) -> str | None:
        """Stands for the correction of this guest's name on that night, if there was one."""
        return short_digest(self.night.uid, self.line.name) if self.line.name != self.line.listed_as[0] else None


@dataclass(eq=False)
class Member:
    id: str
    name: str = ""
    shown: str = ""  # with a number, if another member has the same name
    footing: Footing | None = None
    turn: int | None = None
    ids: list[str] = field(default_factory=list)  # its own first, then those that were joined to it
    visits: list[Attendance] = field(default_factory=list)  # oldest first

    @property
    def nights(self) -> set[str]:
        return {night.uid for night, line in self.visits if line.came}

    @property
    def prizes(self) -> int:
        return sum(line.prizes for _, line in self.visits)

    @property
    def rounds(self) -> int:
        return self.total("wins") + self.total("losses")

    def total(self, column: Column) -> int:
        return sum(line.counts[column].total for _, line in self.visits)

    def rate(self, column: Column) -> float | None:
        """The average per round, over the rounds for which the column is known."""
        rounds = sum(line.counts[column].rounds for _, line in self.visits if line.came)
        return self.total(column) / rounds if rounds else None


def members_of(history: History, nights: Sequence[GroupNight]) -> list[Member]:
    """The members, sorted by name."""
    above: dict[str, str] = {}

    def root(id: str) -> str:
        while id in above:
            id = above[id]
        return id

    visits = [
        (visit.person, visit)
        for night in nights
        for line in night.digest.lines
        if (visit := Attendance(night, line=line))
    ]
    for pair in _joins(history, visits):
        if root(pair.person) != root(pair.into):
            above[root(pair.person)] = root(pair.into)
    found: dict[str, Member] = {}
    for id in dict.fromkeys([*history.people, *(id for id, _ in visits)]):
        member = found.setdefault(root(id), Member(root(id), ids=[root(id)]))
        member.ids += [id] * (id != member.id)
    for id, visit in visits:
        found[root(id)].visits.append(visit)
    for member in found.values():
        said = [history.people[id] for id in member.ids if id in history.people]
        member.footing = next((each.footing for each in said if each.footing), None)
        member.turn = next((each.turn for each in said if each.gives("turn")), None)
        member.name = _name(member, history)
    return _told_apart([member for member in found.values() if member.name])


def _joins(history: History, visits: Sequence[tuple[str, Attendance]]) -> list[PairFact]:
    """Two laptops may have joined one entry to different people. The later answer stands, if those are surely two."""
    played = defaultdict[str, set[str]](set)
    for id, (night, line) in visits:
        played[id] |= {night.uid} if line.came else set()
    joins = [pair for pair in history.pairs.values() if pair.same]
    for pair in joins:  # an upgraded member has no visits but those that were linked
        played[pair.into] |= played[pair.person] if pair.is_assumed else set()
    latest = {pair.person: pair for pair in sorted(joins, key=lambda pair: (pair.step, pair.id))}
    return [
        pair
        for pair in joins
        if pair is latest[pair.person] or not (pair.is_assumed or played[pair.into] & played[latest[pair.person].into])
    ]


def _name(member: Member, history: History) -> str:
    """A correction on any night stands, unless the name has been typed on the group's page since."""
    typed = next((fact for id in member.ids if (fact := history.people.get(id)) and fact.name), None)
    seen = typed.renames_seen if typed else ()
    renamed = [visit.line.name for visit in member.visits if visit.rename and visit.rename not in seen]
    own = [visit.line.name for visit in member.visits if visit.person == member.id]
    # An entry that was joined to this one gives way to this one's own name.
    given = [typed.name, *own[:1]][:: 1 if typed.person == member.id else -1] if typed else own[:1]
    names = (*renamed[-1:], *given, *(visit.line.name for visit in member.visits[:1]))
    return next(filter(None, names), "")


def _told_apart(members: list[Member]) -> list[Member]:
    members.sort(
        key=lambda member: (folded(member.name), member.visits[0].night.day if member.visits else date.max, member.id)
    )
    namesakes, so_far = Counter(as_written(member.name) for member in members), Counter[str]()
    for member in members:
        so_far[who := as_written(member.name)] += 1
        member.shown = member.name + (f" ({so_far[who]})" if namesakes[who] > 1 else "")
    return members


def joined_to(member: Member, history: History) -> dict[str, str]:
    """By id, each entry that was joined to another to make this member."""
    found = {}
    for id in (pair.person for pair in history.pairs.values() if pair.same and pair.person in member.ids):
        visits = [visit for visit in member.visits if visit.person == id]
        if name := history.people[id].name if id in history.people else None:
            found[id] = f"“{name}”"
        elif visits:
            found[id] = f"“{visits[0].line.name}” on {short_day(visits[0].night.day)}"
    return found


class Likeness(NamedTuple):
    newcomer: Member
    known: list[Member]  # who the newcomer may be


def likenesses(history: History, members: Sequence[Member]) -> Iterator[Likeness]:
    """Members who share a name with another, such as a walk-in, or someone who was added on two laptops."""
    known = People[Member]()
    for member in sorted(members, key=lambda member: (member.footing != "regular", not member.footing)):
        nights = {visit.night.uid for visit in member.visits}
        alike = [
            other
            for other in known.called(member.name)
            if not any(frozenset(ids) in history.pairs for ids in product(member.ids, other.ids))
            # A walk-in may be a regular who was listed and never checked in. Two regulars on one list are two.
            and nights.isdisjoint(
                visit.night.uid for visit in other.visits if visit.line.came or member.footing == "regular"
            )
        ]
        if alike:
            yield Likeness(member, known=alike)
        if member.footing or not alike:
            known.add(member.name, member)
