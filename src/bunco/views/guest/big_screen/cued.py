"""The big screen while the Speaker has put something on it by hand."""

from typing import Literal, NamedTuple

from bunco.game.prizes import barred, next_prize
from bunco.running.prizes.awards import prize_lines
from bunco.running.prizes.prize_doubts import announced_contest
from bunco.running.show.cues import Cue
from bunco.running.show.moves import next_raffle
from bunco.running.show.stand_up import question
from bunco.running.situation import Situation
from bunco.views.guest.big_screen import prizes, rounds, slides
from bunco.words import script
from bunco.words.counts import FACES
from bunco.words.rule_book import at_the_bell


class Headline(NamedTuple):
    above: str
    words: str
    below: str = ""
    kind: Literal["headline"] = "headline"


def beside_the_panel(now: Situation, cue: Cue, join: str) -> rounds.RoundStage | None:
    night = now.night
    match cue.name:
        case "welcome":
            return rounds.Welcome([rounds.greeting(now, join), *slides.interval_slides(now)])
        case "tables" if now.roster.table_of:
            return rounds.Seating([*slides.seat_slides(now)])
        case "lesson":
            return rounds.Welcome([slides.lesson_slides(night)[cue.number]])
        case "practice_roll":
            return rounds.rolling(night)
        case "practice_bell":
            return rounds.Bell(
                None, steps=at_the_bell(night.rules), waiting="That was just practice. Stay in your seat."
            )
    return None


def on_its_own(now: Situation, cue: Cue) -> Headline | prizes.PrizeStage | prizes.RaffleDrawn | None:
    night = now.night
    match cue.name:
        case "tables":
            return Headline("Find a seat", words="Four to a table", below=" ".join(script.find_your_table(night)[1:]))
        case "practice":
            return Headline(
                "Let's try it",
                words="A practice round",
                below=f"At the {night.terms.bell}, roll for {FACES[night.target]}. Don't mark your score sheet.",
            )
        case "ready":
            return Headline("This one counts!", words="Round 1", below=f"Get ready to roll for {FACES[night.target]}.")
        case "raffle" if line := next_raffle(now):
            return Headline("Get your tickets out!", words=line.raffle.name, below=line.about)
        case "drawn" if night.draws:
            return prizes.raffle_drawn(now)
        case "stand_up" | "prize":
            return _before_a_prize(now, cue)
        case "winner" if latest := prizes.latest_prize(now):
            return prizes.prize_given(now, latest, None)
        case "thanks":
            winners = slides.winner_slides(now)
            return prizes.Finale([*winners, *([] if winners else [slides.Thanks()]), *slides.interval_slides(now)])
    return None


def _before_a_prize(now: Situation, cue: Cue) -> Headline | prizes.RollOff | None:
    """The winner's name is not on the page at all until the Speaker reveals it."""
    night, contest = now.night, next_prize(now.night)
    if contest is None:
        return None
    prize, awards = contest.prize, night.ceremony.awards
    if cue.name == "stand_up":
        one_each = script.one_prize_each(night, prize) if barred(prize, awards) else ""
        return Headline(prize.label, words=question(night, prize, cue.number), below=one_each)
    if announced_contest(now) and (roll_off := prizes.roll_off(now, contest)):
        return roll_off
    return Headline(prize.label, words="And the winner is…", below=prize_lines(night)[len(awards)].in_full)
