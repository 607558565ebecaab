"""A group's people: as its page lists them, and each one's own page."""

from collections.abc import Mapping
from itertools import islice
from typing import NamedTuple

from bunco.group.facts import Footing
from bunco.group.members import Member, joined_to, likenesses
from bunco.group.overview import Overview
from bunco.group.schedule import hosts_to_come
from bunco.words.counts import counted
from bunco.words.days import short_day

_LISTED, _ASKED_ABOUT, _OFFERED = 400, 24, 4


class Person(NamedTuple):
    id: str
    name: str


class PeopleList(NamedTuple):
    heading: str
    people: list[Person]


class People(NamedTuple):
    heading: str
    lists: list[PeopleList]
    next_host: str | None
    hosts: list[Person]  # in the order of their turns
    some_lack_a_turn: bool  # of the regulars


class Lookalike(NamedTuple):
    """Somebody new, who may be in the group already."""

    id: str
    name: str
    listed_on: str | None
    answers: Mapping[str, str]  # by member's id, the button that says it is that member


class PersonPage(NamedTuple):
    group_id: int
    group: str
    id: str
    heading: str
    name: str
    nights: int
    footing: Footing
    hosts: bool
    others: Mapping[str, str]  # by id, anyone who might be the same person
    joined: Mapping[str, str]  # by id, the names that count as this person


def _listed(members: list[Member]) -> list[Person]:
    return [Person(member.id, name=member.shown) for member in members]


def people(group: Overview) -> People:
    regulars, substitutes = group.regulars, group.substitutes
    others = [member for member in group.members if member.footing not in ("regular", "substitute")]
    lists = {
        "Regulars": regulars,
        "Subs": substitutes,
        "Others who have played": [member for member in others if member.nights],
        "Others who haven't played yet": [member for member in others if not member.nights],
    }
    return People(
        f"{counted(len(regulars), 'regular')}, {counted(len(substitutes), 'sub')}",
        lists=[PeopleList(heading, people=_listed(members[:_LISTED])) for heading, members in lists.items() if members],
        next_host=next((member.shown for member in hosts_to_come(group)), None),
        hosts=_listed(group.hosts),
        some_lack_a_turn=any(member.turn is None for member in regulars),
    )


def lookalikes(group: Overview) -> list[Lookalike]:
    return [
        Lookalike(
            newcomer.id,
            name=newcomer.name,
            listed_on=short_day(newcomer.visits[0].night.day) if newcomer.visits else None,
            answers={
                other.id: f"Yes, it's {other.shown}" if known[1:] else f"Yes, it's the same {other.name}"
                for other in known[:_OFFERED]
            },
        )
        for newcomer, known in islice(likenesses(group.history, group.members), _ASKED_ABOUT)
    ]


def person_page(id: int, group: Overview, person: str) -> PersonPage | None:
    """None if the group has no such person."""
    member = next((member for member in group.members if person in member.ids), None)
    if member is None:
        return None
    return PersonPage(
        group_id=id,
        group=group.name,
        id=member.id,
        heading=member.shown,
        name=member.name,
        nights=len(member.nights),
        footing=member.footing or "neither",
        hosts=member.turn is not None,
        others={other.id: other.shown for other in group.members if other is not member},
        joined=joined_to(member, group.history),
    )
