"""What the host changes on a group's page, as the facts that say so."""

from collections.abc import Iterable, Sequence
from datetime import date

from bunco.game.errors import Refused, malformed
from bunco.game.limits import MAX_PAYMENTS, MAX_PLAYERS
from bunco.group.facts import Fact, Footing, History, Said, assumed, short_digest
from bunco.group.members import GroupNight, Member, likenesses
from bunco.group.next_night import group_name
from bunco.group.overview import Overview
from bunco.running.actions import Choice, Question
from bunco.running.names.same_person import People
from bunco.words.counts import counted, listed


def founding(night: GroupNight, left: Sequence[str] = ()) -> list[Fact]:
    """The same on every laptop that makes a group of this night. `left` are the groups that it was taken out of."""
    group = {"about": "group", "uid": short_digest("group", night.uid, *left), "name": group_name(night.digest.title)}
    begun = assumed([group, {"about": "night", "night": night.uid, **({"belongs": True} if left else {})}])
    return [*begun, *first_people(Overview(History(begun), [night]), rank=0)]


def first_people(group: Overview, rank: int = -1) -> list[Fact]:
    """Until somebody says otherwise, the regulars are those on the list, and the walk-ins are substitutes."""
    if any(member.footing for member in group.members):
        return []
    on_a_list = [member for member in group.members if not all(line.walk_in for _, line in member.visits)]
    return assumed(
        (
            placed(each, "regular" if each in on_a_list or not on_a_list else "substitute", group)
            for each in group.members
        ),
        rank,
    )


def placed(member: Member, footing: Footing, group: Overview) -> Said:
    """Includes the name, so that the member survives the removal of their only night."""
    is_named = any(id in group.history.people and group.history.people[id].name for id in member.ids)
    return {"about": "person", "person": member.id, "footing": footing, **({} if is_named else {"name": member.name})}


def add_person(group: Overview, id: str, name: str, footing: Footing, is_another: bool) -> list[Said]:
    if id in group.history.people:
        return []
    if len(group.members) >= 2 * MAX_PLAYERS:
        raise Refused("too_large", f"A group can have {2 * MAX_PLAYERS:,} people at most.")
    alike = People((member.name, member) for member in group.members).called(name)
    if alike and not is_another:
        raise Question(
            f"{alike[0].name} is already in the group. Is this someone else?",
            [Choice(f"Yes, add another {name}", fields={"another": "yes"})],
        )
    apart = (pair(id, other.id, same=False) for other in alike)
    return [{"about": "person", "person": id, "name": name, "footing": footing}, *apart]


def change_person(group: Overview, id: str, name: str, footing: Footing, hosts: bool) -> list[Said]:
    """Records only the changed fields, so that another laptop's changes to the others are kept."""
    member, said = group.member(id), Said()
    if name != member.name:
        said |= {"name": name, "renames_seen": [visit.rename for visit in member.visits if visit.rename]}
    if footing != (member.footing or "neither"):
        said["footing"] = footing
    if hosts != (member.turn is not None):
        said["turn"] = max((each.turn or 0 for each in group.hosts), default=0) + 1 if hosts else None
    return [{"about": "person", "person": member.id, **said}] if said else []


def all_take_turns(group: Overview) -> list[Said]:
    first = max((each.turn or 0 for each in group.hosts), default=0) + 1
    waiting = (member for member in group.regulars if member.turn is None)
    return [{"about": "person", "person": member.id, "turn": turn} for turn, member in enumerate(waiting, first)]


def host_sooner(group: Overview, id: str) -> list[Said]:
    hosts = group.hosts
    place = next((place for place, host in enumerate(hosts) if id in host.ids), 0)
    if place:
        hosts[place - 1], hosts[place] = hosts[place], hosts[place - 1]
    return [{"about": "person", "person": h.id, "turn": n} for n, h in enumerate(hosts, 1) if h.turn != n]


def pair(person: str, into: str, same: bool) -> Said:
    return {"about": "pair", "person": person, "into": into, "same": same}


def join(group: Overview, person: str, into: str, agreed: bool) -> list[Said]:
    if not (person and into) or person == into:
        raise malformed("Choose the other name that this person has in the group.")
    one, other = group.member(person), group.member(into)
    if one is other:
        return []
    if (both := one.nights & other.nights) and not agreed:
        raise Question(
            f"{one.shown} and {other.shown} both played on {counted(len(both), 'night')}, so they may be two people.",
            [Choice("Count them as one person", fields={"agreed": "yes"})],
        )
    return [pair(one.id, other.id, same=True)]


def tell_apart(group: Overview, person: str) -> list[Said]:
    """Records that a newcomer is not any of the members with the same name."""
    alike = (each for each in likenesses(group.history, group.members) if each.newcomer.id == person)
    return [pair(person, known.id, same=False) for each in alike for known in each.known]


def separate(group: Overview, person: str) -> list[Said]:
    """Undoes the joining of that entry to another. What had been joined to it before stays with it."""
    return [pair(p.person, p.into, same=False) for p in group.history.pairs.values() if p.same and p.person == person]


def add_night(group: Overview, night: GroupNight, answer: str) -> list[Said]:
    """An older night's guests have no links, so the host is asked about those whose names are known."""
    with_it = Overview(group.history, [*group.nights, night])
    alike = [
        (each.newcomer, each.known[0])
        for each in likenesses(group.history, with_it.members)
        if len(each.known) == 1 and [visit.night for visit in each.newcomer.visits] == [night]
    ]
    if alike and not answer:
        raise Question(
            f"These guests have the same names as people in the group: {_few(known for _, known in alike)}. "
            "Are they the same people?",
            [Choice("Yes, all of them", fields={"same": "yes"}), Choice("Ask me about each", fields={"same": "ask"})],
        )
    added = {"about": "night", "night": night.uid, "belongs": True, "season": group.season, "counted": True}
    return [added, *(pair(new.id, known.id, same=True) for new, known in alike if answer == "yes")]


def _few(members: Iterable[Member]) -> str:
    names = [member.name for member in members]
    return listed([*names[:12], *([f"{len(names) - 12} more"] if names[12:] else [])])


def record_in_the_kitty(group: Overview, entry: str, day: date, what: str, cents: int) -> list[Said]:
    if len(group.history.kitty) >= MAX_PAYMENTS:
        raise Refused("too_large", f"A kitty holds {MAX_PAYMENTS:,} entries at most.")
    said = {"about": "kitty", "entry": entry, "day": day.isoformat(), "what": what, "cents": cents}
    return [] if entry in group.history.kitty else [said]


def new_season(group: Overview, after: int, name: str | None, today: date) -> list[Said]:
    """Seasons are numbered, so two laptops or two taps start only one. Unplayed nights move to the new season."""
    if after != group.history.this_season:
        return []
    waiting = (night for night in group.nights if not night.digest.rounds and night.day >= today)
    return [
        {"about": "season", "number": after + 1, "removed": False, **({"name": name} if name else {})},
        *({"about": "night", "night": night.uid, "season": after + 1} for night in waiting),
    ]
