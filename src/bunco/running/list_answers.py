"""What the host has said about a night's guest lists, kept for the next import."""

import hashlib
from collections.abc import Mapping

from pydantic import Field

from bunco.game.fields import Strict
from bunco.game.limits import MAX_PLAYERS

_MOST = 2 * MAX_PLAYERS
# A booking's first letter says whether it is a ticket's number, an order's or an email address. The surest is first.
BOOKING_KINDS = "toe"
_SCHEME = 5  # that letter, and four that tell one salt from another


def digest(*parts: object) -> str:
    return hashlib.blake2b(ascii(parts).encode(), digest_size=8).hexdigest()


class Answers(Strict):
    """A key names a heading, a value or a row, and never a place. Only its salted digest is kept."""

    salt: str = ""  # random, from the night's first import on
    said: dict[str, str] = Field(default={})

    def get(self, *keys: str) -> str | None:
        """The answer under the first key that has one."""
        return next(filter(None, (self.said.get(digest(self.salt, key)) for key in keys if self.said)), None)

    def updated(self, news: Mapping[str, str]) -> "Answers":
        """A blank forgets the earlier answer."""
        fresh = {digest(self.salt, key): answer for key, answer in news.items()}
        older = [each for each in self.said.items() if each[0] not in fresh]
        return Answers(salt=self.salt, said=dict([each for each in (*older, *fresh.items()) if each[1]][-_MOST:]))

    def salted(self, salt: str) -> "Answers":
        return self if self.salt else Answers(salt=salt)

    def booking(self, reference: str) -> str | None:
        """Without the salt, nobody can test a night file for an email address."""
        return reference[0] + digest(self.salt)[: _SCHEME - 1] + digest(self.salt, reference) if reference else None


def scheme(booking: str | None) -> str | None:
    """Only bookings of one scheme can be compared. A night that is restored from its file gets another salt."""
    return booking and booking[:_SCHEME]


def surer(booking: str | None, earlier: str | None) -> str | None:
    """A list of email addresses between two exports must not make the night forget its order numbers."""
    if not (booking and earlier) or booking[1:_SCHEME] != earlier[1:_SCHEME]:
        return booking or earlier
    return min(booking, earlier, key=lambda each: BOOKING_KINDS.find(each[0]))


def is_from_elsewhere(booking: str | None, earlier: str | None) -> bool:
    """A list that lacks the kind of booking that brought a guest is not a later export of the same sales."""
    return surer(booking, earlier) != booking
