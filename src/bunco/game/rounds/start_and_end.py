"""Commands that open a round, ring its bell and end it (rules 4 to 13)."""

from dataclasses import replace

from bunco.game.errors import Refused
from bunco.game.fields import PlayerId
from bunco.game.format.commands import AtTable, Bell, Command, EndRound, StartRound, TakeBack
from bunco.game.guests.people import settle, without
from bunco.game.rounds.entries import table_after
from bunco.game.rules.dice import effects
from bunco.game.state.bell import Heard
from bunco.game.state.clock import when_of
from bunco.game.state.credits import HandOver, When
from bunco.game.state.night import BEFORE_A_ROUND, Ceremony, Night, Round, at_table
from bunco.game.state.sheets import Caught, EndedRound, Record
from bunco.game.state.table import Entry, Score, Table


def start_round(night: Night, command: StartRound) -> Night:
    night.require(*BEFORE_A_ROUND)
    seating = ((None,) * 4,) if command.head_table else () if command.on_paper else night.coming
    if not command.on_paper and not any(map(any, seating)):
        raise Refused(
            "bad_seating", "Nobody has a seat yet. Seat everyone first, or keep score on paper for this round."
        )
    start = Entry("start", id=command.id, score=Score())
    due, first_point = 4 if night.rules.once_around else 0, night.rules.tie_break == "first_point"
    tables = tuple(
        Table(seats=seats, sat=frozenset(filter(None, seats)), last=start, turns_due=due, first_point=first_point)
        for seats in seating
    )
    playing = Round(
        tables=tables,
        target=night.target,
        effects=effects(night.target, night.rules),
        started_at=command.at,
        on_paper=command.on_paper,
        away=_away(night) if command.on_paper else frozenset(),
        present=_present(night),
    )
    night = night if command.on_paper else settle(night)._replace(has_guest_list=True)
    return night._replace(playing=playing, coming=(), just_ended=None)


def enter(night: Night, command: AtTable) -> Night:
    playing = _playing(night)
    tables = list(playing.tables)
    place = at_table(len(tables), command.table)
    tables[place] = table_after(night, tables[place], command, night.moment)
    playing = playing._replace(tables=tuple(tables))
    if playing.called and command.do == "undo":
        standing = (None, *playing.head_buncos)
        playing = playing._replace(called=tuple(credit for credit in playing.called if credit.of in standing))
    return night._replace(playing=_heard(night, playing, command) if command.table == 1 else playing)


def bell(night: Night, command: Bell) -> Night:
    return night._replace(playing=_heard(night, _playing(night)._replace(rung_by_hand=True), command))


def take_back_bell(night: Night, command: TakeBack) -> Night:
    playing = _playing(night)
    if not playing.rung_by_hand:
        raise Refused("nothing_to_undo", f"Nobody {night.terms.rang} by hand in this round.")
    return night._replace(playing=_heard(night, playing._replace(rung_by_hand=False), command))


def take_back_start(night: Night, command: TakeBack) -> Night:
    if not command.force and (night.called or any(table.last.before for table in _playing(night).tables)):
        raise Refused(
            "needs_force", "Some tables have already scored in this round. Undoing its start would erase their scores."
        )
    night.require("playing")
    gone = {player.id for player in night.players.values() if not player.here}
    return night._replace(playing=None, coming=without(night.seating, gone), handed_die=_back_a_stretch(night))


def end_round(night: Night, command: EndRound) -> Night:
    playing = _playing(night)
    awaited = [number for number, table in enumerate(playing.tables, 1) if table.awaited]
    if awaited and not command.on_paper:
        more = f" and {len(awaited) - 10} more" if len(awaited) > 10 else ""
        raise Refused(
            "results_missing", f"We're still waiting for the winners at {night.terms.several(awaited[:10])}{more}."
        )
    records = () if playing.on_paper else tuple(map(Record.of, playing.tables))
    ended = EndedRound(
        tables=records,
        on_paper=command.on_paper or not records,
        started_at=playing.started_at,
        away=playing.away & _away(night),
        present=playing.present | _present(night),
        called=playing.called,
        head_table=playing.on_paper and bool(playing.tables),
        head_buncos=playing.head_buncos,
        not_buncos=playing.not_buncos,
    )
    return night._replace(
        playing=None, past=replace(night.past, rounds=(*night.past.rounds, ended)), just_ended=playing
    )


def take_back_end(night: Night, command: TakeBack) -> Night:
    """Opens the round again just as it was, so nothing may have been built on its end."""
    playing, past = night.just_ended, night.past
    if playing is None:
        raise Refused("nothing_to_undo", "Only the round that just ended can be reopened.")
    if night.ceremony.awards or night.ceremony.stopped_early:
        raise prizes_have_begun()
    ended = past.rounds[-1]
    is_corrected = ended.relisted or any(record.before for record in ended.tables)
    if is_corrected or any(typed.rounds == len(past.rounds) for typed in past.typed.values()):
        raise Refused(
            "wrong_phase",
            "That round's scores have been changed since it ended, so it can't be reopened. Fix it under History.",
        )
    caught = past.caught if past.caught.rounds < len(past.rounds) else Caught()
    return night._replace(
        playing=playing._replace(called=ended.called, not_buncos=ended.not_buncos),
        past=replace(past, rounds=past.rounds[:-1], caught=caught),
        coming=(),
        handed_die=_back_a_stretch(night),
        just_ended=None,
        ceremony=Ceremony(),
    )


def prizes_have_begun() -> Refused:
    return Refused(
        "wrong_phase", "To reopen the round, first undo the prizes or the early stop. You can do that under History."
    )


def _back_a_stretch(night: Night) -> tuple[HandOver, ...]:
    return tuple(each._replace(stretch=min(each.stretch, night.stretch - 1)) for each in night.handed_die)


def _present(night: Night) -> frozenset[PlayerId]:
    return frozenset(player.id for player in night.present)


def _away(night: Night) -> frozenset[PlayerId]:
    """If nobody is checked in, the door is not being kept, and says nothing of who is away."""
    return (
        frozenset(player.id for player in night.players.values() if not player.here) if night.present else frozenset()
    )


def _playing(night: Night) -> Round:
    if night.playing is None:
        raise night.not_now()
    return night.playing


def _heard(night: Night, playing: Round, command: Command) -> Round:
    """Turns the bell on or off as the facts now stand (rule 9); each table notes where it was."""
    rules, heads = night.rules, () if night.rules.round_seconds else playing.tables[:1]
    on = playing.rung_by_hand or any(head.done or rules.rings_the_bell(head.score.best) for head in heads)
    if on == playing.bell:
        return playing
    if not on:
        return playing._replace(tables=tuple(map(_silenced, playing.tables)), bell=False)
    # A head table that undoes its last taps and enters them again has not rung a second bell.
    entries = sum(1 for head in playing.tables[:1] for _ in head.entries())
    again = not playing.rung_by_hand and entries <= playing.entries_at_bell
    when = when_of(command, night.moment)
    tables = tuple(_rung(table, when, again, is_head=place == 0) for place, table in enumerate(playing.tables))
    return playing._replace(tables=tables, bell=True, bell_time=when.time, entries_at_bell=entries)


def _silenced(table: Table) -> Table:
    return table._replace(heard=table.heard and table.heard._replace(silenced_at=table.score.rolls))


def _rung(table: Table, when: When, again: bool, is_head: bool) -> Table:
    heard, rolls = table.heard, table.score.rolls
    if again and heard and heard.silenced_at == rolls:
        return table._replace(heard=heard._replace(silenced_at=None))
    # The head table's phone may have been offline: the room heard its bell long before the laptop did.
    for entry in table.entries() if when.tapped else ():
        if entry.tapped and when.time and entry.tapped > when.time:
            rolls = entry.score.rolls - 1
    early = table.done and heard is not None and not again and not is_head
    return table._replace(heard=Heard.at(rolls, when.time, heard), early_result=early)
