"""What a tap on a friend's name can mean: most often, that they rolled a Bunco."""

from collections.abc import Callable, Mapping
from functools import partial

from bunco.game.errors import Refused
from bunco.game.fields import PlayerId, tables_of
from bunco.game.format.reading import command
from bunco.game.rounds.bunco_list import rounds_begun
from bunco.game.rules.terms import Rolled
from bunco.game.state.night import Night
from bunco.game.state.sheets import ROLLED
from bunco.game.state.table import Table
from bunco.running.actions import Choice, Edit, Question
from bunco.running.guests.door import check
from bunco.running.guests.typed_names import Named
from bunco.running.home.scores import say_who_won, table_in, tapped_rolls
from bunco.running.rounds.buncos import BuncoLine, add_bunco, lines_of, remove_bunco
from bunco.running.rounds.results import RoundTable, record_at, rewriting, under_way
from bunco.running.situation import Situation

_Options = dict[str, tuple[str, Callable[[], Edit]]]  # by the answer that picks it: its label, and its edit


def tap_a_name(now: Situation, index: int | None, player: PlayerId, answers: Mapping[str, str]) -> Edit:
    """`index` is the round that the screen was about. It asks what the tap means, and again if that has changed."""
    night, name = now.night, now.names[now.night.player(player).id]
    at, options = None, _coming_and_going(now, player)
    if index is not None and (at := _their_table(night, index, player)):
        options = _at_their_table(now, index, at, player, answers) | options
    if (answer := answers.get("means", "")) in options:
        return options[answer][1]()
    if not options:
        return Edit([], say=f"{name} didn't play in that round.")
    when = f", in {night.terms.when(at.game, at.round)}" if at and not under_way(night, at) else ""
    raise Question(f"{name}{when}", [Choice(label, fields={"means": key}) for key, (label, _) in options.items()])


def _their_table(night: Night, index: int, player: PlayerId) -> RoundTable | None:
    if index >= len(rounds_begun(night)):
        return None
    seating = night.past.rounds[index].seating if index < len(night.past.rounds) else night.seating
    table = tables_of(seating).get(player)
    return table_in(night, index, table) if table else None


def _at_their_table(
    now: Situation, index: int, at: RoundTable, player: PlayerId, answers: Mapping[str, str]
) -> _Options:
    night, record, table = now.night, record_at(now.night, at), under_way(now.night, at)
    adding: _Options = {}
    removing: _Options = {}
    for what in _rolls_offered(now, at, table):
        word, has = night.terms.mark(what), sum(credit.player == player for credit in getattr(record, what))
        # With the count in the answer, two phones that heard one shout don't record it twice.
        label = f"Another {word}!" if has else f"{word.cap}!"
        adding[f"add {what} {has}"] = label, partial(_add, now, index, at, player, what, answers)
        if has:
            removing[f"remove {what} {has}"] = f"Remove {word.a}", partial(_remove, night, index, at, player, what)
    if table and night.bell and not table.done and "points" not in night.tracked:
        team = table.seats.index(player) % 2
        pair = " & ".join(now.names.short(table.seats)[team::2])
        adding["won"] = f"{pair} won", partial(say_who_won, now, at, team, answers)
    return adding | removing


def _rolls_offered(now: Situation, at: RoundTable, table: Table | None) -> list[Rolled]:
    playing, offered = now.night.playing, tapped_rolls(now.night)
    if not (playing and table):
        return offered
    wipes = "wipeout" in playing.effects and ("wipeouts" in offered or _counts_points(now, at, table))
    return [what for what in ROLLED if (wipes if what == "wipeouts" else what in offered)]


def _counts_points(now: Situation, at: RoundTable, table: Table) -> bool:
    """Whether the table counts points on this screen or on a phone, in which case a roll must add its points."""
    is_the_race = at.table == 1 and not now.night.bell
    return not table.done and (is_the_race or at.table in now.pads or table.last.before is not None)


def _add(
    now: Situation, index: int, at: RoundTable, player: PlayerId, what: Rolled, answers: Mapping[str, str]
) -> Edit:
    night, table = now.night, under_way(now.night, at)
    # Where phones can join, one may start counting at this table at any moment, and must find the points there.
    if table and not table.done and (what != "buncos" or now.allows.phones_join or _counts_points(now, at, table)):
        return Edit([command("tally", **at._asdict(), seat=table.seats.index(player) + 1, outcome=what[:-1])])
    if what == "buncos":
        added = add_bunco(night, BuncoLine(index), Named(player, adding=[]), {**answers, "again": "new"})
        return added._replace(say=None)  # the screen cheers it
    rollers = [credit.player for credit in getattr(record_at(night, at), what)]
    return Edit(rewriting(night, at, {what: [*rollers, player]}))


def _remove(night: Night, index: int, at: RoundTable, player: PlayerId, what: Rolled) -> Edit:
    table, rollers = under_way(night, at), [credit.player for credit in getattr(record_at(night, at), what)]
    if table and table.last.outcome == what[:-1] and rollers[-1] == player:
        return Edit([command("undo", **at._asdict(), after=table.last.id)])  # its points go too
    if table and not table.done and table.last.before:
        where, roll = night.terms.table(at.table).cap, night.terms.mark(what)
        advice = f"Wait until you've tapped that table's winners, then remove the {roll}."
        raise Refused("against_rules", f"{where} has scored since that {roll}. {advice}")
    if what == "buncos":
        return remove_bunco(night, [line for line in lines_of(night, index) if line.player == player][-1])
    rollers.remove(player)
    return Edit(rewriting(night, at, {what: rollers}))


def _coming_and_going(now: Situation, player: PlayerId) -> _Options:
    night, name = now.night, now.names[player]
    if night.played_out:
        return {}
    if not night.players[player].here:
        return {"here": (f"{name} is here", partial(check, night, player, True))}
    label = f"{name} isn't here yet" if night.phase == "setup" else f"{name} has left"
    return {"left": (label, partial(check, night, player, False))}
