"""One guest's page: details, payments and personal link."""

from typing import NamedTuple

from bunco.game.fields import Method, PlayerId
from bunco.game.format.guest import Player
from bunco.game.money.cash_book import fees_by_guest, made, owing, total
from bunco.game.state.night import Night
from bunco.running.actions import Action
from bunco.running.guests.door import guest_actions
from bunco.running.guests.sitting_out import sitting_out
from bunco.running.money.entries import EntryLine, entry_line
from bunco.running.setup.choosing import extras_of
from bunco.running.situation import Situation
from bunco.views.speaker.phones import replace_link
from bunco.words.money import dollars


class Dropdown(NamedTuple):
    options: dict[str, str]  # words, by value
    chosen: str


class Price(NamedTuple):
    own: str  # blank if the guest pays the usual fee
    usual: str


class Payments(NamedTuple):
    heading: str
    entries: list[EntryLine]
    not_paid: Action | None  # if only the list says that the guest paid
    paid: int
    due: int
    method: Method
    can_refund: bool
    price: Price | None  # until the guest has paid


class PersonalLink(NamedTuple):
    address: str
    replace: Action


class GuestView(NamedTuple):
    player: PlayerId
    heading: str
    where: str
    name: str
    stays_at: Dropdown | None
    sits_with: Dropdown | None
    note: str | None  # None on a night with no door
    actions: list[Action]
    payments: Payments | None
    others: dict[str, str]  # the choices of who may be the same person
    link: PersonalLink | None


def guest_view(now: Situation, player: PlayerId, link: str, link_tag: str) -> GuestView:
    night, names, allows, guest = now.night, now.names, now.allows, now.night.player(player)
    others = {other: names[other] for other in names.by_surname() if other != player}
    friends = Dropdown({"": "Anyone", **others}, chosen=guest.sits_with or "")
    replace = replace_link(link_tag, f"Any phone that joined as {names[player]} will need the new link.")
    return GuestView(
        player,
        heading=names[player],
        where=_where(now, guest),
        name=guest.name,
        # A fixed table from before the night went online still applies, so the host must be able to clear it.
        stays_at=_tables(now, guest) if guest.stays_at or not allows.app_throws else None,
        sits_with=friends if night.phase == "setup" else None,
        note=(guest.note or "") if allows.has_a_door else None,
        actions=guest_actions(now, guest),
        payments=_payments(night, guest) if "money" in extras_of(now) else None,
        others={"": "Choose a name", **others} if others else {},
        link=PersonalLink(link, replace=replace) if allows.phones_join else None,
    )


def _where(now: Situation, guest: Player) -> str:
    if place := now.roster.place_of(guest.id):
        where = f"At {now.night.terms.the_table(place.table)}, partnered with {now.names[place.partner]}."
    elif guest.id in sitting_out(now):
        where = "Sitting out this round."
    else:
        where = "Here, but without a seat." if guest.here else "Not here."
    return f"{where} Part of {guest.party}." if guest.party and not now.allows.app_throws else where


def _tables(now: Situation, guest: Player) -> Dropdown:
    tables = range(1, max(now.roster.most_tables, guest.stays_at or 0) + 1)
    options = {str(table): f"No, stays at {now.night.terms.the_table(table)}" for table in tables}
    return Dropdown({"": "Yes, moves like everyone else", **options}, chosen=str(guest.stays_at or ""))


def _payments(night: Night, guest: Player) -> Payments:
    fees, due = fees_by_guest(night).get(guest.id, []), owing(night).get(guest.id, 0)
    paid, entries = total(fees), made(fees)
    if due or paid:
        heading = f"Owes {dollars(due)}" if due else f"Has paid {dollars(paid)}"
    else:
        heading = "Your list says this guest paid" if guest.prepaid else "Owes nothing"
    wrong = Action("The list is wrong: this guest hasn't paid", post="money/not-prepaid", fields={"player": guest.id})
    price = Price(own="" if guest.price is None else dollars(guest.price), usual=dollars(night.rules.fee))
    return Payments(
        heading,
        entries=[entry_line(night, each) for each in entries],
        not_paid=wrong if guest.prepaid and not (entries or due) else None,
        paid=paid,
        due=due,
        method=next((each.method for each in reversed(entries) if each.method and paid > 0), "cash"),
        can_refund=paid > 0,
        price=price if due or not (paid or guest.prepaid) else None,
    )
