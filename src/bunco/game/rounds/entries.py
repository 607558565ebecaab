"""What a command at one table makes of that table (rules 4 to 8 and 13)."""

from collections.abc import Callable
from typing import Any

from bunco.game.errors import Refused, malformed
from bunco.game.format.commands import AtTable, Recredit, Result, Roll, Tally, TieBreak, Undo
from bunco.game.rules.dice import Effect, Outcome, outcome_of
from bunco.game.state.bell import Heard
from bunco.game.state.clock import when_of
from bunco.game.state.credits import Credit, When, check_sat, recount
from bunco.game.state.night import Night
from bunco.game.state.sheets import ROLLED
from bunco.game.state.table import Entry, Table, Undone, credited, losers, scored, team_of

_ON_A_SHEET = ("bunco", "mini", "wipeout")


def table_after(night: Night, table: Table, command: AtTable, moment: int) -> Table:
    """Of `night` it reads only what scoring leaves alone, so a replay need not build a new one for each tap."""
    if command.after != table.last.id and command.gives("after"):
        raise _stale(night, command)
    enter = _ENTERS.get(command.do)
    if enter is None:
        return _CHANGES[command.do](night, table, command)
    if table.done:
        where = night.terms.table(command.table)
        raise Refused("table_done", f"{where.cap} already has its winners. To keep scoring, tap Undo first.")
    entry = enter(night, table, command, moment)
    return Table(
        seats=table.seats,
        sat=table.sat,
        last=entry,
        heard=table.heard and table.heard.after_tap(entry.score.rolls, command.tapped),
        undone_bunco=table.undone_bunco and table.undone_bunco.after(entry),
        turns_due=table.turns_due,
        first_point=table.first_point,
    )


def _stale(night: Night, command: AtTable) -> Refused:
    return Refused("stale", f"Somebody else has scored at {night.terms.table(command.table)} since you last looked.")


def _roll(night: Night, table: Table, command: Roll, moment: int) -> Entry:
    last, seat, dice = table.last, command.seat, command.dice
    score = last.score
    if score.tallied:
        where = night.terms.table(command.table)
        raise Refused(
            "against_rules", f"{where.cap} is just adding points this round. It can track each roll next round."
        )
    if score.next_seat not in (None, seat):
        raise Refused("out_of_turn", f"It's seat {score.next_seat}'s turn at {night.terms.table(command.table)}.")
    assert night.playing
    outcome = outcome_of(dice, night.playing.target, night.rules) if dice else command.outcome
    if outcome is None:
        raise malformed("A roll needs dice or an outcome.")
    team = team_of(seat)
    effect = _effect(night, outcome)
    if table.heard and night.rules.tie_break == "roll" and table.tie_break_turns:
        effect = effect._replace(ends_turn=True)
    credit = _credit(night, table, seat, command, moment) if outcome in _ON_A_SHEET else None
    return Entry(
        "roll",
        id=command.id,
        score=scored(score, team, effect, outcome, credit, seat),
        before=last,
        depth=last.depth + 1,
        team=team,
        seat=seat,
        outcome=outcome,
        dice=dice,
        roller=table.seats[seat - 1],
        tapped=command.tapped,
        when=when_of(command, moment) if outcome == "bunco" else None,
    )


def _tally(night: Night, table: Table, command: Tally, moment: int) -> Entry:
    seat, outcome = command.seat, command.outcome
    if seat and outcome:
        team, effect, credit = team_of(seat), _effect(night, outcome), _credit(night, table, seat, command, moment)
    else:
        team, effect, credit = int(command.team == "B"), Effect(command.points or 0, ends_turn=False), None
    score = scored(table.score, team, effect, outcome, credit, None)
    return Entry(
        "tally",
        id=command.id,
        score=score,
        before=table.last,
        depth=table.last.depth + 1,
        team=team,
        seat=seat,
        outcome=outcome,
        roller=table.seats[seat - 1] if seat else None,
        when=when_of(command, moment) if outcome == "bunco" else None,
    )


def _result(night: Night, table: Table, command: Result, moment: int) -> Entry:
    losers(table.seats, command.winners)
    now = When(moment, time=when_of(command, moment).time)
    score = table.score._replace(
        winners=tuple(command.winners),
        buncos=recount(table.score.buncos, command.buncos, table.sat, now),
        minis=recount(table.score.minis, command.minis, table.sat, now),
        wipeouts=recount(table.score.wipeouts, command.wipeouts, table.sat, now),
        points=(command.points[0], command.points[1]) if command.points else table.score.points,
        listed=frozenset(filter(command.gives, ROLLED)),
    )
    return Entry("result", id=command.id, score=score, before=table.last, depth=table.last.depth + 1)


_ENTERS: dict[str, Callable[[Night, Table, Any, int], Entry]] = {"roll": _roll, "tally": _tally, "result": _result}


def _effect(night: Night, outcome: Outcome) -> Effect:
    assert night.playing
    effect = night.playing.effects.get(outcome)
    if effect is None:
        raise Refused("against_rules", f"Tonight's rules have no {night.terms.wipeout} in this round.")
    return effect


def _credit(night: Night, table: Table, seat: int, command: AtTable, moment: int) -> Credit | None:
    player = credited(table.seats, seat, night.rules)
    if player is None:
        return None
    return Credit(
        player,
        when=when_of(command, moment),
        or_since=table.undone_bunco and table.undone_bunco.when,
        team=team_of(seat),
    )


def _undo(night: Night, table: Table, command: Undo) -> Table:
    undone, before = table.last, table.last.before
    if before is None:
        raise Refused("nothing_to_undo", "That table has nothing to undo in this round.")
    bunco = (
        undone.score.buncos[-1] if undone.outcome == "bunco" and undone.score.buncos != before.score.buncos else None
    )
    earlier = table.undone_bunco
    return table._replace(
        last=before,
        heard=table.heard and table.heard.after_tap(before.score.rolls, command.tapped),
        undone_bunco=Undone(when=bunco.or_since or bunco.when, grace=1)
        if bunco
        else earlier and earlier._replace(grace=earlier.grace + 1),
        early_result=False,
    )


def _tie_break(night: Night, table: Table, command: TieBreak) -> Table:
    if not (table.heard and table.bell):
        raise Refused("against_rules", f"A tie-break can't start before the {night.terms.bell}.")
    guess = table.heard.untold or table.heard
    if not command.begun:
        mark = table.score.rolls
    elif table.owed(guess.mark) != table.owed(guess.latest):
        mark = guess.mark
    else:
        mark = guess.earliest
    return table._replace(heard=Heard(mark=mark, earliest=mark, latest=mark, untold=guess))


def _recredit(night: Night, table: Table, command: Recredit) -> Table:
    """Rewrites the entries, since undoing them could unring the bell. The points go to the new roller's team."""
    buncos = table.score.buncos
    if command.bunco > len(buncos) or buncos[command.bunco - 1].player != command.was:
        raise _stale(night, command)
    check_sat([command.player], table.sat)
    old = buncos[command.bunco - 1]
    seated = old.team is not None and command.player in table.seats
    new = old._replace(player=command.player, team=table.seats.index(command.player) % 2 if seated else old.team)
    entries = list(table.entries())[::-1]
    last, is_the_roll = entries[0].before, False
    for entry in entries:
        assert last and entry.before
        is_the_roll = entry.outcome == "bunco" and old in entry.score.buncos[len(entry.before.score.buncos) :]
        team, points = new.team if is_the_roll else entry.team, list(last.score.points)
        if entry.kind == "result" and entry.score.points != entry.before.score.points:
            points = list(entry.score.points)
        elif team is not None and entry.team is not None:
            gained = entry.score.points[entry.team] - entry.before.score.points[entry.team]
            points[team] = 0 if entry.outcome == "wipeout" else points[team] + gained
        score = entry.score._replace(
            points=(points[0], points[1]),
            best=max(entry.score.best, last.score.best, *points),
            buncos=tuple(new if credit is old else credit for credit in entry.score.buncos),
        )
        last = entry._replace(score=score, before=last, team=team, roller=new.player if is_the_roll else entry.roller)
    assert last
    if is_the_roll and last.kind == "roll" and seated:
        last = last._replace(score=last.score._replace(next_seat=table.seats.index(command.player) + 1))
    return table._replace(last=last)


_CHANGES: dict[str, Callable[[Night, Table, Any], Table]] = {
    "undo": _undo,
    "tie_break": _tie_break,
    "recredit": _recredit,
}
