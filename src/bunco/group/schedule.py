"""When a group meets next, and whose turn it is to host."""

import calendar
from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from itertools import chain, cycle, islice, pairwise, repeat, takewhile
from typing import NamedTuple

from bunco.group.facts import GroupFact, Rhythm
from bunco.group.members import Member
from bunco.group.overview import Overview
from bunco.running.names.same_person import People

_LAST = -1
_WEEKS: tuple[Rhythm, ...] = ("first", "second", "third", "fourth", "last")
_WEEKS_APART: dict[Rhythm, int] = {"weekly": 1, "every_other": 2}


def days_to_come(days: Sequence[date], today: date, said: GroupFact | None = None) -> Iterator[date]:
    """The following dates, on the group's chosen schedule, or else on the pattern of the given dates."""
    day = days[-1]
    rhythm, weekday = (said.rhythm, said.weekday) if said and said.rhythm else (_rhythm_of(days), day.weekday())
    while True:
        if rhythm in _WEEKS_APART:
            day += timedelta(weeks=_WEEKS_APART[rhythm], days=(weekday - day.weekday() + 3) % 7 - 3)
        else:
            day = _a_month_after(day, weekday, _WEEKS.index(rhythm) if rhythm != "last" else _LAST)
        if day >= today:
            yield day


def _rhythm_of(days: Sequence[date]) -> Rhythm:
    """One night that was moved does not make a monthly group a weekly one."""
    gaps = {(later - earlier).days for earlier, later in pairwise(days[-3:])}
    return "weekly" if gaps == {7} else "every_other" if gaps <= {7, 14} and gaps else _WEEKS[_week_of_the_month(days)]


def _week_of_the_month(days: Sequence[date]) -> int:
    """From 0. A fourth Thursday that is also the last is taken for the last, unless an earlier night tells."""
    for day in takewhile(lambda day: day.day > 21, reversed(days)):
        if day.day > 28:
            return _LAST
        if (day + timedelta(weeks=1)).month == day.month:
            return 3
    return _LAST if days[-1].day > 21 else (days[-1].day - 1) // 7


def _a_month_after(day: date, weekday: int, week: int) -> date:
    year, month = divmod(day.year * 12 + day.month, 12)
    weeks = calendar.Calendar().itermonthdates(year, month + 1)
    return [each for each in weeks if each.month == month + 1 and each.weekday() == weekday][week]


def hosts_to_come(group: Overview) -> list[Member]:
    """Upcoming hosts, starting after the most recent host who is on the schedule."""
    hosts = group.hosts
    names = (
        (name, place) for place, host in enumerate(hosts) for name in {host.shown, *(v.line.name for v in host.visits)}
    )
    places = People(names)
    hosted = (night.digest.host for night in reversed(group.nights) if night.digest.host)
    after = next((place + 1 for host in hosted for place in places.called(host)), 0)
    return hosts[after:] + hosts[:after]


class Meeting(NamedTuple):
    day: date
    host: str | None


def year_ahead(group: Overview, today: date) -> list[Meeting]:
    """The nights that are set up, and then those that would follow."""
    if not group.nights:
        return []
    planned = [Meeting(n.day, host=n.digest.host) for n in group.nights if n.day >= today and not n.digest.rounds]
    hosts = chain(cycle([host.shown for host in hosts_to_come(group)]), repeat(None))
    days = days_to_come([night.day for night in group.nights], today, group.history.group)
    meetings = [*planned, *(Meeting(day, host=host) for day, host in islice(zip(days, hosts, strict=False), 53))]
    return [meeting for meeting in meetings if (meeting.day - meetings[0].day).days < 355]
