"""The Speaker's list of the night's Buncos, and the commands for each change to it."""

from collections.abc import Mapping, Sequence
from functools import reduce
from itertools import pairwise
from typing import NamedTuple

from bunco.game.errors import Refused
from bunco.game.fields import Occupant, PlayerId
from bunco.game.format.commands import Command
from bunco.game.format.reading import Fields, command
from bunco.game.play import apply
from bunco.game.rounds.bunco_list import Bunco, buncos_of, list_has_changed, rounds_begun, unnamed
from bunco.game.state.night import Night
from bunco.running.actions import Choice, Edit, Question
from bunco.running.guests.typed_names import Named
from bunco.running.names.shown import Names

UNSURE = "unsure"
_PLACES_OFFERED = 6


class BuncoLine(NamedTuple):
    at: int  # of its round, from 0 through the whole night
    number: int | None = None  # among that round's named Buncos, from 1
    player: Occupant = None  # None if the head table tapped it and nobody has said who rolled it
    table: int | None = None
    of: str | None = None  # the head table's entry
    unsure: bool = False  # of its place among other guests' Buncos

    @property
    def key(self) -> str:
        """Identifies the line in a form. The key changes when the line does, so a stale form is refused."""
        return f"{self.number} {self.player}" if self.number else self.of or ""


def lines_of(night: Night, index: int) -> list[BuncoLine]:
    """Those that need a name come last."""
    buncos = buncos_of(night, index)
    has_rivals = len({bunco.credit.player for bunco in buncos}) > 1
    named = (
        BuncoLine(
            index,
            number=n,
            player=credit.player,
            table=table,
            of=credit.of,
            unsure=has_rivals and bool(credit.or_since),
        )
        for n, (credit, table, _) in enumerate(buncos, 1)
    )
    return [*named, *(BuncoLine(index, of=entry) for entry in unnamed(rounds_begun(night)[index]))]


def needing_names(night: Night) -> list[BuncoLine]:
    return [BuncoLine(index, of=entry) for index, played in enumerate(rounds_begun(night)) for entry in unnamed(played)]


def may_have_missed_some(night: Night) -> bool:
    """Some round or table was on paper, so only the Speaker can say whether the list is complete."""
    return any(not ended.is_complete or ended.unseen["buncos"] for ended in night.past.rounds)


def places(night: Night, line: BuncoLine) -> dict[int, str]:
    """Where in its round a Bunco may go. It can go after another only if that one's own place is sure."""
    others = [b.credit for number, b in enumerate(buncos_of(night, line.at), 1) if number != line.number]
    names, all_named = Names(night.players), not unnamed(rounds_begun(night)[line.at])
    between = {
        place: f"Between {names[one.player]} and {names[other.player]}"
        for place, (one, other) in enumerate(pairwise(others), 2)
        if place == line.number or (all_named and not one.or_since)
    }
    return {1: "First", **between, len(others) + 1: "Last"}


def _at(night: Night, index: int) -> Fields:
    game, round = night.rules.game_and_round(index)
    return {"game": game, "round": round}


def _update(night: Night, index: int, number: int, was: PlayerId, **changes: object) -> Command:
    return command("update_bunco", **_at(night, index), bunco=number, was=was, **changes)


def add_bunco(night: Night, line: BuncoLine, guest: Named, answers: Mapping[str, str]) -> Edit:
    """Adds a Bunco to the line's round, or names an unnamed one. `answers` holds the replies to earlier Questions."""
    night = reduce(apply, guest.adding, night)
    index, name = line.at, night.players[guest.player].name
    buncos, of = buncos_of(night, index), line.of or _the_head_tables(night, index, answers.get("head", ""))
    heard = _may_be_the_same(buncos, guest.player, line)
    if heard and not answers.get("again"):
        raise _is_it_the_same(night, index, name)
    if heard and answers["again"] == "same":
        untapped = [number for number in heard if not buncos[number - 1].credit.of]
        same = [_update(night, index, untapped[-1], guest.player, of=of)] if of and untapped else []
        return Edit(
            [*guest.adding, *same], say=f"{name}'s {night.terms.bunco} was already on the list, so it counts once."
        )
    is_now = night.on_paper and index == night.round_index and not answers.get("late")
    fields = {
        **_at(night, index),
        **({} if is_now else {"late": True, "rolled_then": True}),
        **({"of": of} if of else {}),
    }
    commands = [*guest.adding, command("bunco", player=guest.player, **fields)]
    if not (is_now or of) and (place := _place(night, index, guest.player, buncos, answers)):
        commands.append(_update(night, index, len(buncos) + 1, guest.player, place=place))
    return Edit(commands, say=f"{night.terms.bunco.cap} for {Names(night.players)[guest.player]}!")


def _may_be_the_same(buncos: Sequence[Bunco], player: PlayerId, line: BuncoLine) -> list[int]:
    """The Speaker and a table may both have recorded it. Two of the head table's own taps are two Buncos."""
    return [n for n, b in enumerate(buncos, 1) if b.credit.player == player and not (line.of and b.credit.of)]


def _is_it_the_same(night: Night, index: int, name: str) -> Question:
    when = night.terms.when(*night.rules.game_and_round(index))
    choices = [
        Choice("Yes, it's the same roll", fields={"again": "same"}),
        Choice("No, add another", fields={"again": "new"}),
    ]
    return Question(f"{name} already has {night.terms.bunco.a} in {when}. Is this the same roll?", choices)


def _the_head_tables(night: Night, index: int, answer: str) -> str | None:
    """Which of the head table's unnamed Buncos this is, if any. That can decide who has the foam die."""
    waiting = list(unnamed(rounds_begun(night)[index]))
    if not waiting or answer == "no":
        return None
    if answer in waiting or (answer == "yes" and len(waiting) == 1):
        return answer if answer in waiting else waiting[0]
    text, labels = f"Was this {night.terms.bunco} rolled at the {night.terms.head_table}?", ["Yes"]
    if waiting[1:]:
        text += f" That table has {len(waiting)} {night.terms.bunco.many} that still need a name."
        middle = (f"Yes, {night.terms.bunco} number {number}" for number in range(2, len(waiting)))
        labels = ["Yes, the first of those", *middle, "Yes, the last of those"]
    choices = [Choice(label, fields={"head": entry}) for label, entry in zip(labels, waiting, strict=True)]
    raise Question(text, [*choices, Choice("No, at another table", fields={"head": "no"})])


def _place(
    night: Night, index: int, player: PlayerId, buncos: Sequence[Bunco], answers: Mapping[str, str]
) -> int | None:
    """Asks only if the foam die or a prize for the first Bunco depends on the answer."""
    if answer := answers.get("place"):
        return int(answer) if answer.isdecimal() else None
    with_any = [each for each in range(len(rounds_begun(night))) if buncos_of(night, each)]
    for_the_first = any(prize.in_order == "buncos" and prize.direction == "first" for prize in night.prizes)
    matters = index in with_any[-1:] or (for_the_first and index in with_any[:1])
    if not matters or all(bunco.credit.player == player for bunco in buncos) or _tables_are_playing(night, index):
        return None
    offered = list(places(night, BuncoLine(index)).items())
    offered[1:-_PLACES_OFFERED] = []
    choices = [Choice(words, fields={"place": str(place)}) for place, words in offered]
    choices.append(Choice("I'm not sure", fields={"place": UNSURE}))
    raise Question(f"When in that round did {night.players[player].name} roll it?", choices)


def _tables_are_playing(night: Night, index: int) -> bool:
    return bool(night.playing) and not night.on_paper and index == night.round_index


def change_bunco(night: Night, line: BuncoLine, guest: Named, index: int, answers: Mapping[str, str]) -> Edit:
    """Gives a line that name and that round, and the place in it that `answers` names, if any."""
    if not (line.number and line.player):
        return add_bunco(night, line, guest, answers)
    if index != line.at:
        removal = remove_bunco(night, line).commands
        moved = add_bunco(reduce(apply, removal, night), BuncoLine(index), guest, {**answers, "late": "yes"})
        return Edit([*removal, *moved.commands], say=f"That {night.terms.bunco} is now in the round you chose.")
    changes: Fields = {} if guest.player == line.player else {"player": guest.player}
    if (
        changes
        and line.table
        and _tables_are_playing(night, index)
        and guest.player in night.tables[line.table - 1].sat
    ):
        return Edit([_recredit(night, line, guest.player)], say="Saved.")
    if changes and _would_repeat(night, line, guest.player):
        if not answers.get("again"):
            raise _is_it_the_same(night, index, night.players[guest.player].name)
        if answers["again"] == "same":
            double = _update(night, index, line.number, line.player, removed=True)
            once = add_bunco(apply(night, double), BuncoLine(index, of=line.of), guest, {**answers, "head": "no"})
            return Edit([double, *once.commands], say=once.say)
    if place := answers.get("place"):
        changes["place"] = int(place) if place.isdecimal() else None
    update = [_update(night, index, line.number, line.player, **changes)] if changes else []
    return Edit([*guest.adding, *update], say="Saved.")


def _would_repeat(night: Night, line: BuncoLine, player: PlayerId) -> bool:
    """Two that the tables entered themselves are two Buncos."""
    assert line.number
    buncos = buncos_of(night, line.at)
    same = _may_be_the_same(buncos, player, line)
    return bool(same) and (not line.table or any(buncos[number - 1].credit.id for number in (line.number, *same)))


def _recredit(night: Night, line: BuncoLine, player: PlayerId) -> Command:
    """At a table that is playing, the Bunco's points go with it."""
    assert line.number and line.table
    credit = buncos_of(night, line.at)[line.number - 1].credit
    number = night.tables[line.table - 1].score.buncos.index(credit) + 1
    return command("recredit", **_at(night, line.at), table=line.table, bunco=number, was=line.player, player=player)


def remove_bunco(night: Night, line: BuncoLine) -> Edit:
    named = [_update(night, line.at, line.number, line.player, removed=True)] if line.number and line.player else []
    tapped = [command("update_bunco", **_at(night, line.at), of=line.of, removed=True)] if line.of else []
    return Edit([*named, *tapped], say=f"That {night.terms.bunco} was removed from the list.")


def line_at(night: Night, index: int, key: str) -> BuncoLine:
    """With no key, a line that is not yet on the list."""
    if not 0 <= index < len(rounds_begun(night)):
        raise Refused("wrong_round", "That round hasn't been played.")
    for line in lines_of(night, index) if key else [BuncoLine(index)]:
        if line.key == key:
            return line
    raise list_has_changed()
