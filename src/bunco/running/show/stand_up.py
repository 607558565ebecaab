"""Finding a prize's winner by asking the room, so the Speaker picks a name and types no score sheets."""

from bunco.game.fields import PlayerId
from bunco.game.format.reading import command
from bunco.game.prizes import barred, named_by_the_room, next_prize
from bunco.game.rules.prize_list import Prize
from bunco.game.state.night import Night
from bunco.running.actions import Edit
from bunco.running.guests.typed_names import Named
from bunco.running.prizes.claims import to_check
from bunco.running.prizes.prize_doubts import announced_contest, doubt_about, prize_stage
from bunco.running.prizes.sheets import opening_figure
from bunco.running.situation import Situation
from bunco.words import script

_POINTS_A_STEP = 10


def only_the_room_knows(now: Situation) -> bool:
    """Whether the next prize's winner has to be found by asking the room."""
    night, contest = now.night, next_prize(now.night)
    if contest is None or prize_stage(now) == "phones" or to_check(now, contest.prize):
        return False
    if contest.prize.direction == "choice" or named_by_the_room(night):
        return True
    return doubt_about(night, contest) is not None and not announced_contest(now)


def figure_at(night: Night, prize: Prize, steps: int) -> int | None:
    """What it takes to stay standing. None if there is no such figure, or the sheets don't decide the prize."""
    if not prize.columns or night.rules.rewords_prize(prize):
        return None
    step = _POINTS_A_STEP if prize.column == "points" else 2 if prize.direction == "even" else 1
    is_most, column = prize.direction == "most", prize.columns[0]
    figure = opening_figure(night, prize) + steps * (step if is_most else -step)
    is_too_many = column in ("wins", "losses") and figure > len(night.past.rounds)
    return None if figure < is_most or is_too_many else figure


def question(night: Night, prize: Prize, steps: int) -> str:
    figure = figure_at(night, prize, steps)
    return script.who_is_it(night, prize) if figure is None else script.stand_up(prize, night.terms, figure, steps <= 0)


def not_to_pick(night: Night) -> set[PlayerId]:
    """Those who are picked already or have won. Such a name, if typed, may mean a namesake."""
    contest = next_prize(night)
    return {*named_by_the_room(night), *barred(contest.prize, night.ceremony.awards)} if contest else set()


def add_a_leader(night: Night, prize: str, guest: Named) -> Edit:
    return Edit([*guest.adding, command("leaders", prize=prize, players=[*named_by_the_room(night), guest.player])])


def without(night: Night, player: PlayerId) -> list[PlayerId]:
    return [each for each in named_by_the_room(night) if each != player]
