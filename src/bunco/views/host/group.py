"""A group's page: its news, standings, nights, kitty and settings."""

from collections.abc import Container, Mapping, Sequence
from datetime import date
from typing import NamedTuple

from bunco.game.rules.terms import Terms
from bunco.group.members import GroupNight, Member
from bunco.group.overview import Best, KittyLine, Overview
from bunco.group.versions import Rivalry
from bunco.running.setup.when import USUAL_CLOSING
from bunco.views.host.people import Lookalike, People, lookalikes, people
from bunco.words.counts import marks
from bunco.words.days import WEEKDAYS, short_day
from bunco.words.money import dollars

_BARS, _HOLDERS, _KITTY_LINES = 6, 2, 200
_RHYTHMS = {
    "": "Same as our recent nights",
    "weekly": "Every week",
    "every_other": "Every other week",
    "first": "First week of the month",
    "second": "Second week of the month",
    "third": "Third week of the month",
    "fourth": "Fourth week of the month",
    "last": "Last week of the month",
}


class News(NamedTuple):
    """The results of restoring the group's file, or of opening its nights."""

    damaged: Sequence[str] = ()  # nights' titles
    rivalries: Sequence[Rivalry] = ()
    reports: Sequence[Sequence[str]] = ()  # latest first


class LooseNight(NamedTuple):
    """A night that belongs to no group."""

    code: str
    title: str
    day: date


class Bar(NamedTuple):
    name: str
    wins: int


class NightRecord(NamedTuple):
    figure: str
    holders: str


class LeftOut(NamedTuple):
    code: str
    what: str
    only_buncos: bool


class MemberRow(NamedTuple):
    name: str
    is_a_substitute: bool
    cells: list[str]


class SeasonStandings(NamedTuple):
    nights: int
    bars: list[Bar]
    longest_bar: int
    records: list[NightRecord]
    left_out: list[LeftOut]
    headings: Sequence[str]
    rows: list[MemberRow]
    footnote: str


class NightRow(NamedTuple):
    code: str
    title: str
    day: date
    host: str | None
    is_counted: bool
    ask_to_remove: str


class NewSeason(NamedTuple):
    latest: int
    suggested_name: str
    undo: str | None  # the name of the season whose start can be undone


class Meets(NamedTuple):
    rhythms: Mapping[str, str]
    rhythm: str
    weekdays: Mapping[int, str]  # empty if the day goes by the last nights
    weekday: int


class GroupPage(NamedTuple):
    id: int
    name: str
    heading: str
    last_night: str | None  # its code
    waiting: NightRow | None  # set up, and not yet played to its end
    news: News
    lookalikes: list[Lookalike]
    season: int
    other_seasons: Mapping[int, str]
    standings: SeasonStandings | None
    nights: list[NightRow]
    loose: Sequence[LooseNight]
    new_season: NewSeason | None  # only the latest season can be followed by one
    kitty: int  # in cents
    kitty_lines: list[KittyLine]
    people: People
    meets: Meets
    closing: str
    usual_closing: str


def group_page(
    id: int, group: Overview, news: News, loose: Sequence[LooseNight] = (), unfinished: Container[str] = ()
) -> GroupPage:
    seasons, latest = group.history.seasons, group.history.this_season
    others = {number: name for number, name in seasons.items() if number != group.season}
    new_season = NewSeason(latest, suggested_name=f"Season {latest + 1}", undo=seasons[latest] if latest > 1 else None)
    return GroupPage(
        id,
        name=group.name,
        heading=f"{group.name}: {seasons[group.season]}" if others else group.name,
        last_night=group.nights[-1].code if group.nights else None,
        waiting=next((_night(group, night) for night in group.nights[-1:] if night.code in unfinished), None),
        news=news,
        lookalikes=lookalikes(group),
        season=group.season,
        other_seasons=others,
        standings=_standings(group) if group.standings else None,
        nights=[_night(group, night) for night in reversed(group.season_nights)],
        loose=loose,
        new_season=new_season if group.season == latest else None,
        kitty=group.in_the_kitty,
        kitty_lines=group.kitty[:_KITTY_LINES],
        people=people(group),
        meets=_meets(group),
        closing=group.history.group.reminder or "",
        usual_closing=USUAL_CLOSING,
    )


def _standings(group: Overview) -> SeasonStandings:
    nights, t = len(group.counted_nights), group.terms
    buncos = t.heading("buncos")
    bars = [Bar(member.shown, wins=member.total("wins")) for member in group.standings[:_BARS]]
    rows = [_member(member, nights) for member in group.standings]
    footnotes = {
        "A question mark means there are no scores to go by yet.": any("?" in row.cells for row in rows),
        "A number after a name tells apart people who have the same name.": any(
            member.shown != member.name for member in group.standings
        ),
    }
    return SeasonStandings(
        nights,
        bars=bars,
        longest_bar=bars[0].wins or 1,
        records=[_record(best, t) for best in group.records],
        left_out=[
            _left_out(night, t) for night in group.counted_nights if {"wins", "buncos"} & set(night.digest.on_paper)
        ],
        headings=("Nights", "Rounds", "Wins", "Losses", buncos, "Prizes", "Rounds won", f"{buncos} per round"),
        rows=rows,
        footnote=" ".join(text for text, applies in footnotes.items() if applies),
    )


def _member(member: Member, nights: int) -> MemberRow:
    won, buncos = member.rate("wins"), member.rate("buncos")
    totals = (member.rounds, member.total("wins"), member.total("losses"), member.total("buncos"), member.prizes)
    rates = ("?" if won is None else f"{round(100 * won)}%", "?" if buncos is None else f"{buncos:.2f}")
    cells = [f"{len(member.nights)} of {nights}", *map(str, totals), *rates]
    return MemberRow(member.shown, is_a_substitute=member.footing == "substitute", cells=cells)


def _record(best: Best, t: Terms) -> NightRecord:
    named, more = (f"{name} ({short_day(day)})" for name, day in best.holders[:_HOLDERS]), best.holders[_HOLDERS:]
    holders = ", ".join(named) + (f" and {len(more)} more" if more else "")
    return NightRecord(marks(t, best.total, best.column), holders=holders)


def _left_out(night: GroupNight, t: Terms) -> LeftOut:
    only_buncos = "wins" not in night.digest.on_paper
    scores = t.bunco.many.cap if only_buncos else "Rounds"
    what = f"{scores} scored on paper at {night.digest.title}, {short_day(night.day)}"
    return LeftOut(night.code, what=what, only_buncos=only_buncos)


def _night(group: Overview, night: GroupNight) -> NightRow:
    digest = night.digest
    money = f" Its {dollars(digest.cents)} will come out of the kitty." if digest.cents else ""
    return NightRow(
        night.code,
        title=digest.title,
        day=night.day,
        host=digest.host,
        is_counted=group.is_counted(night),
        ask_to_remove=f"Remove “{digest.title}” from the group?{money} You'll still find the night under All nights.",
    )


def _meets(group: Overview) -> Meets:
    said = group.history.group
    return Meets(
        _RHYTHMS,
        rhythm=said.rhythm or "",
        weekdays=dict(enumerate(WEEKDAYS)) if said.rhythm else {},
        weekday=said.weekday if said.rhythm or not group.nights else group.nights[-1].day.weekday(),
    )
