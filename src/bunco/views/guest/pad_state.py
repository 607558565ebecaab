"""What the score pad's script is given, as JSON. `static/page/types.d.ts` declares and explains the same fields."""

from collections.abc import Sequence
from typing import NamedTuple, NotRequired, TypedDict

from bunco.game.fields import Occupant, PlayerId
from bunco.game.rules.dice import Outcome
from bunco.game.rules.wording import LineKey
from bunco.game.state.table import credited
from bunco.running.situation import Situation
from bunco.words.counts import NAMELESS
from bunco.words.rule_book import bell_comes, briefly

_REFEREED: tuple[LineKey, ...] = ("first_roll", "bell", "finish_turn", "once_around", "tie_break")


class Entry(TypedDict):
    id: str | None
    kind: str
    team: int | None
    seat: int | None
    roller: Occupant
    outcome: Outcome | None
    dice: Sequence[int] | None
    points: Sequence[int]
    next: int | None
    tallied: bool
    buncos: Sequence[PlayerId]
    buncoTeams: Sequence[int | None]
    minis: Sequence[PlayerId]
    winners: Sequence[Occupant] | None


class Score(TypedDict):
    """The same news that the pad's socket brings."""

    type: str
    opening: str
    seq: int
    token: str
    table: int
    bell: bool
    call: str
    owed: int
    inDoubt: bool
    wasAsked: bool
    falseBell: bool
    now: int
    head: Sequence[int]
    entries: Sequence[Entry]
    rollsIn: NotRequired[float]


class Words(TypedDict):
    bunco: str
    aBunco: str
    buncos: str
    bell: str
    ring: str
    bellRings: str
    bellHasRung: str
    mini: str
    wipeout: str
    speaker: str
    headTable: str


class Effect(TypedDict):
    points: int
    ends_turn: bool
    wipes: bool


class PadState(TypedDict):
    night: str
    key: str
    me: PlayerId | None
    game: int
    round: int
    target: int
    bellAt: int | None
    bellComes: str
    oneRoll: bool
    firstPoint: bool
    needsPoints: bool
    lesson: str | None
    appThrows: bool
    nameless: bool
    words: Words
    ownLines: dict[LineKey, str]
    seats: Sequence[Occupant]
    names: list[str]
    credited: list[Occupant]
    effects: dict[Outcome, Effect]
    score: Score


class Connection(NamedTuple):
    """What the pad sends its taps with, and the latest that it would have heard."""

    night: str
    key: str
    score: Score


def pad_state(now: Situation, me: PlayerId | None, connection: Connection, lesson: str | None) -> PadState:
    """All that the pad needs to go on scoring this round with no network."""
    night, rules, t = now.night, now.night.rules, now.terms
    seats = night.tables[connection.score["table"] - 1].seats
    game, round = night.game_and_round
    effects = night.playing.effects if night.playing else {}
    return PadState(
        night=connection.night,
        key=connection.key,
        me=me,
        game=game,
        round=round,
        target=night.target,
        bellAt=None if rules.round_seconds else rules.bell_at,
        bellComes=bell_comes(rules),
        oneRoll=rules.tie_break == "roll",
        firstPoint=rules.tie_break == "first_point",
        needsPoints="points" in night.tracked,
        lesson=lesson,
        appThrows=now.allows.app_throws,
        nameless=night.on_paper,
        words=Words(
            bunco=t.bunco,
            aBunco=t.bunco.a,
            buncos=t.bunco.many,
            bell=t.bell,
            ring=t.ring,
            bellRings=t.bell_rings,
            bellHasRung=t.bell_has_rung,
            mini=t.mini.a,
            wipeout=t.wipeout.a,
            speaker=t.speaker,
            headTable=t.head_table,
        ),
        ownLines={key: briefly(rules, key, "") for key in _REFEREED if rules.rewords(key)},
        seats=seats,
        names=list(NAMELESS * 2) if night.on_paper else now.names.short(seats),
        credited=[credited(seats, seat, rules) for seat in (1, 2, 3, 4)],
        effects={
            outcome: Effect(points=effect.points, ends_turn=effect.ends_turn, wipes=effect.wipes)
            for outcome, effect in effects.items()
        },
        score=connection.score,
    )
