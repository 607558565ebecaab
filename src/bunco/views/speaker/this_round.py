"""The Speaker's page before and during a round: the next step, and every table."""

from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from typing import NamedTuple
from urllib.parse import urlencode

from bunco.game.fields import Occupant
from bunco.game.rounds.pace import finish_time
from bunco.game.state.night import Night
from bunco.running.actions import Action, NextStep
from bunco.running.money.prize_cash import prize_money, shortfall
from bunco.running.next_step import next_step, pace_switch, state_of, table_order
from bunco.running.prizes.leaders import leaders
from bunco.running.roll_order import last_holder
from bunco.running.rounds.results import Verdict, paper_tables, result_page
from bunco.running.situation import Situation
from bunco.store.keys import JOIN, Role
from bunco.views.called_bunco import CalledBunco, called_bunco
from bunco.views.speaker.alerts import Alerts, alerts
from bunco.views.speaker.phones import LinkOf, Reach
from bunco.views.speaker.show import Show, show
from bunco.words.money import dollars

_CARDS = 24  # beyond this, tables are sorted by need and the rest are shown as numbers
_FOUND = 12


class Seated(NamedTuple):
    name: str
    is_expected: bool = False
    has_left: bool = False


class Team(NamedTuple):
    players: list[Seated]
    points: str


class TableCard(NamedTuple):
    number: int
    page: str
    tag: str
    call: str | None
    teams: list[Team]
    winners: str | None


class TableLink(NamedTuple):
    label: str
    page: str
    is_done: bool


class Found(NamedTuple):
    name: str
    page: str
    table: str


class Tonight(NamedTuple):
    progress: str
    finish: str | None  # as an ISO time
    facts: list[tuple[str, str]]
    shortfall: bool


class Invite(NamedTuple):
    link: str
    is_to_send: bool  # rather than to scan
    only_this_wifi: bool
    phones_seen: int


class HeadTable(NamedTuple):
    link: str | None  # for another device


class ThisRound(NamedTuple):
    step: NextStep
    is_ringing: bool
    is_playing: bool
    may_take_a_break: bool
    called_bunco: CalledBunco | None
    alerts: Alerts
    paper_tables: Mapping[int, Sequence[Verdict]]
    result_page: str  # without the table's number
    search: str | None  # None where the list is short
    found: list[Found]
    cards: list[TableCard]
    other_tables: list[TableLink]
    tonight: Tonight
    may_play_too: bool
    head_table: HeadTable | None
    invite: Invite | None
    show: Show | None


def this_round(now: Situation, search: str, time: float, link_of: LinkOf, reach: Reach | None) -> ThisRound:
    """`reach` is None if no other device can join."""
    night, allows, step = now.night, now.allows, next_step(now)
    on_paper, called = paper_tables(now), called_bunco(now, search)
    order, has_search = table_order(now, _CARDS, but=on_paper), len(night.players) > 24 and not called
    raffle = [Action("Draw a raffle winner", page="raffles")] if night.raffles and now.on_a_break else []
    invites = allows.phones_join and (night.phase == "setup" or allows.app_throws)  # online, the link is the way in
    return ThisRound(
        step._replace(others=[*raffle, *pace_switch(now), *step.others]),
        is_ringing=night.bell,
        is_playing=bool(night.playing),
        may_take_a_break=night.phase == "between_rounds",
        called_bunco=called,
        alerts=alerts(now),
        paper_tables=on_paper,
        result_page=result_page(*night.game_and_round, 0).removesuffix("0"),
        search=search if has_search else None,
        found=[
            _found(now, player) for player in (now.names.matching(search)[:_FOUND] if search and has_search else ())
        ],
        cards=[_card(now, number) for number in order[:_CARDS]],
        other_tables=[_link(now, number) for number in order[_CARDS:]],
        tonight=_tonight(now, time),
        may_play_too=allows.app_throws and allows.phones_join,
        head_table=_head_table(now, link_of) if allows.head_table_rings else None,
        invite=_invite(now, link_of, reach) if reach and invites else None,
        show=show(now, time),
    )


def _found(now: Situation, player: str) -> Found:
    table = now.roster.table_of.get(player)
    where = now.night.terms.table(table).cap if table else "No seat"
    return Found(now.names[player], page=f"guest?{urlencode({'id': player})}", table=where)


def _seated(now: Situation, player: Occupant) -> Seated:
    name, is_away = now.names[player], bool(player and not now.night.players[player].here)
    if now.night.planning:
        return Seated(f"✓ {name}" if player and not is_away else name, is_expected=is_away)
    return Seated(name, has_left=is_away)


def _card(now: Situation, number: int) -> TableCard:
    night, seats = now.night, now.roster.seating[number - 1]
    pairs = [[_seated(now, player) for player in seats[team::2]] for team in (0, 1)]
    if not night.playing:
        tag = night.terms.head_table if number == 1 else ""
        teams = [Team(pair, points="") for pair in pairs]
        return TableCard(number, page="seats", tag=tag, call=None, teams=teams, winners=None)
    table = night.tables[number - 1]
    points = ("?", "?") if number in now.cut_off and not table.done else map(str, table.score.points)
    return TableCard(
        number,
        page=result_page(*night.game_and_round, number),
        tag=state_of(now, number),
        call=table.call,
        teams=[Team(pair, points=each) for pair, each in zip(pairs, points, strict=True)],
        winners=now.names.pair(table.score.winners) if table.score.winners else None,
    )


def _link(now: Situation, number: int) -> TableLink:
    night = now.night
    page = result_page(*night.game_and_round, number) if night.playing else f"seats#table-{number}"
    is_done = bool(night.playing) and not night.tables[number - 1].awaited
    return TableLink(night.terms.short(number) + " ✓" * is_done, page=page, is_done=is_done)


def _tonight(now: Situation, time: float) -> Tonight:
    night, names = now.night, now.names
    finish = finish_time(night, datetime.fromtimestamp(max(time, now.break_ends or 0), UTC))
    money, holder = prize_money(night), last_holder(night).player
    return Tonight(
        f"Round {night.round_index + 1} of {night.rules.rounds}.",
        finish=finish.isoformat(timespec="minutes") if finish else None,
        facts=[
            *([("Prize money", dollars(money))] if money else []),
            *([(_holding(night), names[holder])] if holder else []),
            *(
                (f"Ahead for {lead.prize.label}, with {lead.total}", names.few(lead.players, 3))
                for lead in leaders(night)
            ),
        ],
        shortfall=bool(shortfall(night)),
    )


def _holding(night: Night) -> str:
    t = night.terms
    why = "" if night.rules.rewords_the_die else f", for the latest {t.mark(night.rules.foam_die_on)}"
    return f"Holding the {t.foam_die}{why}"


def _head_table(now: Situation, link_of: LinkOf) -> HeadTable:
    return HeadTable(link_of(Role("table", number=1)) if now.allows.other_devices else None)


def _invite(now: Situation, link_of: LinkOf, reach: Reach) -> Invite:
    is_online = now.allows.app_throws
    return Invite(
        link_of(JOIN),
        is_to_send=is_online,
        only_this_wifi=is_online and not reach.reaches_other_homes,
        phones_seen=reach.phones_seen,
    )
