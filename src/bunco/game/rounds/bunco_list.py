"""Each round's Buncos as one list, whether they were called out or entered at a table."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from bunco.game.errors import Refused, malformed
from bunco.game.fields import PlayerId
from bunco.game.format.commands import BuncosCaught, CallBunco, TakeBack, UpdateBunco
from bunco.game.rounds.corrections import ended_index
from bunco.game.state.clock import when_of
from bunco.game.state.credits import ANY_TIME, Credit, Credits, When, in_order
from bunco.game.state.night import Night, Round
from bunco.game.state.sheets import Caught, EndedRound, Record
from bunco.game.state.table import Table

_BEFORE_ANY = When(0, time=1)


class Bunco(NamedTuple):
    credit: Credit
    table: int | None  # None in a round on paper
    was: Credit | None = None  # the very credit on record, before any change. None if it is new.


def rounds_begun(night: Night) -> list[EndedRound | Round]:
    return [*night.past.rounds, *filter(None, [night.playing])]


def begun_index(night: Night, game: int, round: int) -> int:
    is_under_way = night.playing and night.game_and_round == (game, round)
    return night.round_index if is_under_way else ended_index(night, game, round)


def _tables(played: EndedRound | Round) -> Sequence[Record]:
    if isinstance(played, EndedRound):
        return played.tables
    return () if played.on_paper else [Record.of(table) for table in played.tables]


def buncos_of(night: Night, index: int) -> list[Bunco]:
    """In order."""
    played = rounds_begun(night)[index]
    tables = _tables(played)
    # Two that were keyed in together may be equal, so each is known by its identity.
    table_of = {id(credit): number for number, table in enumerate(tables, 1) for credit in table.buncos}
    credits = (*played.called, *(credit for table in tables for credit in table.buncos))
    return [Bunco(credit, table=table_of.get(id(credit)), was=credit) for credit in in_order(credits)]


def unnamed(played: EndedRound | Round) -> Mapping[str, When]:
    """Those that the head table tapped on paper, and whose rollers nobody has recorded."""
    settled = played.not_buncos | {credit.of for credit in played.called}
    return {entry: when for entry, when in played.head_buncos.items() if entry not in settled}


def recorded_bunco(night: Night, command: CallBunco) -> Night:
    """Also reads two things that only an older file can hold.

    A tap may be named again, since any undo used to drop a name that was given in a later round. And a late Bunco's
    `game` and `round` may say only where the night stood when it was sent, unless it has `rolled_then`.
    """
    for index, played in enumerate(rounds_begun(night) if command.of else ()):
        if any(credit.of == command.of for credit in played.called):
            night = _with(night, index, called=tuple(credit for credit in played.called if credit.of != command.of))
    game, round = night.game_and_round
    names_the_present = command.game in (None, game) and command.round in (None, round)
    if command.late and names_the_present and not command.rolled_then and any(not e.tables for e in night.past.rounds):
        command = command.model_copy(update={"game": None, "round": None})
    return call_bunco(night, command)


def call_bunco(night: Night, command: CallBunco) -> Night:
    if night.playing is None and not command.late:
        raise night.not_now()
    player, when = night.player(command.player).id, when_of(command, night.moment)
    index = _round_for(night, command)
    if command.of:
        credit = Credit(player, when=_tapped(night, index, command.of), id=command.id, of=command.of)
    else:
        credit = Credit(player, when=when, or_since=ANY_TIME if command.late else None, id=command.id)
    played = rounds_begun(night)[index]
    if not _tables(played):
        return _with(night, index, called=(*played.called, credit))
    return _relisted(night, index, [*buncos_of(night, index), Bunco(credit, table=_table_of(night, index, player))])


def _round_for(night: Night, command: CallBunco) -> int:
    for index, played in enumerate(rounds_begun(night) if command.of else ()):
        if command.of in played.head_buncos:
            return index
    if not command.late:
        if not night.on_paper:
            raise Refused(
                "against_rules",
                f"This round isn't on paper, so enter the {night.terms.bunco} at the table where it was rolled.",
            )
        return night.round_index
    if command.game and command.round:
        return begun_index(night, command.game, command.round)
    if command.game or command.round:
        raise malformed("To name a late Bunco's round, give both game and round.")
    for index, ended in reversed(list(enumerate(night.past.rounds))):
        if not ended.tables:
            return index
    raise Refused("against_rules", "No round on paper has ended.")


def _tapped(night: Night, index: int, entry: str) -> When:
    """A name for the head table's Bunco counts from the tap, however late it is given."""
    if when := unnamed(rounds_begun(night)[index]).get(entry):
        return when
    raise Refused("stale", f"That {night.terms.bunco} has a name already, or has been undone.")


def _table_of(night: Night, index: int, player: PlayerId) -> int | None:
    tables = _tables(rounds_begun(night)[index])
    number = next((number for number, table in enumerate(tables, 1) if player in table.sat), None)
    if tables and not number:
        when = night.terms.when(*night.rules.game_and_round(index))
        raise Refused("not_at_table", f"{night.players[player].name} didn't play in {when}.")
    return number


def list_has_changed() -> Refused:
    return Refused("stale", "That round's list just changed. Check the page again.")


def update_bunco(night: Night, command: UpdateBunco) -> Night:
    index = begun_index(night, command.game, command.round)
    if command.bunco is None:
        return _dismiss(night, index, command)
    buncos = buncos_of(night, index)
    if command.bunco > len(buncos) or buncos[command.bunco - 1].credit.player != command.was:
        raise list_has_changed()
    bunco = buncos.pop(command.bunco - 1)
    if command.removed:
        return _relisted(night, index, buncos)
    if command.player:
        player = night.player(command.player).id
        bunco = bunco._replace(credit=bunco.credit._replace(player=player), table=_table_of(night, index, player))
    if command.of:
        _tapped(night, index, command.of)
        bunco = bunco._replace(credit=bunco.credit._replace(of=command.of))
    if command.gives("place"):
        return _relisted(night, index, _placed(bunco, command.place, buncos, when_of(command, night.moment)))
    buncos.insert(command.bunco - 1, bunco)
    return _relisted(night, index, buncos)


def _placed(bunco: Bunco, place: int | None, others: Sequence[Bunco], now: When) -> list[Bunco]:
    """The others keep their times. With no place, it goes last, as the latest that it could be."""
    before = len(others) if place is None else min(place - 1, len(others))
    when = now if before == len(others) else others[before - 1].credit.when if before else _BEFORE_ANY
    bunco = bunco._replace(credit=bunco.credit._replace(when=when, or_since=None if place else ANY_TIME))
    return [
        each._replace(credit=each.credit._replace(when=each.credit.when._replace(rank=rank)))
        if each.credit.when.moment == when.moment
        else each
        for rank, each in enumerate([*others[:before], bunco, *others[before:]])
    ]


def _dismiss(night: Night, index: int, command: UpdateBunco) -> Night:
    played = rounds_begun(night)[index]
    if command.of is None or command.removed is None:
        raise malformed("Give bunco and was, or of and removed.")
    if command.of not in (unnamed(played) if command.removed else played.not_buncos):
        raise list_has_changed()
    return _with(night, index, not_buncos=played.not_buncos ^ {command.of})


def _relisted(night: Night, index: int, buncos: Sequence[Bunco]) -> Night:
    def at(table: int | None) -> Credits:
        return tuple(bunco.credit for bunco in buncos if bunco.table == table)

    def changed(table: int, had: Credits) -> bool:
        return at(table) != tuple(in_order(had))

    def record(number: int, was: Record) -> Record:
        # Going back to before an earlier correction would undo this one too, without a word.
        return was._replace(buncos=at(number), before=None) if changed(number, was.buncos) else was

    def table(number: int, was: Table) -> Table:
        if not changed(number, was.score.buncos):
            return was
        if not was.done and was.last.before:  # it is counting, and would miss the Bunco's points
            where = night.terms.table(number).cap
            raise Refused("against_rules", f"{where} is still playing. Use its score pad, or wait for its winners.")
        return _rewritten(was, [bunco for bunco in buncos if bunco.table == number])

    played = rounds_begun(night)[index]
    if not _tables(played):
        return _with(night, index, called=at(None))
    if isinstance(played, Round):
        return _with(night, index, tables=tuple(table(*each) for each in enumerate(played.tables, 1)))
    return _with(night, index, tables=tuple(record(*each) for each in enumerate(played.tables, 1)), relisted=True)


def _rewritten(table: Table, buncos: Sequence[Bunco]) -> Table:
    """Changes every entry's score, so that undoing the table's result does not undo the Speaker's word."""
    becomes: dict[int, Credit | None] = {id(credit): None for credit in table.score.buncos}
    added = tuple(bunco.credit for bunco in buncos if id(bunco.was) not in becomes)
    becomes |= {id(bunco.was): bunco.credit for bunco in buncos if id(bunco.was) in becomes}
    last = None
    for entry in reversed([table.last, *(each.before for each in table.entries() if each.before)]):
        kept = filter(None, (becomes.get(id(credit), credit) for credit in entry.score.buncos))
        last = entry._replace(before=last, score=entry.score._replace(buncos=(*added, *kept)))
    assert last
    return table._replace(last=last)


def _with(night: Night, index: int, **changes: Any) -> Night:
    rounds = list(night.past.rounds)
    if night.playing and index == len(rounds):
        return night._replace(playing=night.playing._replace(**changes))
    rounds[index] = replace(rounds[index], **changes)
    return night._replace(past=replace(night.past, rounds=tuple(rounds)))


def take_back_bunco(night: Night, command: TakeBack) -> Night:
    """The latest that fits, in this round or an earlier one."""
    for index, played in reversed(list(enumerate(rounds_begun(night)))):
        keyed = (credit for table in _tables(played) for credit in table.buncos if credit.id)
        for credit in reversed((*played.called, *keyed)):
            if command.player in (None, credit.player) and command.of in (None, credit.id):
                if _tables(played):
                    return _relisted(night, index, [b for b in buncos_of(night, index) if b.credit is not credit])
                return _with(night, index, called=tuple(each for each in played.called if each is not credit))
    raise Refused("nothing_to_undo", f"That {night.terms.bunco} is no longer on the list.")


def buncos_caught(night: Night, command: BuncosCaught) -> Night:
    night.require("between_rounds", "prizes", "finished")
    nameless = frozenset(entry for ended in night.past.rounds for entry in unnamed(ended))
    caught = Caught(all=command.all, rounds=len(night.past.rounds), despite=nameless)
    return night._replace(past=replace(night.past, caught=caught))
