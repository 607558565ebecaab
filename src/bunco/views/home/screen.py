"""The home screen before and during a round, and the page for correcting a round that has ended."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from bunco.game.rounds.bunco_list import rounds_begun
from bunco.game.state.night import Night
from bunco.running.actions import Action, Notice
from bunco.running.guests.sitting_out import effect_on_wins, sitting_out, who_sits_out
from bunco.running.home.scores import tapped_rolls
from bunco.running.home.steps import false_bells, room_step
from bunco.running.next_step import next_step
from bunco.running.situation import Situation
from bunco.views.called_bunco import CalledBunco, called_bunco
from bunco.views.home.cards import Card, Friend, Friends, can_claim_the_bell, coming_cards, ended_cards, playing_cards
from bunco.views.home.cheers import Cheer, cheers
from bunco.views.home.hosting import Hosting, hosting
from bunco.views.speaker.alerts import Alerts, alerts
from bunco.views.spoken import Saying, sayings
from bunco.words.counts import FACES
from bunco.words.rule_book import at_the_bell


class HomeScreen(NamedTuple):
    stage: Literal["seats", "race", "results"]
    heading: str
    lead: str
    number_to_roll: int | None
    has_begun: bool
    main: Action | None
    others: Sequence[Action]
    notices: list[Notice]
    alerts: Alerts
    cards: list[Card]
    reminder: str
    sitting_out: list[Friend]
    effect_on_wins: str | None
    away: list[Action]  # each brings one back
    may_take_a_break: bool
    may_fix_a_round: bool
    called_bunco: CalledBunco | None
    cheers: list[Cheer]
    sayings: list[Saying]
    hosting: Hosting


def home_screen(now: Situation, search: str = "", join_link: str = "") -> HomeScreen:
    night, step = now.night, room_step(now)
    friends = Friends(now, None if night.phase == "setup" else len(rounds_begun(night)) - 1)
    heading, lead = _headline(now)
    main = step.main
    if main and night.playing and not night.bell and can_claim_the_bell(night):
        main = main._replace(label=f"{night.terms.ring.cap} early")  # "We have 21!" is the usual way
    away = [friends.one(guest.id) for guest in night.players.values() if not guest.here]
    return HomeScreen(
        "results" if night.bell else "race" if night.playing else "seats",
        heading=heading,
        lead=lead,
        number_to_roll=night.target if night.playing and not night.bell else None,
        has_begun=night.phase != "setup",
        main=main,
        others=step.others,
        notices=false_bells(night),
        alerts=alerts(now),
        cards=playing_cards(now, friends) if night.playing else coming_cards(now, friends),
        reminder=_reminder(now),
        sitting_out=[friends.one(player) for player in sitting_out(now) if not night.playing],
        effect_on_wins=effect_on_wins(now) if night.phase == "setup" else None,
        away=[each.tap._replace(fields={**each.tap.fields, "means": "here"}) for each in away if each.tap],
        may_take_a_break=night.phase == "between_rounds",
        may_fix_a_round=may_fix_a_round(night),
        called_bunco=called_bunco(now, search),
        cheers=cheers(now),
        sayings=sayings(now),
        hosting=hosting(now, join_link),
    )


def _reminder(now: Situation) -> str:
    if now.night.bell:
        return " ".join(at_the_bell(now.night.rules))
    return (who_sits_out(now) or "") if now.night.playing else ""


def _headline(now: Situation) -> tuple[str, str]:
    night, t = now.night, now.night.terms
    rolls = " or ".join(t.mark(what).a + " (★)" * (what == "buncos") for what in tapped_rolls(night))
    roll = f"Roll {FACES[night.target]}"
    if night.on_paper:
        return (f"{t.bell.cap}!", next_step(now).waiting) if night.bell else (roll, "Mark your own score sheets.")
    if night.bell:
        return "Who won?", f"Tap “We won” beside each winning team. Tap a name to add {rolls}."
    if night.playing:
        return roll, f"Tap a name to add {rolls}."
    if now.on_a_break:
        return "Break time", ""
    if not night.coming:
        step = next_step(now)
        return step.heading, step.waiting
    if night.phase == "setup":
        return "Take your seats", ""
    return "Change seats", f"An arrow marks who's new at each table. Next, {roll.lower()}."


def may_fix_a_round(night: Night) -> bool:
    return any(ended.tables for ended in night.past.rounds)


class EndedRoundPage(NamedTuple):
    heading: str
    lead: str
    cards: list[Card]
    earlier: Action | None
    later: Action | None


def ended_round(now: Situation, wanted: int | None) -> EndedRoundPage | None:
    """The `wanted` round, or else the last round whose tables were recorded. None if there is no such round."""
    night = now.night
    with_tables = [index for index, ended in enumerate(night.past.rounds) if ended.tables]
    if not with_tables:
        return None
    place = with_tables.index(wanted) if wanted in with_tables else len(with_tables) - 1
    index, before, after = with_tables[place], with_tables[:place], with_tables[place + 1 :]
    return EndedRoundPage(
        f"Fix {night.terms.when(*night.rules.game_and_round(index))}",
        lead=f"Tap “We won” beside the right team. Tap a name to add or remove {night.terms.bunco.a}.",
        cards=ended_cards(now, index),
        earlier=Action("← Previous round", page=f"fix?round={before[-1]}") if before else None,
        later=Action("Next round →", page=f"fix?round={after[0]}") if after else None,
    )
