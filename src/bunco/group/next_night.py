"""Planning a group's next night: the suggested details, and the night that is built from them."""

import re
from collections.abc import Callable, Container, Mapping
from datetime import date
from itertools import count
from types import MappingProxyType
from typing import NamedTuple

from bunco.game.errors import malformed
from bunco.game.format.commands import Command
from bunco.game.format.reading import command, header
from bunco.game.state.night import Night
from bunco.group.facts import short_digest
from bunco.group.members import Member
from bunco.group.overview import Overview
from bunco.group.schedule import days_to_come, hosts_to_come
from bunco.running.actions import Choice, Question
from bunco.running.guests.door import NEW
from bunco.running.money.raffle_list import fields_of
from bunco.running.names.same_person import People, as_written, same_person
from bunco.running.notes import Notes
from bunco.running.setup.new_night import Opening
from bunco.running.setup.rule_sets import gifts_of
from bunco.words.days import MONTHS, short_day

_MONTH = re.compile(rf"(?<!with )(?<!at )\b({'|'.join(MONTHS)})\b(?!['’]| of\b)", re.IGNORECASE)
_YEAR = re.compile(r"\b20\d\d\b")


class Suggestion(NamedTuple):
    title: str
    day: date
    time: str | None
    host: str | None
    place: str | None


class NextNight(NamedTuple):
    uid: str
    title: str
    when: Mapping[str, str | None]  # its date, time, host and place
    playing: list[Member]
    subs: Mapping[str, Member | None] = MappingProxyType({})  # by each regular who is away


def group_name(title: str) -> str:
    return " ".join(_YEAR.sub("", _MONTH.sub("", title)).split()).strip(" ,:-–") or "Bunco"


def title_on(day: date, group: Overview) -> str:
    """The last night's title, with any month name advanced to match the new date."""
    last = group.nights[-1]
    months = 12 * (day.year - last.day.year) + day.month - last.day.month

    def moved_on(found: re.Match[str]) -> str:
        month = MONTHS[(MONTHS.index(found[0].capitalize()) + months) % 12]
        return month.upper() if found[0].isupper() else month

    return _YEAR.sub(str(day.year), _MONTH.sub(moved_on, last.digest.title))[:80]


def suggestion(group: Overview, today: date) -> Suggestion:
    last, day = group.nights[-1], next(days_to_come([night.day for night in group.nights], today, group.history.group))
    host = next((member.shown for member in hosts_to_come(group)), last.digest.host)
    return Suggestion(title_on(day, group), day=day, time=last.digest.time, host=host, place=place_of(host, group))


def place_of(host: str | None, group: Overview) -> str | None:
    """Where that host last hosted the group."""
    hosted = [night.digest for night in group.nights if same_person(night.digest.host or "", host or "")]
    return hosted[-1].place if hosted else None


def check_none_is_waiting(group: Overview, agreed: bool) -> None:
    last = group.nights[-1]
    if len(group.nights) > 1 and not last.digest.rounds and not agreed:
        raise Question(
            f"“{last.digest.title}”, on {short_day(last.day)}, is already set up and hasn't been played. "
            "To change who's coming, open that night and go to Guests.",
            [Choice("Set up another night too", fields={"another": "yes"})],
        )


def uid_for(group: Overview, day: date) -> str:
    """Two laptops that set up the group's night for one day have set up the same night."""
    uids = (short_digest(group.history.uids[:1], day.isoformat(), number) for number in count())
    return next(uid for uid in uids if uid not in group.history.nights)


def subs_for(
    group: Overview, uid: str, away: Mapping[str, str], answers: Callable[[str], str | None]
) -> dict[str, Member | None]:
    """`away` gives, by id, each regular who is away the name of the sub, or a blank."""
    subs: dict[str, Member | None] = {}
    playing = {member.id for member in group.regulars if member.id not in away}
    for regular, name in away.items():
        subs[regular] = sub = sub_called(group, uid, name, f"who:{regular}", answers) if name else None
        if sub:
            check_not_playing(sub, playing)
            playing.add(sub.id)
    return subs


def check_not_playing(sub: Member, playing: Container[str]) -> None:
    if any(id in playing for id in (sub.id, *sub.ids)):
        raise malformed(
            f"{sub.name} is already playing, and can't be a sub too. If this is someone else, add an initial."
        )


def who_plays(group: Overview, subs: Mapping[str, Member | None]) -> list[Member]:
    return [*(member for member in group.regulars if member.id not in subs), *filter(None, subs.values())]


def sub_called(group: Overview, uid: str, name: str, key: str, answers: Callable[[str], str | None]) -> Member:
    return _called(group, name, key, answers) or Member(short_digest(uid, name), name=name)


def _called(group: Overview, name: str, key: str, answers: Callable[[str], str | None]) -> Member | None:
    """The page offers the group's names, so an exact match needs no confirmation."""
    if answer := answers(key):
        return None if answer == NEW else group.member(answer)
    for member in (member for member in group.members if as_written(member.shown) == as_written(name)):
        return member
    if alike := People((member.name, member) for member in group.members).called(name):
        choices = [Choice(member.shown, fields={key: member.id}) for member in alike[:5]]
        raise Question(f"Who is {name}?", [*choices, Choice("Someone new to the group", fields={key: NEW})])
    return None


def listing(member: Member, player: str, **more: bool) -> Command:
    table = member.visits[-1].line.stays_at if member.visits else None
    return command("add_player", player=player, name=member.name, member=member.id, stays_at=table, **more)


def opening(last: Night, notes: Notes, plan: NextNight) -> Opening:
    """Copies the last night's theme, rules, prizes and fundraising. Of its raffles, only a 50/50 is copied."""
    details, gifts = last.details, gifts_of(last)
    donors = {prize.key: details.donors[prize.key] for prize in last.prizes if prize.key in details.donors}
    kept = {"colour": details.colour, "logo": details.logo, "goal": details.goal, "donate_at": details.donate_at}
    commands: list[Command] = [command("decorate", **kept, gifts=gifts, donors=donors, **plan.when)]
    commands += [
        command("sponsor", **each.model_dump(exclude_unset=True, exclude=set(Command.model_fields)))
        for each in details.sponsors.values()
    ]
    if halves := [fields_of(each) for each in last.raffles if each.pays_half]:
        commands.append(command("set_raffles", raffles=halves))
    for number, member in enumerate(plan.playing, 1):
        commands.append(listing(member, f"p{number}"))
    replies = {regular: sub and sub.id for regular, sub in plan.subs.items()}
    return Opening(
        header=header(plan.title, last.rules.model_dump()),
        commands=[*commands, command("seat")] if plan.playing else commands,
        notes=notes.for_next_time().model_copy(update={"replies": replies}),
    )
