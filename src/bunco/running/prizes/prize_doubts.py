"""Whether the app knows enough to advise on the prizes, and if not, what it must ask first."""

from typing import Literal

from bunco.game.prizes import Contest, barred, named_by_the_room, next_prize
from bunco.game.rounds.known import Known
from bunco.game.state.night import Night
from bunco.running.prizes.claims import to_check
from bunco.running.roll_order import last_holder, order_is_known
from bunco.running.rounds.refused_taps import disputes
from bunco.running.situation import Situation

Stage = Literal["phones", "caught", "sheets", "foam_die", "prize", "finished"]
Doubt = Literal[
    "own_rule",  # the group has reworded the line that says who wins it
    "untyped",  # a leader's sheet, or everyone's, is still on paper
    "others",  # the leaders' sheets are typed in, but somebody else's may match them
    "holder",  # who has the foam die
    "pass_back",  # who had it before those who have a prize
    "order",  # who rolled the first or the last of something
    "no_list",  # who is here, for a drawing
]


def prize_stage(now: Situation) -> Stage:
    night, notes = now.night, now.notes
    if night.phase == "finished":
        return "finished"
    if not (night.ceremony.awards or night.ceremony.throws or named_by_the_room(night)):
        rounds, known = len(night.past.rounds), Known(night)
        if any(each.differs for each in disputes(night, now.refused_taps.values())):
            return "phones"
        if night.past.caught.rounds != rounds and _the_list_may_be_complete(night):
            return "caught"
        if notes.sheets_typed_after != rounds and not all(map(known.decides, night.prizes)):
            return "sheets"
        if notes.die_confirmed_after != rounds and die_matters(night) and not now.allows.app_throws:
            return "foam_die"
    return "prize"


def _the_list_may_be_complete(night: Night) -> bool:
    """If every round was on paper and not one Bunco was recorded, nobody was keeping it."""
    rounds = night.past.rounds
    if any(ended.called or ended.head_buncos for ended in rounds):
        return True
    needed = any("buncos" in (prize.in_order, *prize.columns) for prize in night.prizes)
    return needed and any(ended.unseen["buncos"] or ended.unscored for ended in rounds)


def die_matters(night: Night) -> bool:
    to_give = night.prizes[len(night.ceremony.awards) :]
    return any(prize.follows_the_die and not night.rules.rewords_prize(prize) for prize in to_give)


def doubt_about(night: Night, contest: Contest) -> Doubt | None:
    known, prize = Known(night), contest.prize
    if named_by_the_room(night):
        return None
    if night.rules.rewords_prize(prize):
        return "own_rule"
    if prize.columns:
        out = barred(prize, night.ceremony.awards)
        in_the_running = (player for player in night.players if player not in out)
        if known.decides(prize) or (night.has_guest_list and all(known.has(p, prize) for p in in_the_running)):
            return None
        leads = contest.tied and not is_a_tie_on_zero(night, contest)
        return "others" if leads and all(known.has(player, prize) for player in contest.tied) else "untyped"
    if prize.follows_the_die and not last_holder(night).known:
        return "holder"
    if prize.in_order and not order_is_known(night, prize, barred(prize, night.ceremony.awards)):
        return "pass_back" if prize.follows_the_die else "order"
    return "no_list" if contest.by_lot and not night.has_guest_list else None


def tie_of(contest: Contest) -> str:
    return repr((contest.prize.key, contest.tied))


def announced_contest(now: Situation) -> Contest | None:
    """The next prize's contest, once it is sure enough to tell the room."""
    contest = next_prize(now.night)
    if contest is None or now.night.ceremony.throws or named_by_the_room(now.night):
        return contest
    doubt = doubt_about(now.night, contest)
    called = doubt in (None, "others") and now.notes.roll_off_called == tie_of(contest)
    is_sure = doubt is None and not is_a_tie_on_zero(now.night, contest)
    is_next = prize_stage(now) == "prize" and not to_check(now, contest.prize)
    return contest if is_next and (is_sure or called) else None


def is_a_tie_on_zero(night: Night, contest: Contest) -> bool:
    column = contest.prize.column if contest.prize.direction == "most" else None
    return bool(
        column and contest.tied and not named_by_the_room(night) and not night.count_of(contest.tied[0], column)
    )
