"""The page that leads through the prizes, one at a time."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bunco.game.prizes import Contest, next_prize
from bunco.running.actions import Action, TotalQuestion, WhoQuestion
from bunco.running.prizes.awards import undercut_prizes
from bunco.running.prizes.claims import to_check
from bunco.running.prizes.prize_doubts import announced_contest, prize_stage
from bunco.running.prizes.prize_step import doubts, overrulings, passed_over, prize_step
from bunco.running.situation import Situation
from bunco.views.prize_board import PrizeRow, prize_board
from bunco.views.speaker.alerts import Alerts, alerts
from bunco.views.speaker.show import Show, show

_TO_ROLL = 30


class WhoForm(NamedTuple):
    asked: WhoQuestion
    guests: Mapping[str, str]  # to pick from, by id


class OtherAnswer(NamedTuple):
    heading: str
    form: WhoForm
    nobody: Action | None


class Thrown(NamedTuple):
    name: str
    dice: Sequence[int]
    total: int


class ToRoll(NamedTuple):
    id: str
    name: str
    fields: Mapping[str, str] | None  # None for a player who rolls on a phone


class RollOff(NamedTuple):
    tries: list[list[Thrown]]
    rolling_now: str | None  # the player whose total the large form asks for
    to_roll: list[ToRoll]


class GivingPrizes(NamedTuple):
    id: str  # changes from one step to the next, so that nothing typed for one is left for another
    is_about_a_prize: bool  # the heading is the name of the next prize
    asks_a_question: bool  # which should be answered before the big screen moves on
    heading: str
    waiting: str
    doubts: list[str]
    passed_over: str | None
    # The next step is one of these three.
    main: Action | None
    who: WhoForm | None
    total: TotalQuestion | None
    others: Sequence[Action]
    other_answers: list[OtherAnswer]
    alerts: Alerts
    undercut: list[str]
    roll_off: RollOff | None
    board: list[PrizeRow]
    may_meet_again: bool
    show: Show | None


def giving_prizes(now: Situation, time: float = 0, search: str = "") -> GivingPrizes:
    step, stage, contest, out = prize_step(now), prize_stage(now), announced_contest(now), passed_over(now)
    coming = next_prize(now.night) if stage == "prize" else None
    already = "already won a prize" if len(out) == 1 else "already won prizes"
    return GivingPrizes(
        f"stage-{stage}-{len(now.night.ceremony.awards)}",
        is_about_a_prize=stage == "prize" and any(prize.label == step.heading for prize in now.night.prizes),
        asks_a_question=stage in ("phones", "caught", "foam_die") or bool(coming and to_check(now, coming.prize)),
        heading=step.heading,
        waiting=step.waiting,
        doubts=doubts(now),
        passed_over=f"{now.names.listed(out)} {already}, and can't win another." if out else None,
        main=step.main if isinstance(step.main, Action) else None,
        who=_form(now, step.main) if isinstance(step.main, WhoQuestion) else None,
        total=step.main if isinstance(step.main, TotalQuestion) else None,
        others=step.others,
        other_answers=[
            OtherAnswer(each.heading, form=_form(now, each.who), nobody=each.nobody) for each in overrulings(now)
        ],
        alerts=alerts(now),
        undercut=undercut_prizes(now),
        roll_off=_roll_off(now, contest) if contest and contest.attempts else None,
        board=prize_board(now),
        may_meet_again=stage == "finished" and not now.allows.has_a_door,
        show=show(now, time, search),
    )


def _form(now: Situation, asked: WhoQuestion) -> WhoForm:
    return WhoForm(asked, guests={player: now.names[player] for player in asked.players})


def _roll_off(now: Situation, contest: Contest) -> RollOff:
    on_phones = now.allows.app_throws
    return RollOff(
        [
            [Thrown(now.names[each.player], dice=each.dice or (), total=each.total) for each in go]
            for go in contest.attempts
        ],
        rolling_now=now.names[contest.to_roll[0]] if contest.to_roll and not on_phones else None,
        to_roll=[
            ToRoll(
                f"roll-{len(contest.attempts)}-{now.roster.numbers[player]}",
                name=now.names[player],
                fields=None if on_phones else {"prize": contest.prize.key, "player": player},
            )
            # With real dice, the first player is `rolling_now`.
            for player in contest.to_roll[0 if on_phones else 1 : _TO_ROLL]
        ],
    )
