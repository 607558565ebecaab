"""What the host can change about a reading."""

from typing import Literal

from pydantic import BaseModel, ConfigDict

ColumnRole = Literal[
    "name",
    "first",
    "last",
    "buyer",
    "quantity",
    "extra",
    "refunded",
    "coming",
    "kind",
    "party",
    "paid",
    "price",
    "method",
    "note",
    "unused",
]
ROLE_LABELS: dict[ColumnRole, str] = {
    "name": "Name",
    "first": "First name",
    "last": "Last name",
    "buyer": "Buyer",
    "quantity": "Quantity",
    "extra": "Companions",
    "refunded": "Refunded",
    "coming": "Coming or not",
    "kind": "Kind of ticket",
    "party": "Order or party",
    "paid": "Paid",
    "price": "Price of one ticket",
    "method": "How they paid",
    "note": "Note",
    "unused": "Not used",
}


class Choices(BaseModel):
    """Each replaces one guess. One that the list has no place for is ignored."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    sheet: int = 0  # among `GuestList.sheets`
    roles: dict[int, ColumnRole] = {}  # by column, from 0
    values: dict[str, bool] = {}  # by `Value.key`
    rows: dict[int, bool] = {}
    names: dict[int, str] = {}  # a row's guests, retyped with semicolons between them
