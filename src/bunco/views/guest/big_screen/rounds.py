"""The big screen until the last round has ended."""

import heapq
from collections.abc import Sequence
from typing import Literal, NamedTuple

from bunco.game.fields import PlayerId
from bunco.game.state.night import Night
from bunco.running.big_screen import time_left
from bunco.running.next_step import head_is_counting
from bunco.running.situation import Situation
from bunco.views.guest.big_screen.slides import (
    Greeting,
    OnABreak,
    Slide,
    interval_slides,
    lesson_slides,
    seat_slides,
)
from bunco.views.guest.big_screen.timing import lingers
from bunco.words.counts import NAMELESS
from bunco.words.rule_book import RollWorth, at_the_bell, briefly, movement, scoring

_CHEERED = 12
_TABLES_NAMED = 8
_SMALL_ROOM = 200  # in a larger one, phones are too far away for a small QR code


class Welcome(NamedTuple):
    """Nobody has a seat to find."""

    slides: list[Slide]
    kind: Literal["welcome"] = "welcome"


class Seating(NamedTuple):
    slides: list[Slide]
    kind: Literal["seating"] = "seating"


class Rolling(NamedTuple):
    """A round whose score the screen doesn't know."""

    target: int
    rolls: Sequence[RollWorth]
    kind: Literal["rolling"] = "rolling"


class Timed(NamedTuple):
    target: int
    seconds: float
    kind: Literal["timed"] = "timed"


class Lane(NamedTuple):
    pair: str
    points: int


class Race(NamedTuple):
    to: int
    lanes: list[Lane]
    kind: Literal["race"] = "race"


class Bell(NamedTuple):
    ringer: str | None
    steps: Sequence[str]  # for the tables that have yet to finish
    waiting: str
    kind: Literal["bell"] = "bell"


class ChangeTables(NamedTuple):
    how: str
    partners: str
    kind: Literal["change_tables"] = "change_tables"


class AddUp(NamedTuple):
    kind: Literal["add_up"] = "add_up"


RoundStage = Welcome | Seating | Rolling | Timed | Race | Bell | ChangeTables | AddUp


class Scan(NamedTuple):
    link: str
    words: str
    is_large: bool = False


class RoundPanel(NamedTuple):
    """The round and its number to roll, shown beside the stage."""

    game: str
    round: str
    target: int
    is_rolling: bool  # False while the round is still to come
    scan: Scan | None


class Cheer(NamedTuple):
    key: str  # the page cheers once for each
    words: str


def round_stage(now: Situation, time: float, join: str) -> RoundStage:
    night = now.night
    if not night.playing:
        return _between_rounds(now, join)
    if night.bell and night.on_paper and not lingers(night, time):
        return AddUp() if night.is_last_round else _change_tables(night)
    if night.bell:
        return _bell(now)
    if (seconds := time_left(night, time)) is not None:
        return Timed(night.target, seconds=seconds)
    if head_is_counting(now):
        head = night.tables[0]
        pairs = NAMELESS if night.on_paper else [now.names.pair(head.team(team)) for team in (0, 1)]
        return Race(night.rules.bell_at, lanes=[Lane(pairs[team], points=head.score.points[team]) for team in (0, 1)])
    return rolling(night)


def rolling(night: Night) -> Rolling:
    rolls = scoring(night.rules, night.terms, night.target)
    return Rolling(
        night.target, rolls=[row for row in rolls if row.worth and row.key not in ("roll_miss", "roll_wipeout")]
    )


def is_an_interval(now: Situation) -> bool:
    return now.night.phase == "setup" or now.on_a_break


def _between_rounds(now: Situation, join: str) -> RoundStage:
    night = now.night
    rest = interval_slides(now) if is_an_interval(now) else []
    rest = [*lesson_slides(night), *rest] if night.phase == "setup" else rest
    if now.roster.seating:
        return Seating([*seat_slides(now), *rest])
    if now.on_a_break:
        return Welcome([OnABreak(), *rest])
    if night.past.rounds:
        return _change_tables(night)
    return Welcome([greeting(now, join), *rest])


def greeting(now: Situation, join: str) -> Greeting:
    return Greeting(join if now.allows.phones_join and now.night.players else None)


def _change_tables(night: Night) -> ChangeTables:
    rules, t = night.rules, night.terms
    unless = f", unless you win and stay at the {t.head_table}" if rules.head_winners_stay_partners else ""
    return ChangeTables(movement(rules, t), partners=briefly(rules, "partners", f"Take a new partner{unless}"))


def _bell(now: Situation) -> Bell:
    night = now.night
    awaited = [number for number, table in enumerate(night.tables, 1) if table.awaited]
    if night.on_paper:
        waiting = "Then add up your score sheet" if night.is_last_round else "Then change tables"
    elif len(awaited) > _TABLES_NAMED:
        waiting = f"Waiting for {len(awaited)} tables"
    else:
        waiting = f"Waiting for {night.terms.several(awaited)}" if awaited else "All tables are done"
    return Bell(_ringer(now), steps=at_the_bell(night.rules) if awaited or night.on_paper else (), waiting=waiting)


def _ringer(now: Situation) -> str | None:
    """The headline for a Bunco at the head table, if there was one."""
    night = now.night
    roller = next((bunco.player for bunco in latest_buncos(night) if bunco.table == 1), None)
    if not roller and _head_table_bunco(night):
        roller = next((credit.player for credit in night.called if credit.of), None)
        if not roller:
            return f"{night.terms.bunco.cap} at the {night.terms.head_table}!"
    return f"{night.terms.bunco.cap}! {now.names[roller]}" if roller else None


def round_panel(now: Situation, stage: RoundStage, join: str) -> RoundPanel:
    night = now.night
    # On paper, the room changes tables before the Speaker has ended the round.
    looks_ahead = bool(night.playing) and isinstance(stage, ChangeTables)
    index = night.round_index + looks_ahead
    game, round = night.rules.game_and_round(index)
    is_next = looks_ahead or (night.past.rounds and not night.playing)
    return RoundPanel(
        f"{'Next: ' if is_next else ''}{night.terms.game.cap} {game}",
        round=f"Round {round}",
        target=night.rules.target(index),
        is_rolling=isinstance(stage, Rolling | Timed | Race | Bell | AddUp),
        scan=_scan(now, join),
    )


def _scan(now: Situation, join: str) -> Scan | None:
    night, roster = now.night, now.roster
    if not (now.allows.phones_join and night.players and roster.seating) or night.bell:
        return None
    if len(roster.table_of) <= _SMALL_ROOM:
        return Scan(join, words="Optional: scan to follow along on your phone")
    return None if night.playing else Scan(join, words="Scan to find your seat", is_large=True)


def cheers(now: Situation) -> list[Cheer]:
    """Oldest first."""
    t = now.night.terms
    named = [
        Cheer(f"{moment} {player}", words=now.names[player] + (f", {t.table(table)}" if table else ""))
        for moment, player, table in reversed(latest_buncos(now.night))
    ]
    nameless = _head_table_bunco(now.night)
    return [*named, Cheer(nameless, words=f"At the {t.head_table}")] if nameless else named


class RolledBunco(NamedTuple):
    moment: int
    player: PlayerId
    table: int | None  # None if it was called out


def latest_buncos(night: Night) -> list[RolledBunco]:
    """Of the round under way, newest first."""
    tapped = (
        RolledBunco(moment=credit.when.moment, player=credit.player, table=number)
        for number, table in enumerate(night.tables, 1)
        for credit in table.score.buncos
    )
    called = (RolledBunco(moment=credit.when.moment, player=credit.player, table=None) for credit in night.called)
    return heapq.nlargest(_CHEERED, (*tapped, *called), key=lambda bunco: bunco.moment)


def _head_table_bunco(night: Night) -> str | None:
    """A key for the cheer, if the head table has tapped a Bunco in a round on paper."""
    entries = night.tables[0].entries() if night.on_paper and night.tables else ()
    return next((f"head {entry.id} {entry.score.points}" for entry in entries if entry.outcome == "bunco"), None)
