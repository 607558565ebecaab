"""The same group again: what is suggested, and the night that comes of it."""

import calendar
import re
from collections.abc import Mapping, Sequence
from datetime import date, timedelta
from typing import NamedTuple

from bunco.game.commands import Command
from bunco.game.errors import malformed
from bunco.game.night import Night
from bunco.game.reading import command, header
from bunco.group.overview import Overview
from bunco.running.actions import Choice, Question
from bunco.running.money.raffle_list import fields_of
from bunco.running.new_night import Opening
from bunco.running.notes import Notes
from bunco.running.rule_sets import gifts_of
from bunco.running.same_person import People, same_person
from bunco.words.days import MONTHS, short_day

_MONTH = re.compile(rf"(?<!with )(?<!at )\b({'|'.join(MONTHS)})\b(?!['’])", re.IGNORECASE)
_YEAR = re.compile(r"\b20\d\d\b")


class Suggestion(NamedTuple):
    title: str
    day: date
    time: str | None
    host: str | None
    place: str | None


def group_name(title: str) -> str:
    return " ".join(_YEAR.sub("", _MONTH.sub("", title)).split()).strip(" ,:-–") or "Bunco"


def title_on(day: date, group: Overview) -> str:
    """The last night's, with its month moved on as far as the date has."""
    last = group.nights[-1]
    months = 12 * (day.year - last.day.year) + day.month - last.day.month

    def moved_on(found: re.Match[str]) -> str:
        month = MONTHS[(MONTHS.index(found[0].capitalize()) + months) % 12]
        return month.upper() if found[0].isupper() else month

    return _YEAR.sub(str(day.year), _MONTH.sub(moved_on, last.digest.title))[:80]


def suggestion(group: Overview, today: date) -> Suggestion:
    *earlier, last = group.nights
    gap = last.day - earlier[-1].day if earlier else timedelta()
    day = last.day
    while day <= last.day or day < today:
        day = day + gap if gap.days in (7, 14) else _a_month_after(day)
    host = next(iter(group.hosts_to_come), last.digest.host)
    return Suggestion(title_on(day, group), day=day, time=last.digest.time, host=host, place=place_of(host, group))


def place_of(host: str | None, group: Overview) -> str | None:
    """Where that host had the group last."""
    hosted = [night.digest for night in group.nights if same_person(night.digest.host or "", host or "")]
    return hosted[-1].place if hosted else None


def check_none_is_waiting(group: Overview, agreed: bool) -> None:
    last = group.nights[-1]
    if len(group.nights) > 1 and not last.digest.rounds and not agreed:
        raise Question(
            f"“{last.digest.title}”, on {short_day(last.day)}, is set up and has not been played. "
            "To change who is coming, open it and use Door.",
            [Choice("Set up another as well", fields={"another": "yes"})],
        )


def _a_month_after(day: date) -> date:
    """The second Tuesday stays the second Tuesday, and a fifth becomes the last."""
    year, month = divmod(day.year * 12 + day.month, 12)
    weeks = calendar.Calendar().itermonthdates(year, month + 1)
    alike = [each for each in weeks if each.month == month + 1 and each.weekday() == day.weekday()]
    return alike[min((day.day - 1) // 7, len(alike) - 1)]


def who_plays(group: Overview, away: Mapping[str, str]) -> list[str]:
    """`away` gives each regular who is away the name of whoever stands in, or a blank."""
    playing = [name for name in group.regulars if name not in away]
    known = People((name, name) for name in group.substitutes)
    for stand_in in filter(None, away.values()):
        if any(same_person(stand_in, name) for name in playing):
            raise malformed(f"{stand_in} is playing already, and so cannot stand in.")
        playing.append(next(iter(known.called(stand_in)), stand_in))
    return playing


def opening(
    last: Night, notes: Notes, group: Overview, playing: Sequence[str], title: str, when: Mapping[str, str | None]
) -> Opening:
    """With that night's look, rules, prizes and cause. Of its raffles, only a 50/50 comes round again."""
    look, gifts = last.look, gifts_of(last)
    donors = {prize.key: look.donors[prize.key] for prize in last.prizes if prize.key in look.donors}
    kept = {"colour": look.colour, "logo": look.logo, "goal": look.goal, "donate_at": look.donate_at}
    commands: list[Command] = [command("decorate", **kept, gifts=gifts, donors=donors, **when)]
    commands += [
        command("sponsor", **each.model_dump(exclude_unset=True, exclude=set(Command.model_fields)))
        for each in look.sponsors.values()
    ]
    if halves := [fields_of(each) for each in last.raffles if each.pays_half]:
        commands.append(command("set_raffles", raffles=halves))
    for number, name in enumerate(playing, 1):
        commands.append(command("add_player", player=f"p{number}", name=name))
        lines = sorted(member.lines, key=lambda line: line[0]) if (member := group.member(name)) else []
        if lines and lines[-1][1].stays_at:
            commands.append(command("update_player", player=f"p{number}", stays_at=lines[-1][1].stays_at))
    return Opening(
        header=header(title, last.rules.model_dump()),
        commands=[*commands, command("seat")] if playing else commands,
        notes=Notes(rounds_follow=notes.rounds_follow, pause=notes.pause, way=notes.way, no_speaker=notes.no_speaker),
    )
