"""Which of a night's guests each entry of a guest list is. Bookings decide, and names only where they cannot."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Hashable, Sequence
from typing import NamedTuple

from bunco.game.fields import Method
from bunco.game.format.guest import ListRow, Player
from bunco.game.state.night import Night
from bunco.running.guests.parties import host_of
from bunco.running.list_answers import scheme
from bunco.running.names.same_person import as_written, parsed, same_person


class Listed(NamedTuple):
    """One person, as a guest list has them."""

    name: str
    party: str | None = None
    note: str | None = None
    prepaid: bool = False
    cents: int | None = None  # paid and not given back, if the list says
    refunded: bool = False  # the list says that money was given back
    price: int | None = None  # if the list says that only a part of it is paid
    method: Method | None = None
    booking: str | None = None
    coming: bool = True
    counts_seats: bool = False  # the list says how many seats the booking has
    is_left_out: bool = False  # not cancelled, but unchecked or no seat; that says nothing of the person's other rows

    @property
    def row(self) -> ListRow:
        return ListRow(name=self.name, booking=self.booking, paid=self.prepaid, method=self.method)


class Ticket(NamedTuple):
    """One of the rows that brought a guest."""

    guest: Player
    place: int  # among that guest's rows

    @property
    def row(self) -> ListRow:
        return self.guest.rows[self.place]


def _contradict(one: str | None, other: str | None) -> bool:
    return bool(one and other and scheme(one) == scheme(other) and one != other)


class Matching:
    def __init__(self, night: Night, listed: Sequence[Listed]) -> None:
        guests = (*night.players.values(), *night.removed)
        self.listed = listed
        self.found: dict[int, Ticket] = {}  # by place in the list
        # Of one booking's companions, those who have been given a name keep their seats first.
        seats = (Ticket(guest, place=place) for guest in guests for place in range(len(guest.rows)))
        # The rest go in id order, so a guest who was removed and came back is still the earlier of two namesakes.
        in_order = sorted(seats, key=lambda seat: (bool(host_of(seat.guest.name)), len(seat.guest.id), seat.guest.id))
        self._free, self.on_the_list = dict(enumerate(in_order)), night.players.keys()
        bookings = {entry.booking for entry in listed}
        self._by_name(lambda entry, row: bool(row.booking) and row.booking == entry.booking)
        self._by_name(lambda entry, row: not _contradict(entry.booking, row.booking))
        # A booking that is in the list under other names has been renumbered, or passed on.
        self._by_name(lambda entry, row: entry.coming and row.booking in bookings and not host_of(row.name))
        self.pair(self.by_booking(lambda entry, row: bool(host_of(row.name) and host_of(entry.name))))

    @property
    def free_seats(self) -> Collection[Ticket]:
        return self._free.values()

    @property
    def unmatched(self) -> list[int]:
        return [place for place in range(len(self.listed)) if place not in self.found]

    def named_companions(self) -> dict[int, Ticket]:
        return self.by_booking(lambda entry, row: bool(host_of(row.name)))

    def pair(self, pairs: dict[int, Ticket]) -> None:
        self.found |= pairs
        taken = {(seat.guest.id, seat.place) for seat in pairs.values()}
        self._free = {key: seat for key, seat in self._free.items() if (seat.guest.id, seat.place) not in taken}

    def _by_name(self, fits: Callable[[Listed, ListRow], bool]) -> None:
        self.pair(self.by_name(fits, lambda seat: "" if host_of(seat.guest.name) else seat.guest.name))
        self.pair(self.by_name(fits, lambda seat: seat.row.name))

    def by_name(self, fits: Callable[[Listed, ListRow], bool], name_of: Callable[[Ticket], str]) -> dict[int, Ticket]:
        def rank(entry: Listed, seat: Ticket) -> int | None:
            if not (same_person(entry.name, name_of(seat)) and fits(entry, seat.row)):
                return None
            return int(as_written(entry.name) != as_written(name_of(seat)))

        return self._pairs(lambda entry: parsed(entry.name).key, lambda seat: parsed(name_of(seat)).key, rank)

    def by_booking(self, fits: Callable[[Listed, ListRow], bool]) -> dict[int, Ticket]:
        def rank(entry: Listed, seat: Ticket) -> int | None:
            return 0 if entry.booking and fits(entry, seat.row) else None

        return self._pairs(lambda entry: entry.booking or "", lambda seat: seat.row.booking, rank)

    def _pairs(
        self,
        key_of_entry: Callable[[Listed], Hashable],
        key_of_seat: Callable[[Ticket], Hashable],
        rank: Callable[[Listed, Ticket], int | None],
    ) -> dict[int, Ticket]:
        """Namesakes pair off in order: those who are coming with those on the list, and the rest with the removed.

        If the list has more of them than the night, those who are coming go first.
        """
        seats: defaultdict[tuple[Hashable, bool], list[Ticket]] = defaultdict(list)
        for seat in self._free.values():
            seats[key_of_seat(seat), seat.guest.id in self.on_the_list].append(seat)
        keys = {place: key_of_entry(self.listed[place]) for place in self.unmatched}
        counts = Counter(keys.values())
        crowded = {key for key in counts if counts[key] > len(seats[key, True]) + len(seats[key, False])}
        pairs = {}
        for place in sorted(keys, key=lambda place: keys[place] in crowded and not self.listed[place].coming):
            entry = self.listed[place]
            queues = (seats[keys[place], entry.coming], seats[keys[place], not entry.coming])
            if best := _take_the_best(entry, queues, rank):
                pairs[place] = best
        return pairs


def _take_the_best(
    entry: Listed, queues: Sequence[list[Ticket]], rank: Callable[[Listed, Ticket], int | None]
) -> Ticket | None:
    """Takes out the first seat that fits exactly, or else the first that fits at all."""
    fitting = None
    for queue in queues:
        for place, seat in enumerate(queue):
            if (found := rank(entry, seat)) == 0:
                return queue.pop(place)
            fitting = (queue, place) if found and fitting is None else fitting
    return fitting[0].pop(fitting[1]) if fitting else None
