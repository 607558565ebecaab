"""The guest list, for the Speaker and for a helper at the door."""

from typing import NamedTuple
from urllib.parse import urlencode

from bunco.game.fields import PlayerId
from bunco.game.format.guest import Player
from bunco.running.actions import Action, Notice
from bunco.running.guests.door import door_count, door_list, list_switches
from bunco.running.guests.sitting_out import sitting_out
from bunco.running.money.fees import FeeMark, fee_marks
from bunco.running.situation import Situation
from bunco.words.counts import counted

LISTED = 250  # more than this are found by search


class Wording(NamedTuple):
    how_to_tap: str
    add: str
    jump_to_add: str
    add_searched: str
    ask_out: str
    has_left: str
    ask_all: str


_AT_A_DOOR = Wording(
    how_to_tap="Tap a name to check that guest in. If someone with a check mark leaves, tap the name to uncheck it.",
    add="Add a walk-in",
    jump_to_add="Add a walk-in",
    add_searched="Add “{}” as a walk-in",
    ask_out="Has {} left? This takes away the check mark.",
    has_left="Checked out",
    ask_all="Check in everyone who hasn't arrived yet? That's {}.",
)
_WITH_NO_DOOR = Wording(
    how_to_tap="A check mark means that guest is here. Tap a name to check or uncheck it.",
    add="Add somebody to the list",
    jump_to_add="Add a guest",
    add_searched="Add “{}” to the list",
    ask_out="Mark {} as not here?",
    has_left="Not here",
    ask_all="Mark everyone as here? That adds {}.",
)


class GuestRow(NamedTuple):
    player: PlayerId
    number: int
    name: str
    note: str | None
    where: str
    is_here: bool
    ask: str | None  # before a tap marks the guest as gone
    is_the_match: bool  # Enter in the search box marks this guest as here
    fee: FeeMark | None
    page: str | None  # a helper can't edit a guest


class Adding(NamedTuple):
    label: str
    button: str
    may_wait: bool  # the new guest may wait for a seat instead of opening a table
    jump: str | None  # a link past a long list
    searched: str | None  # a button for a name that the search didn't find


class DoorView(NamedTuple):
    heading: str
    tables_for_now: str | None  # if the round under way has a different number
    search: str
    can_search: bool
    how_to_tap: str
    guests: list[GuestRow]
    has_fees: bool
    nobody_found: str | None
    more: int
    adding: Adding
    expected: str | None
    actions: list[Action]
    switches: list[Notice]


def guest_page(player: PlayerId) -> str:
    return f"guest?{urlencode({'id': player})}"


def door_view(now: Situation, search: str = "", for_a_helper: bool = False) -> DoorView:
    night, allows, count, fees = now.night, now.allows, door_count(now), fee_marks(now.night)
    words = _AT_A_DOOR if allows.has_a_door else _WITH_NO_DOOR
    found, out = door_list(now, search), set(sitting_out(now))
    alike = [night.players[player] for player in now.names.spelled_like(search)] if search and not found else []

    def row(guest: Player) -> GuestRow:
        name, table = now.names[guest.id], now.roster.table_of.get(guest.id)
        where = words.has_left if guest.left else night.terms.table(table).cap if table else ""
        return GuestRow(
            guest.id,
            number=now.roster.numbers[guest.id],
            name=name,
            note=guest.note if allows.has_a_door else None,
            where=("Sits out this round" if guest.id in out else where) + (" (stays put)" if guest.stays_at else ""),
            is_here=guest.here,
            ask=words.ask_out.format(name) if guest.here else None,
            is_the_match=bool(search) and len(found) == 1 and not guest.here,
            fee=fees.get(guest.id),
            page=None if for_a_helper else guest_page(guest.id),
        )

    actions = [Action("Add a list of guests", page="guests")]
    if count.expected:
        ask = words.ask_all.format(counted(count.expected, "guest"))
        actions.insert(0, Action("Check everyone in", post="door/all", ask=ask))
    if allows.has_a_door and allows.other_devices:
        actions.append(Action("Let a helper check guests in", page="phones#links"))
    nobody = "Nobody on the list has that name." if search else "The guest list is empty."
    all_came = "Nobody else is expected." if allows.has_a_door or for_a_helper else None
    return DoorView(
        heading=count.heading,
        tables_for_now=counted(len(night.tables), "table") if count.tables_differ else None,
        search=search,
        can_search=bool(night.players),
        how_to_tap=words.how_to_tap,
        guests=[row(guest) for guest in found[:LISTED] or alike],
        has_fees=bool(fees),
        nobody_found=None if found else nobody + (" Did you mean a name shown above?" if alike else ""),
        more=max(0, len(found) - LISTED),
        adding=Adding(
            label=words.add,
            button="Add this guest"
            + (f" and set up {night.terms.the_table(count.opens_table)}" if count.opens_table else ""),
            may_wait=bool(count.opens_table),
            jump=words.jump_to_add if len(night.players) > 12 else None,
            searched=words.add_searched.format(search) if search and not found else None,
        ),
        expected=f"You're still expecting {counted(count.expected, 'guest')}." if count.expected else all_came,
        actions=[] if for_a_helper else actions,
        switches=[] if for_a_helper else list_switches(night, allows.has_a_door),
    )
