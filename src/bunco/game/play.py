"""Every change to a night goes through here."""

from collections.abc import Callable
from typing import Any

from bunco.game import prizes, settings
from bunco.game.errors import Refused
from bunco.game.format.commands import CallBunco, Command, Correct, Result, Roll, TakeBack, Tally, UpdateBunco
from bunco.game.format.reading import Fields
from bunco.game.guests import merging, people
from bunco.game.limits import MAX_CALLED, MAX_ENTRIES, MAX_ROLLED
from bunco.game.money import cash_book, payouts, raffles
from bunco.game.rounds import bunco_list, corrections, start_and_end
from bunco.game.state.night import Night

_TAKE_BACK = {
    "start_round": start_and_end.take_back_start,
    "bell": start_and_end.take_back_bell,
    "end_round": start_and_end.take_back_end,
    "bunco": bunco_list.take_back_bunco,
    "end_night": prizes.take_back_end,
    "roll_off": prizes.take_back_throw,
    "award": prizes.take_back_award,
    "foam_die": corrections.take_back_foam_die,
    "merge": merging.take_back_merge,
    "draw": raffles.take_back_draw,
}


def _take_back(night: Night, command: TakeBack) -> Night:
    return _TAKE_BACK[command.what](night, command)


_DOES: dict[str, Callable[[Night, Any], Night]] = {
    "add_player": people.add_player,
    "update_player": people.update_player,
    "remove_player": people.remove_player,
    "merge_players": merging.merge_players,
    "guest_list": people.describe_list,
    "seat": people.seat,
    "reseat": people.reseat,
    "start_round": start_and_end.start_round,
    "roll": start_and_end.enter,
    "tally": start_and_end.enter,
    "result": start_and_end.enter,
    "undo": start_and_end.enter,
    "recredit": start_and_end.enter,
    "tie_break": start_and_end.enter,
    "bell": start_and_end.bell,
    "bunco": bunco_list.recorded_bunco,
    "update_bunco": bunco_list.update_bunco,
    "buncos_caught": bunco_list.buncos_caught,
    "end_round": start_and_end.end_round,
    "correct": corrections.correct,
    "sheet": corrections.sheet,
    "foam_die": corrections.foam_die,
    "set_rules": settings.set_rules,
    "decorate": settings.decorate,
    "sponsor": settings.sponsor,
    "pay": cash_book.pay,
    "update_payment": cash_book.update_payment,
    "update_payout": payouts.update_payout,
    "set_raffles": raffles.set_raffles,
    "draw": raffles.draw,
    "end_night": prizes.end_night,
    "leaders": prizes.leaders,
    "roll_off": prizes.roll_off,
    "award": prizes.award,
    "take_back": _take_back,
}


def apply(night: Night, command: Command) -> Night:
    """The night after a command that has just arrived. Raises Refused, with the reason, if it cannot be taken."""
    if night.played_out:
        check_round(night, command)
        prizes.judge(night, command)
    _check_limits(night, command)
    if isinstance(command, CallBunco) and (command.late or command.of):
        bunco_list.call_bunco(night, command)  # a new one must fit the round or the tap that it names
    return record(night, command)


def _check_limits(night: Night, command: Command) -> None:
    """Far above any real night. They are not applied to a replay, so that what a release accepted still opens."""
    if isinstance(command, Roll | Tally) and command.table <= len(night.tables):
        last = night.tables[command.table - 1].last
        if last.depth >= MAX_ENTRIES:
            raise Refused("too_large", f"A table can have {MAX_ENTRIES:,} entries in a round at most.")
        rolled = len(last.score.buncos), len(last.score.minis), len(last.score.wipeouts)
        too_many = max(rolled) >= MAX_ROLLED
    elif isinstance(command, Result | Correct):
        too_many = any(len(rollers or ()) > MAX_ROLLED for rollers in (command.buncos, command.minis, command.wipeouts))
    elif command.do == "bunco" and any(len(night.rolled("buncos", s)) >= MAX_CALLED for s in range(night.stretch + 1)):
        raise Refused("too_large", f"A round can have {MAX_CALLED:,} {night.terms.bunco.many} at most.")
    else:
        return
    if too_many:
        raise Refused(
            "too_large",
            f"A table can have {MAX_ROLLED} {night.terms.bunco.many}, or three of any kind, in a round at most.",
        )


def record(night: Night, command: Command) -> Night:
    """The night after a command that was accepted once.

    It is held to the facts before it, but not to the referee's advice, which a later Bunco may give differently.
    """
    check_round(night, command)
    night = _DOES[command.do](night, command)
    if night.seated_before or night.before_merge:
        night = _forgetting(night, command)
    if night.ceremony.throws:
        night = prizes.drop_stale_throws(night)
    return night._replace(moment=night.moment + 1)


def _forgetting(night: Night, command: Command) -> Night:
    """Forgets undo steps that this command makes invalid."""
    follows = command.do in ("seat", "pay") and command.by == "server"
    at_the_door = command.do in ("add_player", "update_player", "remove_player", "pay", "update_payment")
    return night._replace(
        seated_before=night.seated_before if follows or at_the_door else (),
        before_merge=night.before_merge if follows or command.do == "merge_players" else None,
    )


def check_round(night: Night, command: Command) -> None:
    if (command.game or command.round) and not _names_its_round(command):
        game, round = night.game_and_round
        if command.game not in (None, game) or command.round not in (None, round):
            raise Refused(
                "wrong_round",
                f"That was meant for another round. We're now in {night.terms.when(game, round)}.",
            )


def _names_its_round(command: Command) -> bool:
    return isinstance(command, Correct | UpdateBunco) or (isinstance(command, CallBunco) and command.late)


def check_retry(first: Command, again: Command) -> None:
    """A command whose id is known already must be that same command."""
    for field in ("do", *sorted(again.model_fields_set - {"at", "by"})):
        if first.says(field) != again.says(field):
            raise Refused("id_reused", f'The id "{again.id}" belongs to another command: its {field} differs.')


def this_round(night: Night, do: str, **fields: Any) -> Fields:
    """A command that cannot land in another round than this one."""
    game, round = night.game_and_round
    return {"do": do, "game": game, "round": round, **fields}
