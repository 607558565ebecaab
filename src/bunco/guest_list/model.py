"""What the reader returns, and how much it will read."""

from collections.abc import Collection
from typing import NamedTuple

from bunco.game.fields import Method
from bunco.game.limits import MAX_PLAYERS, MB
from bunco.guest_list.questions import ListQuestion

MAX_BYTES = 10 * MB
# A full night's export, with room for its cancellations and a ticket site's many columns.
MAX_ROWS = 5 * MAX_PLAYERS
MAX_CELLS = 1_000_000
MAX_COLUMNS = 500

ROLES: tuple[str, ...] = ("name", "first", "last", "buyer", "quantity", "extra", "refunded", "coming", "kind", "party")
ROLES += ("paid", "price", "method", "note", "unused")


class Guest(NamedTuple):
    name: str
    row: int
    party: str | None = None
    paid: bool = False
    note: str | None = None
    cents: int | None = None  # this guest's part of what the row paid, if the list says
    method: Method | None = None
    refunded: bool = False  # in part
    owes_more: bool = False
    price: int | None = None  # of one who owes more, if the list says


class Skipped(NamedTuple):
    row: int
    text: str
    reason: str
    names: tuple[str, ...] = ()  # whom the row would add, if it were ticked
    cancelled: bool = False  # the list says that they are not coming
    refunded: bool = False  # and that they got their money back


class ShownColumn(NamedTuple):
    place: int
    key: str
    heading: str
    role: str


class ShownRow(NamedTuple):
    number: int
    key: str
    cells: tuple[str, ...]
    names: tuple[str, ...]
    seats: int  # before the host retyped it
    ticked: bool
    cancelled: bool
    remarks: tuple[str, ...]


class GuestList(NamedTuple):
    """It holds no email address or phone number."""

    guests: tuple[Guest, ...]
    skipped: tuple[Skipped, ...]
    asked: tuple[ListQuestion, ...] = ()  # answered or not
    columns: tuple[ShownColumn, ...] = ()  # none for a plain list
    rows: tuple[ShownRow, ...] = ()
    rows_not_shown: int = 0
    counts_seats: bool = False  # it says how many seats each row has
    references: dict[int, str] = {}  # noqa: RUF012 - by row: a letter for the kind of booking, and a digest

    @property
    def questions(self) -> list[ListQuestion]:
        return [each for each in self.asked if not each.answer]


class GuestListError(Exception):
    """The list cannot be read at all. The message names the cause and says what to do."""

    def __init__(self, message: str, too_large: bool = False) -> None:
        super().__init__(message)
        self.message, self.too_large = message, too_large


def too_large(cause: str) -> GuestListError:
    return GuestListError(f"{cause} Copy just the names and paste them in instead.", too_large=True)


def too_long() -> GuestListError:
    return GuestListError(
        f"This list is too long: a night holds at most {MAX_PLAYERS:,} guests. "
        "Check that it's the right list, and keep only this night's guests in it.",
        too_large=True,
    )


class Row(NamedTuple):
    number: int
    cells: tuple[str, ...]
    hidden: bool = False
    struck: Collection[int] = ()  # the columns that are struck through

    def cell(self, index: int) -> str:
        return self.cells[index].strip() if index < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [text for cell in self.cells if (text := cell.strip())]


class Worksheet(NamedTuple):
    rows: tuple[Row, ...]  # those that are not blank
    name: str = ""
    hidden: bool = False
