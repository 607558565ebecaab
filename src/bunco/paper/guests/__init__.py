"""Read a guest list, however it was kept.

bytes -> sheets of rows (`files`, `delimited`, `workbook`) -> the columns that hold names (`headings`,
`columns`) -> guests and skipped rows (`table`, `plain`, `roll`).
"""

from bunco.paper.guests.model import MAX_BYTES, Column, Guest, GuestList, GuestListError, Skipped
from bunco.paper.guests.read import newcomers, read_guests, read_pasted

__all__ = [
    "MAX_BYTES",
    "Column",
    "Guest",
    "GuestList",
    "GuestListError",
    "Skipped",
    "newcomers",
    "read_guests",
    "read_pasted",
]
