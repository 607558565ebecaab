"""Commands that change the night's rules, its details and its sponsors."""

from datetime import timedelta

from bunco.game.errors import Refused, malformed
from bunco.game.format.commands import Decorate, SetRules, Sponsor
from bunco.game.limits import MAX_SPONSORS
from bunco.game.rules.house_rules import NOT_OF_PLAY, HouseRules
from bunco.game.rules.prize_list import PRIZE_WORDS, key_of
from bunco.game.state.clock import instant
from bunco.game.state.night import Night


def set_rules(night: Night, command: SetRules) -> Night:
    changes = command.rules.given(HouseRules)
    rules = night.rules.model_copy(update=changes)
    if changes and changes.keys() <= NOT_OF_PLAY:
        return night._replace(rules=rules)
    if night.playing:
        raise night.not_now()
    if not night.ceremony.awards and changes.keys() - NOT_OF_PLAY == {"prizes"}:
        return night._replace(rules=rules)
    if night.ceremony.awards or night.ceremony.stopped_early:
        step = "the prizes that were given" if night.ceremony.awards else "the early stop"
        raise Refused("wrong_phase", f"To change the rules, first undo {step}. You can do that under History.")
    if night.past.rounds and rules.targets != night.rules.targets:
        raise Refused("against_rules", "The numbers to roll can't change once a round has ended.")
    if rules.rounds <= len(night.past.rounds):
        raise Refused(
            "against_rules", f"You've already played that many {night.terms.game.many}. Choose a higher number."
        )
    return night._replace(rules=rules)


def check_prize_key(night: Night, key: str) -> None:
    if key not in PRIZE_WORDS and key not in map(key_of, night.rules.prizes):
        raise malformed(f'There is no prize "{key}".')


def decorate(night: Night, command: Decorate) -> Night:
    for key in (*(command.gifts or ()), *(command.donors or ())):
        check_prize_key(night, key)
    changes = command.model_dump(include=set(night.details._fields), exclude_unset=True)
    if command.date and command.date != night.details.date:
        # A day's grace, since `at` is in UTC and the date is the host's own.
        set_on = instant(command.at)
        is_past = set_on is not None and command.date < (set_on - timedelta(days=1)).date().isoformat()
        changes["date_is_a_plan"] = night.phase == "setup" and not is_past
    return night._replace(details=night.details._replace(**changes))


def sponsor(night: Night, command: Sponsor) -> Night:
    sponsors = {id: each for id, each in {**night.details.sponsors, command.sponsor: command}.items() if each.name}
    if len(sponsors) > MAX_SPONSORS:
        raise Refused("too_large", f"A night can have {MAX_SPONSORS} sponsors at most.")
    return night._replace(details=night.details._replace(sponsors=sponsors))
