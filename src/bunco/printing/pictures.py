"""Logos and slides: whatever picture is chosen, made small enough to keep in a night file."""

import base64
from collections.abc import Mapping
from contextlib import suppress

from bunco.edition import edition
from bunco.edition.interface import Failed, Picture
from bunco.game.errors import Refused, malformed
from bunco.game.limits import MAX_LOGO_BYTES

MAX_PIXELS = 50_000_000


def shrunk(data: bytes, longest_side: int) -> Picture:
    try:
        return edition.shrunk(data, longest_side, MAX_LOGO_BYTES, MAX_PIXELS)
    except OverflowError:
        raise Refused(
            "too_large", f"That picture is too big. Choose one under {MAX_PIXELS // 10**6} megapixels."
        ) from None
    except Failed:
        raise malformed("That picture couldn't be opened. Choose a JPEG or PNG picture.") from None


def as_an_address(data: bytes, longest_side: int) -> str:
    kind, small = shrunk(data, longest_side)
    return f"data:image/{kind};base64,{base64.b64encode(small).decode()}"


def printable_pictures(addresses: Mapping[str, str | None]) -> dict[str, bytes]:
    """Skips broken pictures, which can arrive through the API."""
    found = {}
    for name, address in addresses.items():
        with suppress(ValueError, Refused):
            found[name] = shrunk(base64.b64decode((address or "").partition(",")[2]), 800).data
    return found
