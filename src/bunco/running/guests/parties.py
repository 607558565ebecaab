"""Parties: people who booked together, and so start together."""

from collections.abc import Container, Sequence

from bunco.game.errors import malformed
from bunco.game.fields import PlayerId
from bunco.game.format.reading import command
from bunco.game.limits import MAX_NAME
from bunco.game.state.night import Night
from bunco.running.actions import Edit
from bunco.running.situation import Situation
from bunco.words.counts import listed

_GUEST_OF = "Guest of "


def party_name(first_guest: str, taken: Container[str | None], title: str | None = None) -> str:
    stem = title[: MAX_NAME - 7] if title else f"{first_guest[: MAX_NAME - 15]}’s party"
    name, number = stem, 1
    while name in taken:
        name = f"{stem} ({(number := number + 1)})"
    return name


def guest_of(name: str) -> str:
    return _GUEST_OF + (host_of(name) or name)


def host_of(name: str) -> str:
    """The name after "Guest of", or "" for any other name."""
    return name.removeprefix(_GUEST_OF) if name.startswith(_GUEST_OF) else ""


def parties(now: Situation) -> dict[str | None, list[PlayerId]]:
    """Members by party name. Guests with no party come last, under None."""
    found: dict[str | None, list[PlayerId]] = {}
    for player in now.names.by_surname():
        found.setdefault(now.night.players[player].party, []).append(player)
    alone = found.pop(None, [])
    return found | {None: alone}


def make_a_party(night: Night, picked: Sequence[PlayerId]) -> Edit:
    """Picking some who have no party, and some from one party, adds them to it."""
    guests = [night.player(player) for player in dict.fromkeys(picked)]
    if len(guests) < 2:
        raise malformed("Check at least two names first.")
    theirs = {guest.party for guest in guests}
    taken = {guest.party for guest in night.players.values()}
    joins = next(filter(None, theirs)) if len(theirs) == 2 and None in theirs else None
    party = joins or party_name(guests[0].name, taken)
    changes = [command("update_player", player=guest.id, party=party) for guest in guests if guest.party != party]
    if len(guests) > 4:
        return Edit(changes, say=f"A table seats four, so these {len(guests)} friends will start in smaller groups.")
    return Edit(changes, say=f"{listed(guest.name for guest in guests)} will sit together in round 1.")


def leave_their_parties(night: Night, picked: Sequence[PlayerId]) -> Edit:
    members = [player for player in picked if night.player(player).party]
    if not members:
        raise malformed("First check the names of guests who no longer need to sit with their friends.")
    return Edit([command("update_player", player=player, party=None) for player in members])
