"""Whom the Speaker means by a typed name. Where that is not certain, the Speaker is asked."""

from collections.abc import Callable
from typing import NamedTuple

from bunco.game.fields import PlayerId
from bunco.game.format.commands import Command
from bunco.game.format.reading import command
from bunco.game.state.night import Night
from bunco.game.state.sheets import COLUMNS
from bunco.running.actions import Choice, Question
from bunco.running.guests.door import NEW, new_guest
from bunco.running.names.same_person import parsed
from bunco.running.names.shown import Names
from bunco.words.counts import listed, marks

_OFFERED = 5


class Named(NamedTuple):
    player: PlayerId
    adding: list[Command]  # if that guest is not on the list yet, or only by a first name


def named_guest(night: Night, name: str, answer: str = "", in_doubt: Callable[[PlayerId], bool] | None = None) -> Named:
    """`answer` is from an earlier Question. `in_doubt` picks guests to ask about even on an exact match."""
    if answer and answer != NEW:
        guest = night.player(answer.removeprefix("player "))
        is_fuller = guest.walk_in and set(parsed(guest.name).keys) < set(parsed(name).keys)
        return Named(guest.id, adding=[command("update_player", player=guest.id, name=name)] if is_fuller else [])
    names = Names(night.players)
    exact = [] if answer else names.called(name)
    # A lone first name could mean any guest who has it, not just one who is listed without a surname.
    wider = _sharing_words(names, name) if not answer and len(parsed(name).words) == 1 else []
    if len(exact) == 1 and set(wider) <= set(exact) and not (in_doubt and in_doubt(exact[0])):
        return Named(player=exact[0], adding=[])
    maybe = [] if answer else list(dict.fromkeys([*exact, *wider])) or _resembling(names, name)
    if maybe or (not answer and night.has_guest_list):
        raise _which(night, names, name, maybe)
    added = new_guest(night, name)
    return Named(player=added.says("player"), adding=[added])


def _sharing_words(names: Names, name: str) -> list[PlayerId]:
    words = set(parsed(name).keys)
    theirs = ((player, set(parsed(names.players[player].name).keys)) for player in names.by_surname())
    return [player for player, keys in theirs if words <= keys or keys <= words]


def _resembling(names: Names, name: str) -> list[PlayerId]:
    return _sharing_words(names, name) or names.matching(name)[:_OFFERED] or names.spelled_like(name)


def _about(night: Night, player: PlayerId) -> str:
    """With no guest list, what is on record is all that tells namesakes apart."""
    typed = [marks(night.terms, night.count_of(player, c), c) for c in COLUMNS if (player, c) in night.past.typed]
    if typed:
        return f", whose sheet you already entered with {listed(typed)}"
    buncos = 0 if night.has_guest_list else night.count_of(player, "buncos")
    return f", who rolled {marks(night.terms, buncos, 'buncos')}" if buncos else ""


def _which(night: Night, names: Names, name: str, maybe: list[PlayerId]) -> Question:
    choices = [Choice(names[p] + _about(night, p), fields={"answer": f"player {p}"}) for p in maybe[:_OFFERED]]
    more = " If you don't see the right person, type the full name." if len(maybe) > _OFFERED else ""
    text = f"Who is {name}?{more}" if maybe else f"{name} isn't on the guest list."
    return Question(
        text, [*choices, Choice(f"Somebody else: add {name}" if maybe else f"Add {name}", fields={"answer": NEW})]
    )
