"""The tables on the home screen, each with its two teams by name."""

from collections import Counter
from collections.abc import Container, Mapping, Sequence
from typing import NamedTuple

from bunco.game.fields import Occupant, PlayerId
from bunco.game.state.night import Night
from bunco.game.state.sheets import Record
from bunco.game.state.table import Table
from bunco.running.actions import Action
from bunco.running.guests.seats import last_table
from bunco.running.home.scores import is_counting
from bunco.running.home.steps import undo_at
from bunco.running.situation import Situation
from bunco.words.counts import GHOST, NAMELESS


class Friend(NamedTuple):
    name: str
    tap: Action | None = None
    buncos: int = 0  # in that round
    has_moved: bool = False
    has_left: bool = False


class Team(NamedTuple):
    name: str
    friends: list[Friend]
    points: int | None = None
    keys: Sequence[Action] = ()
    win: Action | None = None
    has_won: bool = False


class Card(NamedTuple):
    number: int
    title: str
    teams: list[Team]
    note: str = ""
    undo: Action | None = None
    totals: Mapping[str, str] | None = None  # a form's fields, where a prize needs each team's points


class Friends:
    """Everyone by first name, wherever that tells them apart in the whole room."""

    def __init__(self, now: Situation, index: int | None) -> None:
        """`index` is the round that a tap on a name is about, if one has begun."""
        self._players, self._round = now.night.players, "" if index is None else str(index)
        self._names = dict(zip(self._players, now.names.short(list(self._players)), strict=True))

    def one(self, player: PlayerId) -> Friend:
        name = self._names[player]
        tap = Action(name, post="home/name", fields={"round": self._round, "player": player})
        return Friend(name, tap=tap, has_left=not self._players[player].here)

    def team(
        self, pair: Sequence[Occupant], rollers: Sequence[PlayerId] = (), movers: Container[PlayerId] = ()
    ) -> Team:
        friends = [
            self.one(player)._replace(buncos=rollers.count(player), has_moved=player in movers)
            if player
            else Friend(GHOST)
            for player in pair
        ]
        return Team(" & ".join(each.name for each in friends), friends=friends)


def _title(night: Night, number: int) -> str:
    return (night.terms.head_table if number == 1 else night.terms.table(number)).cap


def coming_cards(now: Situation, friends: Friends) -> list[Card]:
    night = now.night
    moved = {p for p, table in now.roster.table_of.items() if night.past.rounds and last_table(night, p) != table}
    return [
        Card(number, title=_title(night, number), teams=[friends.team(seats[n::2], movers=moved) for n in (0, 1)])
        for number, seats in enumerate(now.roster.seating, 1)
    ]


def _has_won(record: Record, team: int) -> bool:
    return Counter(record.winners or ()) == Counter(record.seats[team::2])


def _played(night: Night, friends: Friends, index: int, number: int, record: Record) -> Card:
    """A table as it is once the bell has rung."""
    fields, rollers = {"round": str(index), "table": str(number)}, [each.player for each in record.buncos]
    points = None if _stopped_short(night, number, record) else record.points
    teams = [
        friends.team(record.seats[team::2], rollers=rollers)._replace(
            points=points[team] if points else None,
            win=Action("We won", post="home/winners", fields=fields | {"team": str(team)}),
            has_won=_has_won(record, team),
        )
        for team in (0, 1)
    ]
    return Card(number, title=_title(night, number), teams=teams, totals=fields if "points" in night.tracked else None)


def ended_cards(now: Situation, index: int) -> list[Card]:
    friends, records = Friends(now, index), now.night.past.rounds[index].tables
    return [_played(now.night, friends, index, n, record) for n, record in enumerate(records, 1) if any(record.seats)]


def _shows_points(now: Situation, number: int, table: Table) -> bool:
    return (table.done and "points" in now.night.tracked) or is_counting(now, number, table)


def _stopped_short(night: Night, number: int, record: Record) -> bool:
    """Whether a table's points can't be its final score: its winners are behind, or it just tapped "We have 21!"."""
    if not (record.winners and record.points) or "points" in night.tracked:
        return False
    ours, theirs = record.points if _has_won(record, 0) else reversed(record.points)
    return ours <= theirs or (number == 1 and not night.rules.round_seconds and ours < night.rules.bell_at)


def can_claim_the_bell(night: Night) -> bool:
    """Whether the head table's teams have a "We have 21!" button."""
    return not (night.rules.round_seconds or night.on_paper or "points" in night.tracked)


def playing_cards(now: Situation, friends: Friends) -> list[Card]:
    night, cards = now.night, []
    for number, table in enumerate(night.tables, 1):
        record = Record.of(table)
        if not _shows_points(now, number, table):
            record = record._replace(points=None)
        card = _played(night, friends, night.round_index, number, record)
        if number in now.cut_off and not table.done:
            card = card._replace(note="This table's phone is offline")
        if number == 1 and not night.bell:
            cards.append(_racing(night, card))
        elif any(table.seats):
            waiting = [team._replace(win=None) for team in card.teams]
            cards.append(card if night.bell else card._replace(teams=waiting, totals=None))
    return cards


def _racing(night: Night, card: Card) -> Card:
    """The head table, which can count its points or just say that it has enough."""
    head, rules = night.tables[0], night.rules
    ends_it = can_claim_the_bell(night)
    teams = [
        (Team(name, friends=[Friend(name)]) if night.on_paper else team)._replace(
            points=head.score.points[place],
            keys=[
                Action(f"+{points}", post="home/points", fields=_key(night, place, points))
                for points in sorted({1, 2, rules.mini_points} - {0})
            ],
            win=team.win._replace(label=f"We have {rules.bell_at}!") if team.win and ends_it else None,
        )
        for place, (team, name) in enumerate(zip(card.teams, NAMELESS, strict=True))
    ]
    undo = Action("Undo", commands=[undo_at(night, 1)]) if head.last.before else None
    return card._replace(teams=teams, undo=undo, totals=None)


def _key(night: Night, team: int, points: int) -> dict[str, str]:
    return {"round": str(night.round_index), "table": "1", "team": str(team), "points": str(points)}
