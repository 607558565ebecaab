"""What a guest's or a table's phone shows above and below each of its pages."""

from typing import NamedTuple

from bunco.game.fields import PlayerId
from bunco.game.rules.terms import USUAL
from bunco.running.online.joining import somebody_waits
from bunco.running.situation import Situation


class Device(NamedTuple):
    """The phone that asks for a page: a guest's own, or else a table's."""

    me: PlayerId | None = None
    table: int | None = None
    hand_is_up: bool = False
    is_the_hosts: bool = False  # known only online, and where no other device can join


class Phone(NamedTuple):
    name: str
    seat: str  # the name of its socket
    path: str  # its address within the night
    always_rings: bool
    announcement: str
    taken_back: str
    leaves_the_practice: bool
    to_the_room: str | None  # the label of its link to the page that runs the night
    calls_the_host: bool  # who is playing, and can't see her own page
    raises_a_hand: bool
    lowers_a_hand: bool


class WrongName(NamedTuple):
    """What to offer a guest who is playing under somebody else's name."""

    name: str
    may_pick_another: bool
    who_to_ask: str


def who_to_ask(now: Situation) -> str:
    """For the first pages that a guest sees, when "Speaker" has not been explained yet."""
    speaker = now.terms.speaker
    return f"the {speaker}" + " (tonight's emcee)" * (speaker == USUAL.speaker)


def wrong_name(now: Situation, me: PlayerId, may_rejoin: bool) -> WrongName | None:
    if now.allows.is_practice:
        return None
    return WrongName(now.names[me], may_pick_another=may_rejoin, who_to_ask=who_to_ask(now))


def phone(now: Situation, device: Device) -> Phone:
    allows, me = now.allows, device.me
    is_the_hosts = device.is_the_hosts and not allows.is_practice
    has_a_hand = not (allows.is_practice or device.is_the_hosts or allows.players_run_it)
    return Phone(
        name=now.names[me] if me else now.night.terms.table(device.table or 1).cap,
        seat="me" if me else str(device.table),
        path="me" if me else f"table/{device.table}",
        always_rings=device.table == 1 and allows.head_table_rings,
        announcement=now.notes.announcement,
        taken_back=now.notes.taken_back,
        leaves_the_practice=allows.is_practice,
        to_the_room="All tables" if allows.players_run_it else "Host's page" if is_the_hosts else None,
        calls_the_host=is_the_hosts and (bool(now.notes.hands) or somebody_waits(now.notes)),
        raises_a_hand=has_a_hand and not device.hand_is_up,
        lowers_a_hand=has_a_hand and device.hand_is_up,
    )
