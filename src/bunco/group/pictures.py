"""Every night of a group has the same logo and sponsors. Where nights are kept together, each picture is kept once."""

import hashlib
import re
from collections.abc import Mapping

from bunco.game.nightfile import check_size

# A quotation mark inside somebody's text is escaped, so these match only a command's own fields.
_PICTURE = re.compile(rb'((?<!\\)"(?:logo|picture)": ?")(data:image/[a-z]+;base64,[A-Za-z0-9+/=]{100,})')
_STAND_IN = re.compile(rb'((?<!\\)"(?:logo|picture)": ?")picture:([0-9a-f]{32})')


def taken_out(lines: bytes, pictures: dict[str, bytes]) -> bytes:
    """Moves the pictures to `pictures`, and leaves their names."""

    def stand_in(found: re.Match[bytes]) -> bytes:
        pictures[name := hashlib.blake2b(found[2], digest_size=16).hexdigest()] = found[2]
        return found[1] + b"picture:" + name.encode()

    return _PICTURE.sub(stand_in, lines) if b"data:image/" in lines else lines


def names_in(lines: bytes) -> list[str]:
    return [found[2].decode() for found in _STAND_IN.finditer(lines)] if b'"picture:' in lines else []


def put_back(lines: bytes, pictures: Mapping[str, bytes]) -> bytes:
    check_size(len(lines) + sum(len(pictures.get(name, b"")) for name in names_in(lines)))
    return _STAND_IN.sub(
        lambda found: found[1] + pictures[name] if (name := found[2].decode()) in pictures else found[0], lines
    )
