"""Recording a Bunco that is called out in a round on paper."""

from collections.abc import Mapping
from typing import NamedTuple

from bunco.game.called import unnamed_buncos
from bunco.game.fields import PlayerId
from bunco.game.night import Night
from bunco.game.reading import Fields, command
from bunco.running.actions import Action, Choice, Edit, Question
from bunco.running.situation import Situation
from bunco.running.typed_names import Named

_ALL_LISTED, _FOUND = 16, 6


class Callers(NamedTuple):
    """Whom the form offers, for what has been typed so far."""

    label: str  # of the button that opens it
    question: str
    fields: Mapping[str, str]
    players: list[PlayerId]
    more: int
    can_add: bool
    take_back: Action | None


def takes_calls(night: Night) -> bool:
    """In a round on paper, and after one until the Speaker has said whether all were caught."""
    if night.playing:
        return night.on_paper
    rounds = night.book.rounds
    return bool(rounds) and not (rounds[-1].tables or night.ceremony.awards or night.book.caught.rounds == len(rounds))


def awaiting_a_name(night: Night) -> str | None:
    """An earlier round's must not take the name of one that is called now."""
    unnamed = unnamed_buncos(night)
    if night.playing:
        unnamed = [id for id in unnamed if id in night.playing.head_buncos]
    return unnamed[-1] if unnamed else None


def callers(now: Situation, search: str) -> Callers:
    night, last = now.night, now.night.called[-1] if now.night.called else None
    found = sorted(now.names.matching(search.strip()), key=lambda player: not night.players[player].here)
    take_back = None
    if last:
        back = {"do": "take_back", "what": "bunco", "player": last.player, **({"of": last.id} if last.id else {})}
        take_back = Action(f"Take back {now.names[last.player]}'s Bunco", commands=[back])
    unnamed = awaiting_a_name(night)
    return Callers(
        label="Whose Bunco?" if unnamed else "Bunco!" if night.playing else "A late Bunco",
        question=f"Who rolled the {night.terms.head_table}'s Bunco?" if unnamed else "Bunco! Who rolled it?",
        fields={"of": unnamed} if unnamed else {},
        players=found[:_FOUND] if search.strip() else found if len(found) <= _ALL_LISTED else [],
        more=len(found) - _FOUND if search.strip() else 0,
        can_add=bool(search.strip()) and not (now.names.called(search) or (found and night.has_guest_list)),
        take_back=take_back,
    )


def call_a_bunco(night: Night, guest: Named, of: str = "", again: str = "") -> Edit:
    """`of` is the head table's entry that it names, and `again` says whether it is one that was recorded already."""
    name = guest.adding[0].says("name") if guest.adding else night.players[guest.player].name
    fields: Fields = {**({"of": of} if of else {}), **({} if night.playing else {"late": True})}
    called = night.called if night.playing or not night.book.rounds else night.book.rounds[-1].called
    commands = []
    # The Speaker may have heard it before the head table tapped it.
    if of and any(credit.player == guest.player and not credit.of for credit in called):
        if not again:
            choices = [Choice("The same one", fields={"again": "same"}), Choice("Another", fields={"again": "new"})]
            raise Question(f"{name} has a Bunco in this round already. Is this the same one?", choices)
        if again == "same":
            commands = [command("take_back", what="bunco", player=guest.player)]
    return Edit([*guest.adding, *commands, command("bunco", player=guest.player, **fields)], say=f"Bunco for {name}!")
