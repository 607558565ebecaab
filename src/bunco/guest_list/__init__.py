"""Read a guest list, however it was kept. Where the list leaves it unclear who is coming, ask.

bytes -> sheets of rows (`files`, `delimited`, `workbook`) -> a role for each column (`headings`, `naming`, `columns`)
-> a booking for each row (`bookings`, `values`, `repeats`) -> guests (`table`, `plain`, `parties`, `rows`).
"""

from bunco.guest_list.model import MAX_BYTES, ROLES, GuestList, GuestListError
from bunco.guest_list.read import names_in, read_guests, read_pasted

__all__ = ["MAX_BYTES", "ROLES", "GuestList", "GuestListError", "names_in", "read_guests", "read_pasted"]
