"""The page of links for other devices. It offers guests' phones only on a night that uses them."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from bunco.running.actions import Action
from bunco.running.situation import Situation
from bunco.store.keys import DOOR, JOIN, SCREEN, SPEAKER, Role

LinkOf = Callable[[Role], str]


class Reach(NamedTuple):
    """How other devices find this one."""

    url: str
    phones_seen: int
    reaches_other_homes: bool
    may_sleep: bool = False
    other_addresses: Mapping[str, str] | None = None  # each one's adapter; None if the address is fixed
    is_on_a_network: bool = True


class SharedLink(NamedTuple):
    id: str
    title: str
    about: str
    address: str
    replace: Action


class Phones(NamedTuple):
    heading: str
    reach: Reach
    only_this_wifi: bool
    guests: SharedLink | None
    codes: Mapping[int, str]  # by table
    table: SharedLink | None  # the one that was asked for
    links: list[SharedLink]
    wifi: tuple[str, str] | None  # its name and password; None on a night with no hall


def replace_link(tag: str, effect: str) -> Action:
    ask = f"Turn off this link and make a new one? {effect}"
    return Action("Turn off this link and make a new one", post="keys", fields={"tag": tag}, ask=ask)


def phones(now: Situation, reach: Reach, link_of: LinkOf, codes: Mapping[int, str], table: int) -> Phones:
    allows, t = now.allows, now.night.terms

    def shared(role: Role, title: str, about: str) -> SharedLink:
        replace = replace_link(role.tag, "The old link and its QR code will stop working, even on printouts.")
        return SharedLink(f"{role.kind}-link", title=title, about=about, address=link_of(role), replace=replace)

    links = [
        shared(SPEAKER, "Your own phone or tablet", "This link lets you run the night. Don't let guests see it."),
        shared(
            SCREEN, "A TV or another computer", "This link shows the big screen. Nobody can change anything with it."
        ),
    ]
    if allows.has_a_door:
        about = "Have your helper scan this link's code. It only lets them check guests in and mark who paid."
        links.append(shared(DOOR, "A helper at the door", about))
    on_the_wifi = "" if reach.reaches_other_homes else "Connect a phone to the same Wi-Fi as this laptop. "
    scan = f"{on_the_wifi}Point the phone's camera at this QR code. Guests use the same code to join."
    how = "Send this link to everyone." if allows.app_throws else scan
    guests = shared(JOIN, "Invite your friends" if allows.app_throws else "Test a phone", how)
    codes = {number: code for number, code in codes.items() if number <= allows.tables_with_codes(len(codes))}
    one_table = (
        shared(Role("table", number=table), t.table(table).cap, "Scan this code to keep score for this table.")
        if table in codes
        else None
    )
    return Phones(
        "Phones and links" if allows.phones_join else "Other devices",
        reach=reach,
        only_this_wifi=allows.app_throws and not reach.reaches_other_homes,
        guests=guests if allows.phones_join else None,
        codes=codes,
        table=one_table,
        links=links,
        wifi=None if allows.app_throws else now.notes.wifi or ("", ""),
    )


class PersonalLinks(NamedTuple):
    links: Mapping[str, str]  # by name
    only_this_wifi: bool


def personal_links(now: Situation, reach: Reach, link_of: LinkOf) -> PersonalLinks:
    roles = {now.names[each]: Role("player", number=now.roster.numbers[each]) for each in now.names.by_surname()}
    return PersonalLinks(
        {name: link_of(role) for name, role in roles.items()},
        only_this_wifi=now.allows.app_throws and not reach.reaches_other_homes,
    )
