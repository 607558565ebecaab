"""The score pad during a round. It has the keys for every stage of the round, since it must work with no network."""

from typing import NamedTuple

from bunco.game.rules.dice import Outcome
from bunco.game.rules.terms import Terms
from bunco.game.seating.signs import sign
from bunco.running.guests.sitting_out import sitting_out
from bunco.running.setup.practice import practice_step
from bunco.running.situation import Situation
from bunco.views.guest.pad_state import Connection, PadState, pad_state
from bunco.views.guest.phone import Device, Phone, phone
from bunco.words.rule_book import at_the_bell, briefly, movement


class Player(NamedTuple):
    name: str
    seat: int
    team: int


class Team(NamedTuple):
    number: int  # from 0
    name: str
    players: list[Player]
    first: str
    second: str | None  # a team with no names is just "Team A"
    wipeout_tap: str


class WhoRolled(NamedTuple):
    outcome: Outcome
    shout: str


class Moves(NamedTuple):
    tables: list[str]  # for the winners, then the losers
    note: str


class Afterwards(NamedTuple):
    """What a table that has its result is told. Only one field is set."""

    words: str | None = None
    moves: Moves | None = None


class BottomRow(NamedTuple):
    lesson_button: str | None = None
    roll: bool = False
    undo: bool = False
    finish: bool = False
    words: str | None = None


class PadPage(NamedTuple):
    phone: Phone
    heading: str
    table_and_round: str
    state: PadState
    at_the_bell: list[str]
    teams: list[Team]
    players: list[Player]
    number_to_roll: int
    mini_face: int  # for the picture on its key
    mini_points: int
    who_rolled: list[WhoRolled]
    has_wipeouts: bool
    # A table that enters just its result is asked only for what the score sheets count.
    counts_minis: bool
    counts_wipeouts: bool
    shows_the_head_tables_score: bool
    afterwards: Afterwards
    bottom_row: BottomRow
    my_sheet_is_at_hand: bool
    has_options: bool
    keypads: dict[str, str]  # the label of each
    my_sheet_is_an_option: bool
    has_a_sound_switch: bool


def pad_page(now: Situation, device: Device, connection: Connection) -> PadPage:
    night, allows, t = now.night, now.allows, now.night.terms
    table, tracked = connection.score["table"], night.tracked
    practice = practice_step(night) if allows.is_practice else None
    state = pad_state(now, device.me, connection, practice.lesson if practice else None)
    around = phone(now, device)
    players = [Player(name, seat=place + 1, team=place % 2) for place, name in enumerate(state["names"])]
    has_wipeouts = "wipeout" in state["effects"]
    counts_wipeouts = has_wipeouts and "wipeouts" in tracked
    who_rolled = [WhoRolled("bunco", shout=f"{t.bunco.cap}!"), WhoRolled("mini", shout=f"{t.mini.a.cap}!")]
    if counts_wipeouts:
        who_rolled.append(WhoRolled("wipeout", shout=f"{t.wipeout.a.cap}!"))
    keypads = {"count": "Just add points", "rolls": "Track each roll"}
    if not state["needsPoints"]:
        keypads["result"] = "Only who won"
    return PadPage(
        phone=around,
        heading=(t.head_table if night.on_paper else t.table(table)).cap,
        table_and_round=f"{t.table(table).cap}, {t.when(state['game'], state['round'])}",
        state=state,
        at_the_bell=at_the_bell(night.rules),
        teams=[_team(players[team::2], night.on_paper, counts_wipeouts) for team in (0, 1)],
        players=players,
        number_to_roll=state["target"],
        mini_face=5 if state["target"] == 4 else 4,
        mini_points=night.rules.mini_points,
        who_rolled=who_rolled,
        has_wipeouts=has_wipeouts,
        counts_minis="minis" in tracked,
        counts_wipeouts=counts_wipeouts,
        shows_the_head_tables_score=practice.shows_the_head_table if practice else True,
        afterwards=_afterwards(now, table),
        bottom_row=BottomRow(lesson_button=practice.label) if practice else _bottom_row(state, t),
        my_sheet_is_at_hand=allows.app_throws,
        has_options=not (allows.app_throws or night.on_paper),
        keypads=keypads,
        my_sheet_is_an_option=bool(device.me),
        has_a_sound_switch=not around.always_rings,
    )


def _team(players: list[Player], is_nameless: bool, counts_wipeouts: bool) -> Team:
    first, second = players
    # Nobody is asked who rolled a wipeout unless the score sheets count them.
    wipeout_tap = f"who {first.team} wipeout" if counts_wipeouts else f"tally {first.seat} wipeout"
    return Team(
        first.team,
        name=first.name if is_nameless else f"{first.name} & {second.name}",
        players=players,
        first=first.name,
        second=None if is_nameless else second.name,
        wipeout_tap=wipeout_tap,
    )


def _afterwards(now: Situation, table: int) -> Afterwards:
    night = now.night
    if night.is_last_round:
        return Afterwards(words="That was the last round." + " The prizes are next!" * bool(night.prizes))
    takes_turns, keeps_partners = bool(sitting_out(now)), night.rules.head_winners_stay_partners
    if len(night.tables) == 1:
        partners = briefly(night.rules, "partners", "Keep your partner." if keeps_partners else "Change partners.")
        return Afterwards(words="Wait to see who sits out next." if takes_turns else f"Stay here. {partners}")
    if night.rules.rewords("movement"):
        return Afterwards(words=movement(night.rules, night.terms))
    goes_to = sign(night.rules.movement, table, len(night.tables))
    stayers = [player for player in night.tables[table - 1].seats if player and night.players[player].stays_at]
    if stayers:
        note = f"{now.names.listed(stayers)} won't be moving, so wait for the new seats."
    elif takes_turns:
        note = "Don't move yet. The new seats will show who sits out."
    elif now.allows.players_run_it:
        note = "Waiting on another table? Tap “All tables” to enter its winners."
    else:
        note = "Go ahead and move. New partners show when every table is done."
    tables = ["Stay" if to == table else night.terms.table(to).cap for to in goes_to]
    return Afterwards(moves=Moves(tables, note=note))


def _bottom_row(state: PadState, t: Terms) -> BottomRow:
    if state["appThrows"]:
        return BottomRow(roll=True)
    if not state["nameless"]:
        return BottomRow(undo=True, finish=True)
    comes = f"Play until the {t.bell}" if "bell" in state["ownLines"] else f"{t.bell_rings.cap} {state['bellComes']}"
    words = "Wait for the next round" if state["score"]["bell"] else comes
    return BottomRow(undo=True, words=words)
