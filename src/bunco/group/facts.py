"""A group's history. Every edit is a fact with its own id, so two copies become one by taking the facts of both."""

import hashlib
import json
from collections.abc import Callable, Hashable, Iterable, Mapping
from functools import cached_property
from typing import Annotated, Any, Literal, TypeVar

from pydantic import Field, TypeAdapter

from bunco.game.fields import Day, Id, Line, Name, SignedCents, Strict
from bunco.game.format.reading import read_as

Footing = Literal["regular", "substitute", "neither"]
Rhythm = Literal["weekly", "every_other", "first", "second", "third", "fourth", "last"]
Said = dict[str, Any]  # a fact that has no id or step yet

_ASSUMED = -(10**6)


class Fact(Strict):
    """Says only what changed. Of two that disagree, the one with the higher step stands."""

    id: Id
    step: Annotated[int, Field(ge=-(2**50), le=2**50)]  # one more than any that its maker had seen; no clock is asked

    @property
    def is_assumed(self) -> bool:
        return self.step < 0


class GroupFact(Fact):
    about: Literal["group"]
    uid: Id | None = None  # a group has several if it was begun on more than one laptop
    name: Name = "Unnamed group"
    reminder: Line | None = None  # its closing words
    rhythm: Rhythm | None = None  # None goes by its latest nights
    weekday: Annotated[int, Field(ge=0, le=6)] = 0  # from Monday


class PersonFact(Fact):
    about: Literal["person"]
    person: Id
    name: Name | None = None
    renames_seen: list[Id] = Field(default=[])  # the corrections on nights that this name replaces
    footing: Footing | None = None
    turn: int | None = None  # a place in the hosting schedule


class PairFact(Fact):
    about: Literal["pair"]
    person: Id
    into: Id
    same: bool


class KittyFact(Fact):
    about: Literal["kitty"]
    entry: Id
    day: Day = "2000-01-01"
    what: Name = "An entry"
    cents: SignedCents = 0
    removed: bool = False


class SeasonFact(Fact):
    about: Literal["season"]
    number: Annotated[int, Field(ge=1, le=1000)]
    name: Name | None = None
    removed: bool = False


class NightFact(Fact):
    about: Literal["night"]
    night: Id
    belongs: bool = True
    season: int = 1
    counted: bool = True  # in the standings. Its money is in the kitty either way.
    deleted_as: Id | None = None  # the fingerprint of what was deleted, so that later play brings it back


class ChoiceFact(Fact):
    """Between two versions of a night, by their commands' keys."""

    about: Literal["choice"]
    night: Id
    kept: list[Id]
    dropped: list[Id]


_FACT: TypeAdapter[Fact] = TypeAdapter(
    Annotated[
        GroupFact | PersonFact | PairFact | KittyFact | SeasonFact | NightFact | ChoiceFact,
        Field(discriminator="about"),
    ]
)
F = TypeVar("F", bound=Fact)
K = TypeVar("K", bound=Hashable)


def read_fact(line: str | bytes) -> Fact:
    return read_as(_FACT, line)


def fact_line(fact: Fact) -> str:
    return fact.model_dump_json(exclude_unset=True)


def short_digest(*parts: object) -> str:
    """An id that every laptop works out alike."""
    return hashlib.blake2b(json.dumps(parts, sort_keys=True).encode(), digest_size=9).hexdigest()


def assumed(changes: Iterable[Said], rank: int = 0) -> list[Fact]:
    """Facts that the app works out for itself. Any laptop makes the same ones, and any edit overrides them."""
    stamped = ({**change, "id": short_digest(change, rank), "step": _ASSUMED + rank} for change in changes)
    return [read_fact(json.dumps(fields)) for fields in stamped]


class History:
    def __init__(self, facts: Iterable[Fact] = ()) -> None:
        self.facts = sorted({fact.id: fact for fact in facts}.values(), key=lambda fact: (fact.step, fact.id))

    def plus(self, facts: Iterable[Fact]) -> "History":
        return History([*facts, *self.facts])

    def edits(self, changes: Iterable[Said], new_id: Callable[[], str]) -> list[Fact]:
        first = max(0, self.facts[-1].step if self.facts else 0) + 1
        return [read_fact(json.dumps({**each, "id": new_id(), "step": n})) for n, each in enumerate(changes, first)]

    def _latest(self, kind: type[F], key: Callable[[F], K]) -> dict[K, F]:
        """Takes each field from the latest fact that sets it. Subjects stay in order of first appearance."""
        found: dict[K, F] = {}
        for fact in self.facts:
            if isinstance(fact, kind):
                given = {field: getattr(fact, field) for field in fact.model_fields_set}
                found[key(fact)] = found[key(fact)].model_copy(update=given) if key(fact) in found else fact
        return found

    @cached_property
    def group(self) -> GroupFact:
        return self._latest(GroupFact, lambda _: 0).get(0) or GroupFact(id="none", step=0, about="group")

    @cached_property
    def uids(self) -> list[str]:
        return sorted({fact.uid for fact in self.facts if isinstance(fact, GroupFact) and fact.uid})

    @cached_property
    def people(self) -> Mapping[str, PersonFact]:
        return self._latest(PersonFact, lambda fact: fact.person)

    @cached_property
    def pairs(self) -> Mapping[frozenset[str], PairFact]:
        return self._latest(PairFact, lambda fact: frozenset((fact.person, fact.into)))

    @cached_property
    def kitty(self) -> Mapping[str, KittyFact]:
        return self._latest(KittyFact, lambda fact: fact.entry)

    @cached_property
    def nights(self) -> Mapping[str, NightFact]:
        return self._latest(NightFact, lambda fact: fact.night)

    @cached_property
    def own_nights(self) -> set[str]:
        return {uid for uid, fact in self.nights.items() if fact.belongs}

    @cached_property
    def first_nights(self) -> set[str]:
        """The nights that the group was created or upgraded with. Nights moved in later don't identify the group."""
        first = (f for f in self.facts if isinstance(f, NightFact) and f.is_assumed and not f.gives("belongs"))
        return self.own_nights & {fact.night for fact in first}

    @cached_property
    def seasons(self) -> Mapping[int, str]:
        """Their names, oldest first."""
        found = self._latest(SeasonFact, lambda fact: fact.number)
        numbers = sorted({1, *(number for number, fact in found.items() if not fact.removed)})
        return {number: (number in found and found[number].name) or f"Season {number}" for number in numbers}

    @property
    def this_season(self) -> int:
        return max(self.seasons)

    def season_of(self, night: str) -> int:
        wanted = self.nights[night].season if night in self.nights else self.this_season
        return max((number for number in self.seasons if number <= wanted), default=1)

    def dropped(self, night: str) -> set[str]:
        """The keys of that night's commands that a host has chosen to discard."""
        keys: set[str] = set()
        for fact in self.facts:
            if isinstance(fact, ChoiceFact) and fact.night == night:
                keys = (keys - set(fact.kept)) | set(fact.dropped)
        return keys
