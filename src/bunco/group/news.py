"""What opening a file changed, and how two versions of a night differ, in the host's words."""

from collections.abc import Iterator

from bunco.game.format.reading import read_command, read_header
from bunco.game.play import record
from bunco.game.state.night import Night
from bunco.group.members import GroupNight, Member
from bunco.group.overview import Overview
from bunco.group.versions import Version
from bunco.running.names.shown import Names
from bunco.words.counts import counted, listed
from bunco.words.days import short_day
from bunco.words.money import dollars
from bunco.words.story import UNTOLD, tell

_FOOTINGS = {"regular": "a regular", "substitute": "a sub", "neither": "no longer a regular or a sub"}
_MOST = 12


def changes(before: Overview, after: Overview) -> list[str]:
    if not before.history.facts:
        nights, regulars = counted(len(after.nights), "night"), counted(len(after.regulars), "regular")
        return [f"Added {after.name}, with {regulars}, {nights} and {dollars(after.in_the_kitty)} in the kitty."]
    found = [*_few(_nights(before, after)), *_few(_people(before, after)), *_few(_kitty(before, after))]
    if before.name != after.name:
        found.append(f"The group is now called {after.name}.")
    if before.history.group.reminder != after.history.group.reminder:
        found.append("The reminder's wording has changed.")
    was, now = ((g.history.group.rhythm, g.history.group.weekday, [h.id for h in g.hosts]) for g in (before, after))
    if was != now:
        found.append("The hosting schedule has changed.")
    if before.history.seasons != after.history.seasons:
        found.append(f"The season is now {after.history.seasons[after.season]}.")
    if before.in_the_kitty != after.in_the_kitty:
        found.append(f"The kitty went from {dollars(before.in_the_kitty)} to {dollars(after.in_the_kitty)}.")
    return found


def _few(sentences: Iterator[str]) -> list[str]:
    found = list(sentences)
    return [*found[:_MOST], *([f"And {counted(len(found) - _MOST, 'more change')}."] if found[_MOST:] else [])]


def _titled(night: GroupNight) -> str:
    return f"{night.digest.title} ({short_day(night.day)})"


def _nights(before: Overview, after: Overview) -> Iterator[str]:
    was, now = ({night.uid: night for night in group.nights} for group in (before, after))
    for uid, night in now.items():
        played = f"{counted(night.digest.rounds, 'round')} played" if night.digest.rounds else "not played yet"
        if uid not in was:
            yield f"Added {_titled(night)}: {played}."
        elif night.digest != was[uid].digest:
            yield f"Updated {_titled(night)}: {played}."
        elif before.is_counted(night) != after.is_counted(night):
            yield f"{_titled(night)} {'counts' if after.is_counted(night) else 'no longer counts'} in the standings."
    yield from (
        f"{_titled(night)} was deleted, or taken out of the group." for uid, night in was.items() if uid not in now
    )


def _people(before: Overview, after: Overview) -> Iterator[str]:
    for member in after.members:
        were: list[Member] = [each for each in before.members if not set(each.ids).isdisjoint(member.ids)]
        if not were:
            yield f"{member.shown} is new to the group."
        elif were[1:]:
            yield f"{listed(each.shown for each in were)} are one person, {member.shown}."
        elif were[0].name != member.name:
            yield f"{were[0].name} is now spelled {member.name}."
        if were and member.footing and member.footing not in (each.footing for each in were):
            yield f"{member.shown} is {_FOOTINGS[member.footing]}."


def _kitty(before: Overview, after: Overview) -> Iterator[str]:
    was, now = ({line.entry: line for line in group.kitty if line.entry} for group in (before, after))
    yield from (f"Added to the kitty: {line.what}, {dollars(line.cents)}." for id, line in now.items() if id not in was)
    yield from (
        f"Removed from the kitty: {line.what}, {dollars(line.cents)}." for id, line in was.items() if id not in now
    )


def describe(version: Version, other: Version) -> list[str]:
    """Summarizes the version's progress, then lists the last few steps that `other` lacks."""
    night, names = version.night, Names(version.night.players)
    prizes = [f"{night.prize(won.prize).label}: {names.few(won.winners, 4)}." for won in night.ceremony.awards[:8]]
    host = f" Host: {night.details.host}." if night.details.host else ""
    about = f"{counted(len(night.present), 'guest')}, and {counted(len(night.past.rounds), 'round')} played.{host}"
    there = {guest.member or guest.name for guest in other.night.present}
    only = [guest.id for guest in night.present if (guest.member or guest.name) not in there]
    state = ["A round is being played."] * bool(night.playing) + [
        f"Only in this version: {names.few(only, 8)}."
    ] * bool(only)
    steps, played = [], Night.opened(read_header(version.header))
    for key, line in zip(version.keys, version.lines, strict=True):
        command = read_command(line)
        is_its_own = key in version.play and key not in other.play and command.do not in (*UNTOLD, "seat", "add_player")
        steps += [event.text] if is_its_own and (event := tell(played, command)) else []
        played = record(played, command)
    earlier = [f"({counted(len(steps) - 5, 'earlier step')}.)"] if steps[5:] else []
    return [about, *state, *prizes, *earlier, *steps[-5:]]
