"""What the room does next at home, and how to undo each mistake."""

from collections.abc import Sequence
from typing import NamedTuple

from bunco.game.format.reading import Fields, command_from
from bunco.game.play import apply, this_round
from bunco.game.state.night import Night
from bunco.running.actions import Action, Notice
from bunco.running.next_step import next_step, round_name, undo_the_start
from bunco.running.situation import Situation


class RoomStep(NamedTuple):
    main: Action | None
    others: Sequence[Action] = ()


def room_step(now: Situation) -> RoomStep:
    """Before and during a round."""
    night, step = now.night, next_step(now)
    main = step.main if isinstance(step.main, Action) else None
    if not night.playing:
        if main and main.commands and main.commands[-1]["do"] == "start_round":
            main = main._replace(label=f"Start {round_name(night, night.round_index)}")
        return RoomStep(main, others=_those_that(step.others, "end_night"))
    if not night.bell:
        return RoomStep(main, others=[undo_the_start(night)])
    awaits_results = not night.on_paper and any(table.awaited for table in night.tables)
    # On paper one round runs into the next, so a break or an early stop has to begin with a pause.
    pause = _those_that(step.others, "end_round") if night.on_paper else []
    return RoomStep(None if awaits_results else main, others=[_undo_the_bell(night), *pause])


def _those_that(actions: Sequence[Action], do: str) -> list[Action]:
    return [each for each in actions if each.commands and each.commands[0]["do"] == do]


def _undo_the_bell(night: Night) -> Action:
    """Undoes whatever rang it: a tap, the head table's result, or its last points."""
    label, commands = f"Undo the {night.terms.bell}", list[Fields]()
    while night.bell:
        assert night.playing
        by_hand = this_round(night, "take_back", what="bell")
        commands.append(by_hand if night.playing.rung_by_hand else undo_at(night, 1))
        night = apply(night, command_from(commands[-1]))
    return Action(label, commands=commands)


def undo_at(night: Night, table: int) -> Fields:
    return this_round(night, "undo", table=table, after=night.tables[table - 1].last.id)


def false_bells(night: Night) -> list[Notice]:
    """Tables that gave their result on a bell that was then undone."""
    t = night.terms
    what_now = "If they kept playing, undo that result." if night.bell else "Undo that result so they can keep playing."
    return [
        Notice(
            f"{t.table(number).cap} picked its winners, but the round wasn't over yet. {what_now}",
            actions=[Action(f"Undo {t.table(number)}'s result", commands=[undo_at(night, number)])],
        )
        for number, table in enumerate(night.tables, 1)
        if table.done_on_a_false_bell
    ]
