"""Read a guest list, however it was kept: guess, show the guess, and let the host change it.

bytes -> sheets of rows (`files`, `delimited`, `workbook`) -> a role for each column (`headings`, `columns`) and a
tick for each status or kind of ticket (`values`) -> a booking for each row (`bookings`, `repeats`) -> guests (`table`,
`plain`, `parties`). The host's `Choices` replace any guess along the way.
"""

from bunco.guest_list.choices import ROLE_LABELS, Choices
from bunco.guest_list.model import MAX_BYTES, Guest, GuestList, GuestListError, Skipped
from bunco.guest_list.read import names_in, read_guests, read_pasted

__all__ = [
    "MAX_BYTES",
    "ROLE_LABELS",
    "Choices",
    "Guest",
    "GuestList",
    "GuestListError",
    "Skipped",
    "names_in",
    "read_guests",
    "read_pasted",
]
