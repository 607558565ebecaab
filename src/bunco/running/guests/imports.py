"""A guest list against the night that it is added to: who is new, who has cancelled, and who is unchanged."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from bunco.game.fields import Method, PlayerId
from bunco.game.format.commands import Command
from bunco.game.format.guest import GuestDetails, ListRow, Player
from bunco.game.format.reading import command
from bunco.game.guests.people import has_played
from bunco.game.state.night import Night
from bunco.running.actions import Edit
from bunco.running.guests.door import new_ids
from bunco.running.guests.list_matching import Listed, Matching, Ticket
from bunco.running.guests.list_payments import ListPayment, list_payments
from bunco.running.guests.parties import host_of, party_name
from bunco.running.list_answers import Answers, is_from_elsewhere, scheme, surer
from bunco.running.names.same_person import People, same_person
from bunco.running.names.shown import Names
from bunco.words.counts import counted
from bunco.words.money import dollars


class Fate(NamedTuple):
    """Something about one guest that the host may check or uncheck."""

    key: str
    label: str
    guest: Player
    ticked: bool
    has_played: bool = False


class Matched(NamedTuple):
    guest: Player
    entries: dict[int, Listed]  # by place among that guest's rows

    @property
    def coming(self) -> list[Listed]:
        return [entry for entry in self.entries.values() if entry.coming]

    @property
    def has_its_booking(self) -> bool:
        """Otherwise only the name says that the list means this guest."""
        return any(each.booking and each.booking == self.guest.rows[at].booking for at, each in self.entries.items())


class Difference(NamedTuple):
    new: Sequence[Listed]
    unchanged: Sequence[Matched]
    returning: Sequence[Matched]  # removed earlier, and now to be brought back
    cancelled: Sequence[Fate]
    missing: Sequence[Fate]  # on the night's list, and not mentioned in this one
    removed: Sequence[Fate]  # by the host, earlier
    passed_on: Sequence[Fate]  # the booking is now under another person's name
    namesakes: Sequence[Fate]  # the name is known, under a booking that this list does not have
    payments: Sequence[ListPayment]  # by guests whom the night knows
    second_payments: Sequence[Fate]  # they may be in the cash book already
    is_complete: bool  # it has most of the night's guests, as a fresh export would

    @property
    def to_add(self) -> list[str]:
        return [*(entry.name for entry in self.new), *(each.guest.name for each in self.returning)]

    @property
    def to_remove(self) -> list[Player]:
        return [fate.guest for fate in (*self.cancelled, *self.missing) if fate.ticked]

    @property
    def money_in(self) -> int:
        return sum(entry.cents or 0 for entry in self.new) + sum(max(0, each.cents) for each in self.payments)

    @property
    def money_out(self) -> int:
        return -sum(min(0, each.cents) for each in self.payments if not each.corrects)

    @property
    def corrected(self) -> int:
        return -sum(each.cents for each in self.payments if each.corrects)


def difference(
    night: Night, listed: Sequence[Listed], ticks: Mapping[str, bool] | None = None, earlier: Answers | None = None
) -> Difference:
    """`ticks` are the host's checks in this preview, by `Fate.key`."""

    def fate(kind: str, guest: Player, usually: bool, label: str = "", played: bool = False) -> Fate:
        key = f"{kind} {guest.id}"
        usually = usually and not (earlier and earlier.get(f"guest {key}"))
        ticked = (ticks or {}).get(key, usually) and not played
        return Fate(key, label=label or names[guest.id], guest=guest, ticked=ticked, has_played=played)

    names = Names({guest.id: guest for guest in (*night.players.values(), *night.removed)})
    left_out = People((entry.name, entry.booking) for entry in listed if entry.is_left_out)
    listed = [entry for entry in listed if not entry.is_left_out]
    matching, passed_on, namesakes = Matching(night, listed), list[Fate](), list[Fate]()
    # Guests whose original rows are all left out of this import.
    dropped = {
        guest.id
        for guest in night.players.values()
        if all(row.booking in left_out.called(host_of(row.name) or row.name) for row in guest.rows)
    }
    is_complete = 2 * (len(matching.found) + len(matching.named_companions()) + len(dropped)) >= len(night.players)
    for place, ticket in matching.by_booking(lambda entry, row: entry.coming and not host_of(row.name)).items():
        if ticket.guest.id in night.players and not has_played(night, ticket.guest.id):
            label = f"{listed[place].name} takes {names[ticket.guest.id]}'s place"
            passed_on.append(fate(f"passed to {listed[place].name} by", ticket.guest, is_complete, label))
            matching.pair({place: ticket} if passed_on[-1].ticked else {})
    matching.pair(matching.named_companions())
    for place, ticket in matching.by_name(lambda entry, row: entry.coming, lambda each: each.guest.name).items():
        if ticket.guest.id in night.players and not host_of(ticket.guest.name):
            namesakes.append(fate("same as", ticket.guest, False))
            matching.pair({place: ticket} if namesakes[-1].ticked else {})
    matched = _by_guest(matching)
    unmentioned = People((guest.name, guest) for guest in night.players.values() if guest.id not in matched)
    unsure = {id for id, each in matched.items() if not each.has_its_booking and unmentioned.called(each.guest.name)}
    unchanged, returning, cancelled, missing, removed = [], [], [], [], []
    for guest in night.players.values():
        if (found := matched.get(guest.id)) and found.coming:
            unchanged.append(found)
        elif found or (is_complete and guest.id in dropped):
            is_gone = guest.id not in unsure and _is_surely_gone(night, guest)
            cancelled.append(fate("cancelled", guest, is_gone, played=has_played(night, guest.id)))
        elif not (guest.walk_in or has_played(night, guest.id)):
            missing.append(fate("missing", guest, False))
    for guest in night.removed:
        if (found := matched.get(guest.id)) and found.coming:
            removed += [] if guest.cancelled else [fate("removed", guest, False)]
            returning += [found] if guest.cancelled or removed[-1].ticked else []
    payments, second_payments = [], []
    staying = unsure & {each.guest.id for each in cancelled if not each.ticked}  # the refund may be a namesake's
    payers = ((each.guest, list(each.entries.values())) for id, each in matched.items() if id not in staying)
    for payment in list_payments(night, payers):
        if payment.in_doubt:
            guest = matched[payment.player].guest
            second_payments.append(fate("paid again", guest, False, f"{names[guest.id]}: {dollars(payment.cents)}"))
        payments += [payment] if not payment.in_doubt or second_payments[-1].ticked else []
    return Difference(
        new=[listed[place] for place in matching.unmatched if listed[place].coming],
        unchanged=unchanged,
        returning=returning,
        cancelled=cancelled,
        missing=missing,
        removed=removed,
        passed_on=passed_on,
        namesakes=namesakes,
        payments=payments,
        second_payments=second_payments,
        is_complete=is_complete,
    )


def _by_guest(matching: Matching) -> dict[PlayerId, Matched]:
    found: dict[PlayerId, Matched] = {}
    tickets = [*((ticket, matching.listed[place]) for place, ticket in matching.found.items()), *_given_up(matching)]
    for ticket, entry in tickets:
        found.setdefault(ticket.guest.id, Matched(ticket.guest, entries={})).entries[ticket.place] = entry
    return found


def _given_up(matching: Matching) -> Iterator[tuple[Ticket, Listed]]:
    """A companion has no row. The seat goes when the booking is cancelled, or says that it is for fewer."""
    by_booking = {entry.booking: entry for entry in sorted(matching.listed, key=lambda e: e.coming) if entry.booking}
    by_name = People((entry.name, entry) for entry in matching.listed)
    unmentioned = People((seat.row.name, seat) for seat in matching.free_seats if seat.guest.id in matching.on_the_list)
    kinds = {scheme(booking) for booking in by_booking}
    for ticket in (ticket for ticket in matching.free_seats if host_of(ticket.row.name)):
        row = ticket.row
        if row.booking and scheme(row.booking) in kinds:
            host = by_booking.get(row.booking)
        elif unmentioned.called(host_of(row.name)):
            continue  # the list may mean a namesake
        else:
            host = max(by_name.called(host_of(row.name)), key=lambda entry: entry.coming, default=None)
        if host and (not host.coming or (host.counts_seats and not is_from_elsewhere(host.booking, row.booking))):
            # All that the booking has still paid is with those who remain.
            yield (
                ticket,
                Listed(
                    row.name,
                    cents=None if host.cents is None else 0,
                    refunded=host.refunded,
                    booking=row.booking,
                    coming=False,
                ),
            )


def _is_surely_gone(night: Night, guest: Player) -> bool:
    """One who was renamed may be a substitute, and one who is checked in on the night is in the room."""
    is_the_night = night.phase != "setup" or night.check_in
    return any(same_person(guest.name, row.name) for row in guest.rows) and not (guest.here and is_the_night)


def arrive_here(night: Night, check_in: bool, here_now: bool) -> bool:
    """Whether a list's new guests count as here. `check_in` is asked with a first list, and `here_now` with a later."""
    if not night.players:
        return not check_in
    return here_now or (night.phase == "setup" and not night.check_in)


def additions(night: Night | None, listed: Sequence[Listed], here: bool, method: Method | None = None) -> list[Command]:
    """`method` is how the host says the list's payments were made."""
    adding, paying = [], []
    for entry, id in zip((entry for entry in listed if entry.coming), new_ids(night), strict=False):
        details = {
            field: getattr(entry, field) for field in ("party", "note", "prepaid", "price") if getattr(entry, field)
        }
        rows = {"rows": [entry.row.model_dump(exclude_defaults=True)]} if entry.booking or entry.method else {}
        adding.append(command("add_player", player=id, name=entry.name, here=here, **details, **rows))
        if entry.cents is not None:
            paying.append(ListPayment(id, cents=entry.cents, method=entry.method).recorded(method))
    return [*adding, *paying]


def add_a_list(night: Night, found: Difference, here: bool, method: Method | None = None) -> Edit:
    parties = _parties(night, found)
    cancelled = {fate.guest.id for fate in found.cancelled if fate.ticked}
    removals = [command("remove_player", player=guest.id, cancelled=guest.id in cancelled) for guest in found.to_remove]
    added = additions(night, [entry._replace(party=parties.get(entry.party)) for entry in found.new], here, method)
    staying = night.players.keys() - {guest.id for guest in found.to_remove}
    for each in found.returning:
        details = each.guest.model_dump(include=GuestDetails.model_fields.keys() - {"here", "sits_with"})
        details |= {"sits_with": each.guest.sits_with} if each.guest.sits_with in staying else {}
        added.append(command("add_player", player=each.guest.id, here=here, **details | _news(each, parties)))
    # Whoever takes a member's ticket does not play for that member's season.
    replaced = {fate.guest.id: {"member": None} for fate in found.passed_on if fate.ticked and fate.guest.member}
    news = ((each.guest.id, _news(each, parties) | replaced.get(each.guest.id, {})) for each in found.unchanged)
    updates = [command("update_player", player=player, **fields) for player, fields in news if fields]
    payments = [payment.recorded(method) for payment in found.payments]
    say = f"Added {counted(len(found.to_add), 'guest')}" + (f", and removed {len(removals)}." if removals else ".")
    say += f" Recorded {dollars(found.money_in)} as paid." * bool(found.money_in)
    say += f" Recorded {dollars(found.money_out)} in refunds." * bool(found.money_out)
    is_the_first = here and added and night.phase == "setup" and not night.players
    return Edit([*removals, *added, *updates, *payments, *([command("seat")] if is_the_first else [])], say=say)


def _news(found: Matched, parties: Mapping[str | None, str]) -> dict[str, Any]:
    """What the list has changed since it was last read. What the host has set by hand stays."""
    guest, entry = found.guest, found.coming[0]
    wanted = {
        "party": None if guest.left_a_party else parties.get(entry.party),
        "note": entry.note,
        "price": entry.price,
    }
    news: dict[str, Any] = {field: value for field, value in wanted.items() if value and not getattr(guest, field)}
    rows = list(guest.rows)
    for place, each in found.entries.items():
        was = rows[place]
        is_renamed = each.coming and not (same_person(each.name, was.name) or same_person(each.name, guest.name))
        if is_renamed and (guest.name == was.name or not host_of(each.name)):
            news["name"] = each.name
        if each.prepaid and not (was.paid or guest.prepaid):
            news["prepaid"] = True
        name = each.name if is_renamed else was.name
        booking, method = surer(each.booking, was.booking), each.method or was.method
        rows[place] = ListRow(name=name, booking=booking, paid=each.prepaid or was.paid, method=method)
    return news | (
        {"rows": [row.model_dump(exclude_defaults=True) for row in rows]} if rows != list(guest.rows) else {}
    )


def _parties(night: Night, found: Difference) -> dict[str | None, str]:
    """What the night calls each of the list's parties."""
    pairs = [(entry, each.guest) for each in (*found.unchanged, *found.returning) for entry in each.coming]
    known: dict[str | None, str] = {entry.party: guest.party for entry, guest in pairs if entry.party and guest.party}
    taken = {guest.party for guest in night.players.values()}
    for entry in (*found.new, *(entry for entry, _ in pairs)):
        if entry.party and entry.party not in known:
            is_a_title = not entry.party.endswith("’s party")
            known[entry.party] = entry.party if is_a_title else party_name(entry.name, taken, entry.party)
    return known
