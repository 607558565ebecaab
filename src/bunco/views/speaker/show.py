"""The Speaker's controls for the big screen, and what to say next."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from bunco.game.prizes import barred, named_by_the_room, next_prize
from bunco.running.actions import Action, Notice
from bunco.running.guests.door import NEW
from bunco.running.money.drawing import latest_winners
from bunco.running.prizes.awards import prize_lines
from bunco.running.prizes.prize_doubts import announced_contest
from bunco.running.prizes.prize_step import undos
from bunco.running.show import moves
from bunco.running.show.clicks import place_of
from bunco.running.show.cues import AUTO, Cue, cue_at, last_shown, practice_ring, seconds_until_it_turns
from bunco.running.show.stand_up import figure_at, not_to_pick, question, without
from bunco.running.situation import Situation
from bunco.views.called_bunco import Caller
from bunco.views.guest.big_screen.screen import big_screen
from bunco.words import script
from bunco.words.lesson import lessons

_ALL_LISTED, _FOUND = 12, 6
_STANDING = (
    "Tap Next until only one guest is standing, then find that guest's name. "
    "If the last few all sit down at once, they're tied, so pick them all."
)


class Part(NamedTuple):
    label: str
    jump: Action | None
    is_current: bool


class Ticket(NamedTuple):
    """A form for the raffle that is on the screen."""

    fields: Mapping[str, str]
    other: Action | None


class Picking(NamedTuple):
    """The form for naming the guests who were left standing."""

    heading: str
    advice: str
    picked: list[Action]  # each removes one name
    search: str
    guests: list[Caller]
    others: Sequence[Action]


class Show(NamedTuple):
    place: str
    say: list[str]
    back: Action | None
    forward: Action | None
    why_not: str  # if it can't go forward
    hold: Notice | None  # only while the big screen would change by itself, or has been stopped
    is_before_play: bool
    parts: list[Part]
    ring: str | None
    ticket: Ticket | None
    picking: Picking | None


def show(now: Situation, time: float, search: str = "") -> Show | None:
    if not now.allows.has_a_show:
        return None
    cue, place = cue_at(now, time), place_of(now, time)

    def button(label: str, move: str, ask: str | None = None) -> Action:
        return Action(label, post="show", fields={"move": move, "place": place}, ask=ask)

    back, forward, here = moves.back(now, cue), moves.forward(now, cue), moves.part_of(now, cue)
    line = moves.next_raffle(now) if cue.name == "raffle" else None
    by_the_app = button("No tickets? Draw from the guest list", "draw") if now.night.present else None
    return Show(
        place,
        say=_say(now, cue),
        back=button(back.label, "back") if isinstance(back, moves.Move) else None,
        forward=button(forward.label, "forward") if isinstance(forward, moves.Move) else None,
        why_not=forward.why if isinstance(forward, moves.Stuck) else "",
        hold=_hold(now, time, button),
        is_before_play=now.night.phase == "setup",
        parts=[
            Part(label, jump=jump and button(label, key, jump.ask), is_current=key == here)
            for key, (label, jump) in moves.parts(now).items()
        ],
        ring=practice_ring(cue),
        ticket=Ticket(
            {"raffle": line.raffle.id, "number": str(line.to_draw[0])},
            other=Action("Enter the ticket sales", page="raffles") if line.raffle.pays_half else by_the_app,
        )
        if line
        else None,
        picking=_picking(now, cue, search.strip()) if cue.name == "stand_up" else None,
    )


def _hold(now: Situation, time: float, button: Callable[[str, str], Action]) -> Notice | None:
    shown, keep = last_shown(now), [button("Keep this slide up", "hold")]
    if shown and shown.held is not None:
        return Notice("This slide is staying up.", actions=[button("Let the slides change again", "turn")])
    if now.night.playing and cue_at(now, time) == AUTO:  # a round has no slides, and its stage is the slowest to build
        return None
    if len(getattr(big_screen(now, time, join="").stage, "slides", ())) > 1:
        return Notice("The slides change every few seconds.", actions=keep)
    if seconds_until_it_turns(now, time):
        return Notice("This slide stays up for five minutes.", actions=keep)
    return None


def _say(now: Situation, cue: Cue) -> list[str]:
    night = now.night
    match cue.name:
        case "welcome":
            return script.welcome(night)
        case "tables":
            return script.find_your_table(night)
        case "lesson":
            return script.teach(lessons(night.rules, night.terms)[cue.number])
        case "practice":
            return script.before_the_practice(night)
        case "practice_roll":
            return script.during_a_round(night)
        case "practice_bell":
            return script.after_the_practice(night)
        case "raffle" if line := moves.next_raffle(now):
            return script.before_a_raffle(line.raffle.name, line.raffle.donor)
        case "drawn" if winners := latest_winners(night, now.names):
            return [f"{winners[0].winner}! You're our winner for {winners[0].title}."]
        case "thanks":
            return script.thanks(night)
        case "auto" if night.phase == "setup":
            return ["Please find a seat. We'll begin in a moment."]
    return _of_the_prizes(now, cue) if night.played_out else _of_the_rounds(now)


def _of_the_rounds(now: Situation) -> list[str]:
    night = now.night
    if night.bell:
        goes_on = night.on_paper and not night.is_last_round
        next_round = script.before_a_round(night, night.round_index + 1) if goes_on else []
        return [" ".join(script.after_a_round(night, night.is_last_round)), *next_round]
    if night.playing:
        return script.during_a_round(night)
    pause = script.at_the_break(night, now.notes.break_minutes) if now.on_a_break else []
    return pause or script.before_a_round(night, night.round_index)


def _of_the_prizes(now: Situation, cue: Cue) -> list[str]:
    night, contest, given = now.night, next_prize(now.night), len(now.night.ceremony.awards)
    if contest and cue.name in ("stand_up", "prize"):
        prize, reward = contest.prize, prize_lines(night)[given].in_full
        intro = f"Now for {prize.label}{f': {reward}' if reward else ''}."
        if cue.name == "stand_up" and named_by_the_room(night):
            return ["Is anyone else still standing?"]
        if cue.name == "stand_up":
            one_each = [script.one_prize_each(night, prize)] if barred(prize, night.ceremony.awards) else []
            return [intro, question(night, prize, cue.number), *one_each]
        return _of_a_roll_off(now) or [intro, "And the winner is…"]
    if night.ceremony.throws and (tie := _of_a_roll_off(now)):
        return tie
    if not night.prizes:
        return ["That was the last round."]
    if not given:
        return ["That was the last round. Please add up your score sheet, and then it's time for the prizes!"]
    line = prize_lines(night)[given - 1]
    won = f"{line.prize.label} goes to {now.names.few(line.winners, 8)}! Come on up."
    # With no cue, the big screen moves on to the next roll-off by itself.
    tie = _of_a_roll_off(now) if cue.name == "auto" else []
    return [won if line.winners else f"Nobody wins {line.prize.label} tonight.", *tie]


def _of_a_roll_off(now: Situation) -> list[str]:
    contest = announced_contest(now)
    if not (contest and contest.to_roll):
        return []
    tied = now.names.few(contest.left, 8)
    return [f"For {contest.prize.label}, it's a tie between {tied}! The highest roll of three dice wins."]


def _picking(now: Situation, cue: Cue, search: str) -> Picking | None:
    night, contest = now.night, next_prize(now.night)
    if contest is None:
        return None
    key, picked = contest.prize.key, named_by_the_room(night)
    # A search still finds earlier winners, so that a guest with a similar name is not picked by mistake.
    out = not_to_pick(night)
    found = [player for player in now.names.matching(search) if player not in (picked if search else out)]
    listed = found[:_FOUND] if search else found if len(found) <= _ALL_LISTED else []
    guests = [
        Caller(
            f"leader-{now.roster.numbers[player]}",
            label=now.names[player] + " (already won)" * (player in out),
            fields={"prize": key, "player": player},
            is_the_match=bool(search) and len(found) == 1,
        )
        for player in listed
    ]
    if search and not found:
        guests.append(
            Caller("new-leader", label=f"“{search}”", fields={"prize": key, "name": search}, is_the_match=True)
        )
    elif search and not night.has_guest_list:
        new = {"prize": key, "name": search, "answer": NEW}
        guests.append(Caller("new-leader", label=f"Add “{search}” as a new guest", fields=new, is_the_match=False))
    advice = (
        "Ask the room, then find the winner's name."
        if figure_at(night, contest.prize, cue.number) is None
        else _STANDING
    )
    nobody = Action("Skip this prize", commands=[{"do": "award", "prize": key, "player": None}])
    return Picking(
        contest.prize.label,
        advice="If anyone else is tied, add them too. Then tap Next." if picked else advice,
        picked=[
            Action(now.names[player], commands=[{"do": "leaders", "prize": key, "players": without(night, player)}])
            for player in picked
        ],
        search=search,
        guests=guests,
        others=[
            nobody,
            Action("Type in score sheets instead", page="paper"),
            *(undos(night) if night.ceremony.awards or night.ceremony.throws else ()),
        ],
    )
