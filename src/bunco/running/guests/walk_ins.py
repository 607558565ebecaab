"""People who are added at the door, alone or together."""

import re
from collections.abc import Callable, Sequence

from bunco.game.format.commands import Command
from bunco.game.format.guest import Player
from bunco.game.format.reading import command
from bunco.game.state.night import Night
from bunco.running.actions import Choice, Edit, Question
from bunco.running.guests.door import NEW, new_ids
from bunco.running.guests.parties import host_of, party_name
from bunco.running.names.same_person import parsed, same_person
from bunco.running.names.shown import Names
from bunco.words.counts import listed

Answers = Callable[[str], str | None]


def walk_in(
    night: Night, typed: Sequence[str], here: bool, answers: Answers = lambda _: None, is_a_regular: bool = False
) -> Edit:
    """Those who come together start together. Somebody who is on the list after all is checked in, not added again.

    With `is_a_regular`, new guests are not marked as walk-ins, so they are on the next night's list too.
    """
    names, known = [name for each in typed for name in _one_or_two(each, answers)], dict[int, Player]()
    for place, name in enumerate(names):
        if host_of(name) in names[:place]:
            guest = _companion(night, name, known.get(names.index(host_of(name))), list(known.values()))
        else:
            guest = _on_the_list(night, name, list(known.values()), f"who {place}", answers)
        known |= {place: guest} if guest else {}
    taken = {guest.party for guest in night.players.values()}
    party = next((guest.party for guest in known.values() if guest.party), None) or party_name(names[0], taken)
    together = {"party": party} if len(names) > max(1, len(known)) else {}
    commands: list[Command] = []
    for guest in known.values():
        changes = ({"here": True} if here and not guest.here else {}) | ({} if guest.party else together)
        commands += [command("update_player", player=guest.id, **changes)] if changes else []
    new = [name for place, name in enumerate(names) if place not in known]
    for name, id in zip(new, new_ids(night), strict=False):
        commands.append(command("add_player", player=id, name=name, here=here, walk_in=not is_a_regular, **together))
    said = [f"{guest.name} was already on the list{', and is now checked in' * here}." for guest in known.values()]
    if new:
        where = "here" if here else "on the list. Check them in when a seat opens up"
        said.append(f"{listed(new)} {'are' if new[1:] else 'is'} {where}.")
    return Edit(commands, say=" ".join(said))


def _one_or_two(name: str, answers: Answers) -> list[str]:
    parts, key = re.split(r" (?:&|and|\+) ", name, flags=re.IGNORECASE), f"count {name}"
    if len(parts) > 1 and not host_of(name) and not answers(key):
        choices = [Choice(f"{len(parts)} people", fields={key: "several"}), Choice("One person", fields={key: "one"})]
        raise Question(f"How many people is “{name}”?", choices)
    return parts if answers(key) == "several" else [name]


def _companion(night: Night, name: str, host: Player | None, found: Sequence[Player]) -> Player | None:
    """A guest who is expected with this host, rather than with someone else of the same name."""
    if host is None:
        return None
    players = night.players.values()
    others = {guest.party for guest in players if guest.party != host.party and same_person(guest.name, host.name)}
    expected = (guest for guest in players if same_person(guest.name, name) and not guest.here and guest not in found)
    return next((guest for guest in expected if guest.party not in others), None)


def _on_the_list(night: Night, name: str, found: Sequence[Player], key: str, answers: Answers) -> Player | None:
    if answer := answers(key):
        return None if answer == NEW else night.player(answer.removeprefix("player "))
    names = Names(night.players)
    alike = [guest for player in names.called(name) if (guest := night.players[player]) not in found]
    expected = [guest for guest in alike if not guest.here]
    if host_of(name) or not alike:
        return next(iter(expected), None)
    # Mrs John Smith may be John Smith's wife, and a stranger must not be let in on a namesake's ticket.
    has_paid = alike[0].prepaid or any(each.player == alike[0].id for each in night.payments)
    if len(alike) == len(expected) == 1 and not has_paid and (parsed(alike[0].name).title or not parsed(name).title):
        return alike[0]
    choices = [
        Choice(f"It's {names[guest.id]}{_about(guest)}", fields={key: f"player {guest.id}"}) for guest in alike[:5]
    ]
    raise Question(
        f"{alike[0].name} is already on the list. Who is this?",
        [*choices, Choice(f"Somebody else: add {name}", fields={key: NEW})],
    )


def _about(guest: Player) -> str:
    return ", who is checked in" if guest.here else f", in {guest.party}" if guest.party else ""
