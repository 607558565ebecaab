"""The three kinds of night, and what each allows. No other module asks which kind a night is, or how it is scored."""

from typing import Literal, NamedTuple

from bunco.game.rules.house_rules import Rules
from bunco.game.state.night import Night
from bunco.running.notes import Notes, Scoring

Kind = Literal["home", "event", "online"]


class Allows(NamedTuple):
    kind: Kind  # for naming it. To decide anything, use the fields below.
    scoring: Scoring  # of the next round
    app_throws: bool  # the dice are the app's, so it also enters the results and keeps the pace
    players_run_it: bool  # there is no Speaker: a round ends by itself, and the players start the next
    other_devices: bool  # another device can reach this one at all
    phones_join: bool  # guests are invited to join by phone, to score or to roll
    has_a_door: bool  # guests can be checked in as they arrive, by a helper too
    has_a_show: bool  # a Speaker leads the room through the night on the big screen
    prints: bool
    is_practice: bool  # it follows a script, and is not kept

    @property
    def head_table_rings(self) -> bool:
        """A device at the head table sounds the bell for the room."""
        return self.players_run_it or self.scoring == "head_table"

    def tables_with_codes(self, tables: int) -> int:
        """How many of the first tables have a code, with which a phone can keep their score."""
        if self.app_throws or not self.other_devices:
            return 0
        return tables if self.phones_join else int(self.scoring == "head_table")


def app_throws(rules: Rules) -> bool:
    return rules.dice == "app"


def kind_of(rules: Rules, notes: Notes) -> Kind:
    """It is not stored, so that a night from any release, or from the API, is the kind that fits it."""
    return "online" if app_throws(rules) else "home" if notes.no_speaker else "event"


def allows(night: Night, notes: Notes, other_devices: bool = True) -> Allows:
    kind = kind_of(night.rules, notes)
    scoring = "tables" if kind == "online" else _scoring(night, notes)
    return Allows(
        kind=kind,
        scoring=scoring,
        app_throws=kind == "online",
        players_run_it=kind == "home",
        other_devices=other_devices,
        phones_join=other_devices and scoring == "tables" and (kind != "home" or notes.phones_at_home),
        has_a_door=kind == "event",
        has_a_show=kind == "event",
        prints=kind != "online",
        is_practice=notes.practice,
    )


def _scoring(night: Night, notes: Notes) -> Scoring:
    """The host's choice, unless the night has switched to paper or has nobody to seat."""
    if notes.scoring != "tables":
        return notes.scoring
    if night.on_paper:
        return "head_table" if night.tables else "paper"
    last = night.past.rounds[-1] if night.past.rounds else None
    if night.playing or any(map(any, night.laid_out)) or (night.players and not (last and last.on_paper)):
        return "tables"
    return "head_table" if last and last.head_table else "paper"
