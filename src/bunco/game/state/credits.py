"""Buncos and minis on people's sheets, and the order in which the Buncos moved the foam die (rule 8)."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, TypeVar

from bunco.game.errors import Refused
from bunco.game.fields import Occupant, PlayerId


class When(NamedTuple):
    """A place in the night."""

    moment: int  # when the laptop heard of it
    time: int | None = None  # in ms
    tapped: bool = False  # `time` is when a phone was tapped, which may be long before the laptop heard
    rank: int = 0  # among those of one moment, once the Speaker has put them in order

    def is_after(self, other: "When") -> bool:
        return self.time > other.time if self.time and other.time else self.moment > other.moment


ANY_TIME = When(-1)


class Credit(NamedTuple):
    """A Bunco, a mini or a wipeout on somebody's sheet."""

    player: PlayerId
    when: When
    or_since: When | None = None  # if set, it may have been rolled at any time from then until `when`
    team: int | None = None  # that got its points; None if it was only listed
    id: str | None = None  # of the `bunco` command that recorded it
    of: str | None = None  # the head table's nameless entry that it puts a name to


Credits = tuple[Credit, ...]


class HandOver(NamedTuple):
    """The room's word on who has the foam die."""

    holders: tuple[Occupant, ...]  # the present one, then those before. None is nobody.
    when: When
    stretch: int  # see Night.stretch


Timed = TypeVar("Timed", bound=Credit | HandOver)


def in_order(passes: Iterable[Timed]) -> list[Timed]:
    """As they arrived, except that one from a phone goes back to when it was tapped."""
    ordered: list[Timed] = []
    for new in sorted(passes, key=lambda each: (each.when.moment, each.when.rank)):
        place = len(ordered)
        while place and new.when.tapped and _happened_after(ordered[place - 1].when, new.when):
            place -= 1
        ordered.insert(place, new)
    return ordered


def _happened_after(one: When, tapped: When) -> bool:
    return one.time is None or one.is_after(tapped)


def recount(
    recorded: Credits,
    rollers: Sequence[PlayerId] | None,
    sat: frozenset[PlayerId],
    now: When,
    tapped: Sequence[int | None] = (),
    in_order: bool = False,
) -> Credits:
    """Makes the credits agree with a whole list. One roller put in for another takes over that place in time.

    `tapped` says, for any of the list that it can, when a phone was tapped for them. Those need no other place.
    Of one player's two Buncos the earlier is kept, unless the list is `in_order` and so says which is meant.
    """
    if rollers is None:
        return recorded
    check_sat(rollers, sat)
    times = {place: time for place, time in enumerate(tapped[: len(rollers)]) if time}
    unplaced = {place: player for place, player in enumerate(rollers) if place not in times}
    spare, kept = dict(enumerate(recorded)), dict[int, Credit]()
    places_of = {player: [old for old in spare if recorded[old].player == player] for player in set(rollers)}
    fits: tuple[Callable[[int], int | None], ...] = (
        lambda new: new if in_order and new in spare and recorded[new].player == rollers[new] else None,
        lambda new: next((old for old in places_of[rollers[new]] if old in spare), None),
        lambda new: next(iter(spare), None),
    )
    for fit in fits:
        for new in list(unplaced):
            if (old := fit(new)) is not None:
                kept[old] = _given_to(spare.pop(old), unplaced.pop(new))
    return (
        *(kept[place] for place in sorted(kept)),
        *(Credit(rollers[place], when=now._replace(time=time, tapped=True)) for place, time in times.items()),
        *(Credit(player, when=now, or_since=ANY_TIME) for player in unplaced.values()),
    )


def _given_to(credit: Credit, player: PlayerId) -> Credit:
    return credit if credit.player == player else credit._replace(player=player)


def check_sat(rollers: Iterable[PlayerId], sat: frozenset[PlayerId]) -> None:
    if not sat.issuperset(rollers):
        raise Refused("not_at_table", "Choose somebody who sat at that table in that round.")
