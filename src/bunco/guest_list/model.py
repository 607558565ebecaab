"""What the reader returns, and how much it will read."""

from dataclasses import dataclass

from bunco.game.fields import Method
from bunco.game.limits import MAX_PLAYERS, MB
from bunco.guest_list.choices import ColumnRole

MAX_BYTES = 10 * MB
# A full night's export, with room for its cancellations and a ticket site's many columns.
MAX_ROWS = 5 * MAX_PLAYERS
MAX_CELLS = 1_000_000
MAX_COLUMNS = 500


@dataclass(frozen=True)
class Guest:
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


@dataclass(frozen=True)
class Skipped:
    row: int
    text: str
    reason: str
    names: tuple[str, ...] = ()  # whom the row would add, if it were ticked
    cancelled: bool = False  # the list says that they are not coming
    refunded: bool = False  # and that they got their money back


@dataclass(frozen=True)
class Unsure:
    """A guess that the host should look at."""

    question: str
    row: int | None = None


@dataclass(frozen=True)
class Value:
    """One of the few things that a column of statuses, or of kinds of ticket, says."""

    key: str
    text: str
    count: int
    ticked: bool


@dataclass(frozen=True)
class ShownColumn:
    index: int
    heading: str
    role: ColumnRole
    values: tuple[Value, ...] = ()


@dataclass(frozen=True)
class ShownRow:
    number: int
    cells: tuple[str, ...]
    names: tuple[str, ...]
    ticked: bool
    remarks: tuple[str, ...]


@dataclass(frozen=True)
class GuestList:
    """It holds no email address or phone number."""

    guests: tuple[Guest, ...]
    skipped: tuple[Skipped, ...]
    questions: tuple[Unsure, ...] = ()
    columns: tuple[ShownColumn, ...] = ()  # none for a plain list
    rows: tuple[ShownRow, ...] = ()
    rows_not_shown: int = 0
    sheets: tuple[str, ...] = ()  # the likeliest first
    counts_seats: bool = False  # it says how many seats each row has


class GuestListError(Exception):
    """The list cannot be read at all. The message names the cause and says what to do."""

    def __init__(self, message: str, too_large: bool = False) -> None:
        super().__init__(message)
        self.message = message
        self.too_large = too_large


def too_large(cause: str) -> GuestListError:
    return GuestListError(f"{cause} Copy just the names and paste them in instead.", too_large=True)


def too_long() -> GuestListError:
    return GuestListError(
        f"This list is too long: a night holds at most {MAX_PLAYERS:,} guests. "
        "Check that it is the right list, and keep only this night's guests in it.",
        too_large=True,
    )


@dataclass(frozen=True)
class Row:
    number: int
    cells: tuple[str, ...]
    hidden: bool = False

    def cell(self, index: int) -> str:
        return self.cells[index].strip() if index < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [text for cell in self.cells if (text := cell.strip())]


@dataclass(frozen=True)
class Worksheet:
    """The rows that are not blank."""

    rows: tuple[Row, ...]
    name: str = ""
    hidden: bool = False
