"""Commands that put the record right."""

from dataclasses import replace

from bunco.game.errors import Refused, malformed
from bunco.game.format.commands import Correct, FoamDie, PaperSheet, TakeBack
from bunco.game.state.clock import when_of
from bunco.game.state.credits import HandOver, When, recount
from bunco.game.state.night import BEFORE_A_ROUND, Night, at_table
from bunco.game.state.sheets import COLUMNS, Record, TypedCount
from bunco.game.state.table import losers


def ended_index(night: Night, game: int, round: int) -> int:
    index = (game - 1) * len(night.rules.targets) + round - 1
    if round > len(night.rules.targets) or index >= len(night.past.rounds):
        raise Refused("wrong_round", f"{night.terms.when(game, round).cap} hasn't ended yet.")
    return index


def correct(night: Night, command: Correct) -> Night:
    rounds = list(night.past.rounds)
    index = ended_index(night, command.game, command.round)
    records = list(rounds[index].tables)
    place = at_table(len(records), command.table)
    records[place] = corrected(records[place], command, night.moment)
    rounds[index] = replace(rounds[index], tables=tuple(records))
    return night._replace(past=replace(night.past, rounds=tuple(rounds)))


def corrected(record: Record, command: Correct, moment: int) -> Record:
    if command.as_before:
        if command.model_fields_set & {"winners", "buncos", "minis", "wipeouts", "points"}:
            raise malformed("A correction takes as_before or what to change, not both.")
        if record.before is None:
            raise Refused("nothing_to_undo", "That table's score hasn't been changed.")
        return record.before
    if command.winners:
        losers(record.seats, command.winners)
    buncos = recount(record.buncos, command.buncos, record.sat, When(moment), command.tapped or (), command.in_order)
    if record.undone_bunco:
        buncos = tuple(
            b if b.when.moment < moment or b.or_since else b._replace(or_since=record.undone_bunco) for b in buncos
        )
    return record._replace(
        winners=tuple(command.winners) if command.winners else record.winners,
        buncos=buncos,
        minis=recount(record.minis, command.minis, record.sat, When(moment)),
        wipeouts=recount(record.wipeouts, command.wipeouts, record.sat, When(moment)),
        points=(command.points[0], command.points[1]) if command.points else record.points,
        unseen=record.unseen - command.model_fields_set,
        before=record,
    )


def sheet(night: Night, command: PaperSheet) -> Night:
    night.require(*BEFORE_A_ROUND, "prizes", "finished")
    player = night.player(command.player).id
    typed = {
        (player, column): TypedCount(total=getattr(command, column), rounds=len(night.past.rounds))
        for column in COLUMNS
        if command.gives(column)
    }
    kept = dict(night.past.typed)
    for column in command.forget or ():
        kept.pop((player, column), None)
    return night._replace(past=replace(night.past, typed=kept | typed))


def foam_die(night: Night, command: FoamDie) -> Night:
    holders = tuple(player and night.player(player).id for player in (command.player, *(command.before or ())))
    handed = HandOver(holders=holders, when=when_of(command, night.moment), stretch=night.stretch)
    return night._replace(handed_die=(*night.handed_die, handed))


def take_back_foam_die(night: Night, command: TakeBack) -> Night:
    if not night.handed_die:
        raise Refused("nothing_to_undo", f"Nobody has been handed the {night.terms.foam_die}.")
    if command.player not in (None, night.handed_die[-1].holders[0]):
        raise Refused("stale", "That was already undone, or something else has happened since. Check the page again.")
    return night._replace(handed_die=night.handed_die[:-1])
