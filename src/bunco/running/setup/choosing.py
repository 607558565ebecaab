"""The host's answers about what kind of night it is, both at setup and when they are changed later."""

from collections.abc import Sequence
from typing import Any, NamedTuple, get_args

from bunco.game.errors import Refused
from bunco.game.format.commands import Command
from bunco.game.format.reading import command
from bunco.game.state.night import Night
from bunco.running.actions import Choice, Edit, Question
from bunco.running.kinds import Kind, app_throws, kind_of
from bunco.running.money.statement import has_money
from bunco.running.notes import Extra, Notes, Scoring
from bunco.running.rounds.scoring import seats_for_tables, under_way
from bunco.running.situation import Situation


class Chosen(NamedTuple):
    kind: Kind
    scoring: Scoring = "tables"
    extras: Sequence[Extra] = ()
    phones_at_home: bool = False

    @property
    def rules(self) -> dict[str, Any]:
        return {"dice": "app" if self.kind == "online" else "real"}

    def onto(self, notes: Notes) -> Notes:
        is_online = self.kind == "online"
        changes = {
            "no_speaker": self.kind == "home",
            "scoring": "tables" if is_online else self.scoring,
            "phones_at_home": self.phones_at_home,
            "extras": list(self.extras),
        }
        return notes.model_copy(update=changes)


def in_use(night: Night) -> list[Extra]:
    """The extras that have something in them, and so can't be turned off."""
    details = night.details
    has: dict[Extra, object] = {
        "money": has_money(night),
        "raffles": night.raffles,
        "sponsors": details.sponsors or details.goal or details.donate_at,
    }
    return [extra for extra, found in has.items() if found]


def extras_of(now: Situation) -> list[Extra]:
    wanted = {*now.notes.extras, *in_use(now.night)}
    return [extra for extra in get_args(Extra) if extra in wanted]


def chosen_so_far(now: Situation) -> Chosen:
    notes, kind = now.notes, kind_of(now.night.rules, now.notes)
    # Before there are names, rounds would be on paper for now, but the host's answer still stands.
    scoring = notes.scoring if now.night.phase == "setup" else now.allows.scoring
    return Chosen(kind, scoring=scoring, extras=extras_of(now), phones_at_home=kind == "home" and notes.phones_at_home)


def choose_again(now: Situation, wanted: Chosen, is_sure: bool = False) -> tuple[Edit, Notes]:
    night, was = now.night, chosen_so_far(now)
    if wanted.kind == "home" != was.kind and night.phase == "setup":
        wanted = wanted._replace(scoring="tables")  # as for a new night at home
    elif wanted.kind == "home" != was.kind:
        wanted = wanted._replace(phones_at_home=now.allows.phones_join)  # they may be scoring already
    kept = {*wanted.extras, *in_use(night)}  # a box that can't be unchecked is not sent
    notes = wanted._replace(extras=[extra for extra in get_args(Extra) if extra in kept]).onto(now.notes)
    if (wanted.kind, notes.scoring) == (was.kind, was.scoring):
        return Edit([], say="Saved."), notes
    changes_dice = app_throws(night.rules) != (wanted.kind == "online")
    if changes_dice and night.played_out:
        raise Refused("wrong_phase", "The rounds are over, so it's too late to change who rolls the dice.")
    if changes_dice and night.playing:
        raise under_way()
    commands = [command("set_rules", rules=wanted.rules)] if changes_dice else []
    commands += seats_for_tables(night) if notes.scoring == "tables" else []
    if commands and night.phase != "setup" and not is_sure:
        raise _are_you_sure(commands, goes_online=wanted.kind == "online")
    notes = notes.model_copy(update={"rounds_follow": wanted.kind == "online"}) if changes_dice else notes
    return Edit(commands, say="Saved."), notes


def _are_you_sure(commands: Sequence[Command], goes_online: bool) -> Question:
    effects = {
        "end_round": "This round will end.",
        "seat": "Everyone will get a new seat.",
        "set_rules": "The app will roll the dice, and start each round by itself."
        if goes_online
        else "Everyone will roll real dice.",
    }
    text = " ".join(effect for do, effect in effects.items() if any(each.do == do for each in commands))
    return Question(f"The night has already started. {text}", [Choice("Make the change", fields={"sure": "yes"})])
