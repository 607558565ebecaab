"""Who booked together: the guests of one row, of one order or buyer, or of one named party."""

from collections import Counter
from collections.abc import Mapping, Sequence

from bunco.guest_list.bookings import Booking
from bunco.guest_list.model import Guest
from bunco.guest_list.names import could_be_name, without_contacts
from bunco.running.guests.parties import host_of, party_name
from bunco.running.names.same_person import folded


def in_parties(guests: Sequence[Guest], bookings: Mapping[int, Booking]) -> tuple[Guest, ...]:
    """A plain list has no bookings: one of its lines may hold the whole room."""
    joined: dict[str, str] = {}

    def root(link: str) -> str:
        while (above := joined.setdefault(link, link)) != link:
            joined[link] = joined[above]
            link = above
        return link

    # A party's column may name a guest, as "Is plus one of" does. Namesakes are not one party.
    counts = Counter(folded(guest.name) for guest in guests)
    place_of = {folded(guest.name): str(place) for place, guest in enumerate(guests) if counts[folded(guest.name)] == 1}
    titles: dict[int, str] = {}
    for place, guest in enumerate(guests):
        booking = bookings.get(guest.row)
        named = [host_of(guest.name), booking.party or booking.buyer if booking else ""]
        links = [place_of.get(folded(name), f"party {folded(name)}") for name in named if name]
        if booking:
            links.append(f"order {booking.order}" if booking.order else f"row {guest.row}")
            if could_be_name(booking.party) and folded(booking.party) not in counts:
                titles[guest.row] = without_contacts(booking.party)
        for link in links:
            joined[root(link)] = root(str(place))
    members: dict[str, list[Guest]] = {}
    for place, guest in enumerate(guests):
        members.setdefault(root(str(place)), []).append(guest)
    names: dict[str, str] = {}
    taken: set[str] = set()
    for key, party in members.items():
        title = next((titles[guest.row] for guest in party if guest.row in titles), None)
        if len(party) > 1 or title:
            names[key] = party_name(party[0].name, taken, title)
            taken.add(names[key])
    return tuple(guest._replace(party=names.get(root(str(place)))) for place, guest in enumerate(guests))
