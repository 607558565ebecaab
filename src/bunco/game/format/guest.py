"""What a night knows about a guest, apart from the score sheet."""

from typing import Annotated

from pydantic import Field

from bunco.game.fields import Cents, Id, Method, Name, PlayerId, Strict, TableNumber


class ListRow(Strict):
    """How a guest list last spoke of a guest, so that a later list finds the same one."""

    name: Name
    booking: Id | None = None  # a letter for its kind, then a digest of a ticket's or an order's number, or an email
    paid: bool = False
    method: Method | None = None


class GuestDetails(Strict):
    """A field added here can be given to `add_player`, set by `update_player`, and taken back in History."""

    name: Name = "Guest"
    here: bool = True
    stays_at: TableNumber | None = None
    sits_with: Id | None = None  # at the start
    party: Name | None = None  # those who share one start together
    note: Name | None = None  # for the door
    prepaid: bool = False  # the list says so, and so the guest owes nothing
    price: Cents | None = None  # in place of the night's fee
    member: Id | None = None  # who this is in the group's history
    rows: Annotated[tuple[ListRow, ...], Field(max_length=100)] = ()  # more than one if entries were joined


class Player(GuestDetails):
    id: PlayerId
    walk_in: bool = False
    left: bool = False  # was here, and was checked out
    left_a_party: bool = False  # so a list does not put the guest back in it
    cancelled: bool = False  # removed because a guest list said so; a later list may bring the guest back
    settled_at: int | None = None  # where one who cannot move first sat, since `stays_at` was not in use

    @property
    def fixed_table(self) -> int | None:
        return self.settled_at or self.stays_at
