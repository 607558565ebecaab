"""What the Speaker says at the microphone, in this night's own words and rules. Her page and her printout share it."""

from typing import NamedTuple

from bunco.game.rules.prize_list import Prize
from bunco.game.rules.terms import Terms
from bunco.game.state.night import Night
from bunco.words.counts import FACES, counted, listed, what_for
from bunco.words.lesson import Lesson, lessons
from bunco.words.money import dollars
from bunco.words.rule_book import at_the_bell, briefly, change_partners, movement

BREAK_MINUTES = 15
_SPONSORS_NAMED = 8


def _said(*lines: str) -> list[str]:
    return list(filter(None, lines))


def _sponsors(night: Night) -> str:
    names = [sponsor.name for sponsor in night.details.sponsors.values() if sponsor.name]
    who = listed(names) if len(names) <= _SPONSORS_NAMED else "all our sponsors"
    return f"A big thank-you to {who}." if names else ""


def welcome(night: Night) -> list[str]:
    rules, goal = night.rules, night.details.goal
    return _said(
        f"Welcome to {night.details.title}, and thank you for coming!",
        f"Tonight we hope to raise {dollars(goal)}." if goal else "",
        _sponsors(night),
        f"We'll play {counted(rules.rounds, 'round')}. If you've never played, I'll show you how.",
    )


def find_your_table(night: Night) -> list[str]:
    where = "Find your name on the screen, and go to that table." if night.laid_out else "Please sit four to a table."
    return _said(where, briefly(night.rules, "seats", "The person across from you is your first partner."))


def teach(lesson: Lesson) -> list[str]:
    rolls = (f"{row.roll}: {row.worth}." if row.worth else row.roll for row in lesson.rows)
    return _said(f"{lesson.heading}.", *rolls, lesson.words)


def before_the_practice(night: Night) -> list[str]:
    return [
        "Let's try one round that doesn't count, so don't mark your score sheet.",
        f"When you hear the {night.terms.bell}, start rolling for {FACES[night.target]}.",
    ]


def after_the_practice(night: Night) -> list[str]:
    return [
        f"That's the {night.terms.bell}!",
        *at_the_bell(night.rules),
        "That round didn't count, so stay in your seat.",
    ]


def before_a_round(night: Night, index: int) -> list[str]:
    game, round = night.rules.game_and_round(index)
    which = night.terms.when(game, round).cap if round == 1 and night.rules.games > 1 else f"Round {round}"
    last = " This is the last round!" if index == night.rules.rounds - 1 else ""
    return [f"{which}. We're rolling for {FACES[night.rules.target(index)]}.{last} Is everyone ready?"]


def during_a_round(night: Night) -> list[str]:
    return [f"Roll for {FACES[night.target]} until you hear the {night.terms.bell}!"]


def after_a_round(night: Night, is_the_last: bool) -> list[str]:
    rules, t = night.rules, night.terms
    then = ("Then add up your score sheet.",) if is_the_last else (movement(rules, t), change_partners(rules))
    return _said(*at_the_bell(rules), briefly(rules, "winning", "Mark a win or a loss."), *then)


def at_the_break(night: Night, minutes: int) -> list[str]:
    return _said(
        f"Let's take a break. Please be back in {counted(minutes, 'minute')}.",
        "There's still time to buy raffle tickets." if night.raffles and not night.draws else "",
        "To donate, scan the code on the screen with your phone." if night.details.donate_at else "",
    )


def before_a_raffle(name: str, donor: str | None) -> list[str]:
    return [f"Get your tickets out! Next is {name}{f', donated by {donor}' if donor else ''}. And the winner is…"]


def stand_up(prize: Prize, t: Terms, figure: int, is_first: bool = True) -> str:
    """For a prize that the score sheets decide."""
    lead = "Stand up" if is_first else "Stay standing"
    if prize.direction == "even":
        return f"{lead} if your wins and losses are {f'within {figure} of each other' if figure else 'equal'}"
    word = t.mark(prize.columns[0])
    if prize.direction == "most":
        return f"{lead} if you have {figure} or more {word.many}"
    return f"{lead} if you have {f'{figure} or fewer' if figure else 'no'} {word.many}"


def who_is_it(night: Night, prize: Prize) -> str:
    """For a prize that only the room can settle."""
    if night.rules.rewords_prize(prize) or prize.direction == "choice":
        return "Who will it be?"
    if prize.follows_the_die:
        return f"Who has the {night.terms.foam_die}? Hold it up!"
    return "Let's draw a name!" if prize.direction == "draw" else f"Who rolled {what_for(prize, night.terms)}?"


def one_prize_each(night: Night, prize: Prize) -> str:
    if prize.follows_the_die and not night.rules.rewords_prize(prize):
        return "If you already won a prize, pass it back to whoever had it before you."
    return "If you already won a prize, sit this one out." + " Raffles don't count." * bool(night.raffles)


def thanks(night: Night) -> list[str]:
    return _said("Let's hear it for all our winners!", _sponsors(night), "Thank you for playing, and get home safely!")


class Part(NamedTuple):
    title: str
    lines: list[str]


def whole_script(night: Night) -> list[Part]:
    """For one printed page, so each round and each prize is said once, with a blank for what changes."""
    t = night.terms
    raffles = [Part("Raffles", lines=before_a_raffle("____", None))] if night.raffles else []
    asked = [
        f"{prize.label}: "
        + (
            f"{stand_up(prize, t, 1).replace(' 1 ', ' ____ ')}."
            if prize.columns and not night.rules.rewords_prize(prize)
            else who_is_it(night, prize)
        )
        for prize in night.prizes
    ]
    return [
        Part("Welcome", lines=welcome(night)),
        Part("Find your table", lines=find_your_table(night)),
        Part("How to play", lines=[" ".join(teach(lesson)) for lesson in lessons(night.rules, t)]),
        Part("A practice round", lines=[*before_the_practice(night), after_the_practice(night)[-1]]),
        Part("Before each round", lines=["Round ____. We're rolling for ____. Is everyone ready?"]),
        Part(f"At the {t.bell}", lines=after_a_round(night, is_the_last=False)),
        Part("The break", lines=at_the_break(night, BREAK_MINUTES)),
        *raffles,
        *([Part("Prizes", lines=["Please add up your score sheet.", *asked])] if asked else []),
        Part("Thanks", lines=thanks(night)),
    ]
