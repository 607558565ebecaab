"""What a click forward or back does at each point of the night, and the parts that the Speaker can jump to."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import Any, NamedTuple

from bunco.game.format.reading import Fields
from bunco.game.money.raffles import standing
from bunco.game.play import this_round
from bunco.game.prizes import named_by_the_room, next_prize
from bunco.game.state.clock import instant
from bunco.game.state.night import Night
from bunco.running.actions import Action
from bunco.running.money.drawing import RaffleLine, latest_winners, raffle_lines
from bunco.running.next_step import next_step, slips
from bunco.running.prizes.prize_doubts import announced_contest
from bunco.running.prizes.prize_step import prize_step, undos
from bunco.running.roll_order import last_holder
from bunco.running.show.cues import AUTO, NEW_SEATS, Cue, introduction, last_shown
from bunco.running.show.stand_up import figure_at, only_the_room_knows
from bunco.running.situation import Situation
from bunco.words.counts import counted
from bunco.words.script import BREAK_MINUTES


class Move(NamedTuple):
    label: str
    to: Cue = AUTO
    commands: Sequence[Fields] = ()
    notes: Mapping[str, Any] = MappingProxyType({})  # to change
    break_minutes: int | None = None  # it starts a break, or with 0 calls one off
    ask: str | None = None


class Stuck(NamedTuple):
    """A click can do nothing here."""

    why: str


def _doing(action: Action, to: Cue = AUTO) -> Move:
    return Move(action.label, to=to, commands=action.commands)


def _one_tap(*offered: object) -> Action | None:
    """The first action that a click can perform: one that only sends commands, and asks nothing first."""
    return next((each for each in offered if isinstance(each, Action) and each.commands and not each.ask), None)


def _label(night: Night, cue: Cue) -> str:
    return {
        "welcome": "Welcome everyone",
        "tables": "Show who sits where",
        "lesson": f"How to play, part {cue.number + 1}",
        "practice": "Explain the practice round",
        "practice_roll": "Start the practice round",
        "practice_bell": night.terms.ring.cap,
    }.get(cue.name, "Get ready to play")


def forward(now: Situation, cue: Cue) -> Move | Stuck:
    night, opening = now.night, introduction(now.night)
    if cue == AUTO and night.phase == "setup":
        shown = last_shown(now)  # if the slide timed out, resume from it
        to = Cue(shown.cue, number=shown.number) if shown else AUTO
        to = to if to in opening else opening[-1] if to == NEW_SEATS else opening[0]
        return Move(_label(night, to), to=to)
    if cue in opening[:-1]:
        to = opening[opening.index(cue) + 1]
        return Move(_label(night, to), to=to)
    if cue.name == "raffle":
        return _draw(now)
    if cue.name == "thanks":
        return Stuck("That's the end of the night.")
    if cue.name == "stand_up":
        return _harder(now, cue)
    if cue.name == "prize":
        return _reveal(now)
    if night.played_out:
        is_raffle_time = not night.ceremony.awards or night.phase == "finished"
        return (
            (_to_a_raffle(now) if is_raffle_time else None)
            or _to_a_prize(now)
            or Move("Thank everyone", to=Cue("thanks"))
        )
    if cue.name == "drawn":
        return _to_a_raffle(now) or Move("Go back to the rounds")
    return _play_on(now)


def back(now: Situation, cue: Cue) -> Move | Stuck:
    """After a click that rang the bell, started a round or gave something away, this undoes it."""
    night, opening = now.night, introduction(now.night)
    if cue == NEW_SEATS:
        return Move("Back", to=opening[-1])
    if cue != AUTO and cue in opening:
        place = opening.index(cue)
        if cue.name == "ready":
            place = opening.index(Cue("practice")) + 1  # the practice's bell is not rung again
        return Move("Back", to=opening[place - 1] if place else AUTO)
    if cue.name == "stand_up":
        return _easier(now, cue)
    if cue.name in ("prize", "auto") and night.ceremony.throws:
        return _doing(undos(night)[0], to=cue._replace(name="prize"))
    if cue.name == "prize" and named_by_the_room(night):
        return Move("Back", to=Cue("stand_up", number=cue.number))
    if cue.name in ("raffle", "prize", "thanks"):
        return _to_the_last_given(night)
    given = _last_given(night) if night.played_out else cue
    if given.name == "drawn" and cue != given:
        return Move("Back", to=given)  # a drawing must be on screen before a click can undo it
    if given.name == "drawn":
        latest = latest_winners(night, now.names)[0]
        drawn = latest.drawn
        lot = _remembering(f"{drawn.raffle} {drawn.number}", {"player": drawn.player, "ticket": drawn.ticket})
        return _doing(latest.undo, to=Cue("raffle"))._replace(notes=lot)
    if given.name == "winner":
        won = night.ceremony.awards[-1]
        lot = _remembering(won.prize, {"player": won.winner if won.drawn else None})
        return _doing(undos(night)[-1], to=Cue("prize"))._replace(notes=lot)
    if now.on_a_break:
        return Move("Cancel the break", break_minutes=0)
    if night.playing and (undo := _one_tap(*slips(night))):
        return _doing(undo, to=Cue("ready") if not (night.bell or night.past.rounds) else AUTO)
    return Stuck(
        "You can't go back, because tables have already scored in this round."
        if night.playing
        else "There's nothing to go back to."
    )


def _remembering(of: str, winner: Mapping[str, str | None]) -> dict[str, Any]:
    """A stray click back must not lose a drawing, so the click forward gives the same winner."""
    known = {field: value for field, value in winner.items() if value}
    return {"lot_undone": (of, known) if known else None}


def _as_drawn_before(now: Situation, of: str) -> Mapping[str, str]:
    was_of, winner = now.notes.lot_undone or ("", {})
    return winner if was_of == of and ("ticket" in winner or winner["player"] in now.night.players) else {}


def _last_given(night: Night) -> Cue:
    drawn, won = standing(night)[-1:], night.ceremony.awards[-1:]
    if drawn and night.played_out:
        # A raffle from the break is not a step in giving the prizes.
        began = instant(night.past.rounds[-1].started_at) if night.past.rounds else None
        since = (won[0].time or 0) if won else began.timestamp() * 1000 if began else 0
        if (drawn[0].time or 0) > since:
            return Cue("drawn")
    return Cue("winner") if won else AUTO


def _to_the_last_given(night: Night) -> Move:
    """Before the first prize, that brings back the code for handing in sheets."""
    return Move("Back", to=_last_given(night), notes={} if night.ceremony.awards else {"sheets_typed_after": None})


def _play_on(now: Situation) -> Move | Stuck:
    night, step = now.night, next_step(now)
    rules, done = night.rules, night.round_index + bool(night.playing)
    is_halfway = rules.games > 1 and done == (rules.games + 1) // 2 * len(rules.targets)
    if is_halfway and now.notes.break_after is None and (pause := _to_the_break(now)):
        return pause
    starts = (each for each in step.others if each.commands and each.commands[-1]["do"] == "start_round")
    action = _one_tap(step.main, *(starts if now.allows.scoring != "tables" else ()))
    if action is None:
        return Stuck(step.waiting)
    only_seats = night.phase == "setup" and action.commands[-1]["do"] == "seat"
    return _doing(action, to=NEW_SEATS if only_seats else AUTO)


def _ending_the_round(night: Night) -> list[Fields] | None:
    """The commands that get the night to between rounds. None if a click can't do that."""
    if night.playing and night.on_paper and night.bell:
        return [this_round(night, "end_round")]
    return [] if night.phase == "between_rounds" else None


def _to_the_break(now: Situation) -> Move | None:
    night, ending = now.night, _ending_the_round(now.night)
    if ending is None or (night.playing and night.is_last_round):
        return None
    return (
        Move("Show the break")
        if now.on_a_break
        else Move("Start the break", commands=ending, break_minutes=BREAK_MINUTES)
    )


def next_raffle(now: Situation) -> RaffleLine | None:
    return next((line for line in raffle_lines(now.night, now.names) if line.to_draw), None)


def _to_a_raffle(now: Situation) -> Move | None:
    line = next_raffle(now)
    return Move(f"Raffle: {line.raffle.name}", to=Cue("raffle")) if line else None


def _draw(now: Situation) -> Move | Stuck:
    """A click never draws from the guest list unless the Speaker said so, since the tickets may be in a drum."""
    if (line := next_raffle(now)) is None:
        return Move("Continue the night")
    if same := _as_drawn_before(now, f"{line.raffle.id} {line.to_draw[0]}"):
        again = {**by_the_app(line).commands[0], **same}
        return Move("Show the winner again", to=Cue("drawn"), commands=[again])
    return (
        by_the_app(line)
        if now.notes.app_draws == line.raffle.id
        else Stuck("Draw a ticket, then type it in the box for the winning ticket.")
    )


def by_the_app(line: RaffleLine) -> Move:
    draw = {"do": "draw", "raffle": line.raffle.id, "number": line.to_draw[0]}
    return Move("Draw from the guest list", to=Cue("drawn"), commands=[draw], notes={"app_draws": line.raffle.id})


def _to_a_prize(now: Situation) -> Move | None:
    night, contest = now.night, next_prize(now.night)
    if contest is None:
        return None
    # Whatever the sheets don't say is asked prize by prize, and not before the first.
    settled = ["sheets_typed_after", *([] if last_holder(night).known else ["die_confirmed_after"])]
    asks = only_the_room_knows(now) and not night.ceremony.throws
    notes = dict.fromkeys(settled, len(night.past.rounds))
    return Move(f"Introduce {contest.prize.label}", to=Cue("stand_up" if asks else "prize"), notes=notes)


def _harder(now: Situation, cue: Cue) -> Move | Stuck:
    night, contest = now.night, next_prize(now.night)
    if contest is None or named_by_the_room(night) or not only_the_room_knows(now):
        return Move(
            "Start the roll-off" if contest and contest.to_roll else "Start the drumroll", to=cue._replace(name="prize")
        )
    if figure_at(night, contest.prize, cue.number + 1) is None:
        return Stuck("Pick the winner's name first, under Give the prizes.")
    return Move("Too many are standing", to=cue._replace(number=cue.number + 1))


def _easier(now: Situation, cue: Cue) -> Move:
    night, contest = now.night, next_prize(now.night)
    if contest and named_by_the_room(night):
        return Move("Pick again", to=cue, commands=[{"do": "leaders", "prize": contest.prize.key, "players": []}])
    if contest and figure_at(night, contest.prize, cue.number - 1) is not None:
        return Move("Nobody is standing", to=cue._replace(number=cue.number - 1))
    return _to_the_last_given(night)


def _reveal(now: Situation) -> Move | Stuck:
    step = prize_step(now)
    if only_the_room_knows(now) and not announced_contest(now):
        return Move("Ask the room", to=Cue("stand_up"))
    rolls = (each for each in step.others if each.commands and each.commands[0]["do"] == "roll_off")
    action = _one_tap(step.main, *rolls) if announced_contest(now) else None
    if action is None:
        return Stuck("Answer the question at the top of Give the prizes first.")
    (command,) = action.commands
    if command["do"] != "award":
        return _doing(action, to=Cue("prize"))
    same = None if command.keys() & {"player", "players"} else _as_drawn_before(now, command["prize"])
    command = command | ({**same, "drawn": True} if same else {})
    return Move(action.label, to=Cue("winner"), commands=[command], notes={"lot_undone": None})


def parts(now: Situation) -> dict[str, tuple[str, Move | None]]:
    """The running order: each part's name, and the jump to it if that can be made now."""
    night, opening = now.night, introduction(now.night)

    def to(cue: Cue) -> Move | None:
        return Move("", to=cue) if cue in opening and not night.played_out else None

    raffles = {"raffles": ("Raffles", None if night.playing else _to_a_raffle(now))} if night.raffles else {}
    return {
        "welcome": ("Welcome", to(Cue("welcome"))),
        "tables": ("Find your table", to(Cue("tables"))),
        "lesson": ("How to play", to(Cue("lesson"))),
        "practice": ("Practice round", to(Cue("practice"))),
        "games": ("Real rounds", to(opening[-1])),
        "break": ("Break", _to_the_break(now)),
        **raffles,
        "prizes": ("Prizes", _to_a_prize(now) or _stopping_early(night)),
        "thanks": ("Closing thanks", None if night.playing else Move("", to=Cue("thanks"))),
    }


def _stopping_early(night: Night) -> Move | None:
    ending, rounds = _ending_the_round(night), night.round_index + bool(night.playing)
    if ending is None or rounds == night.rules.rounds:
        return Move("", commands=ending) if ending else None
    ask = f"Stop after {counted(rounds, 'round')} and go to the prizes?"
    return Move("", commands=[*ending, {"do": "end_night"}], ask=ask)


def part_of(now: Situation, cue: Cue) -> str | None:
    """Which of `parts` the show is in."""
    named = {"raffle": "raffles", "drawn": "raffles", "practice_roll": "practice", "practice_bell": "practice"}
    if cue.name in ("auto", "ready", "stand_up", "prize", "winner"):
        if cue == AUTO and now.night.phase == "setup":
            return None
        return "prizes" if now.night.played_out else "break" if now.on_a_break else "games"
    return named.get(cue.name, cue.name)
