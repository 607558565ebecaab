"""A group as one file: a header, its facts, its pictures, and then its nights' files, one after another."""

import json
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import pairwise
from typing import Any, Literal, NamedTuple

from pydantic import TypeAdapter

from bunco.game.errors import Refused, malformed
from bunco.game.fields import Id, Strict
from bunco.game.format.commands import Logo
from bunco.game.format.reading import FORMAT, read_as
from bunco.game.nightfile import check_size, numbered_lines
from bunco.group.facts import Fact, assumed, fact_line, read_fact
from bunco.group.old_books import OldBook, group_facts
from bunco.group.pictures import put_back

ENDING = ".bunco-group.jsonl"
VERSION = 2


class GroupHeader(Strict):
    """It counts the lines that follow, so that a file that was cut short is known."""

    format: Literal["bunco-group"]
    version: Literal[2]
    facts: int
    pictures: int
    lines: int


class OldGroupHeader(Strict):
    format: Literal["bunco-group"]
    version: Literal[1]
    book: OldBook
    nights: list[Id]
    lines: int


class PictureLine(Strict):
    name: Id
    data: Logo


_HEADER, _OLD_HEADER, _PICTURE = TypeAdapter(GroupHeader), TypeAdapter(OldGroupHeader), TypeAdapter(PictureLine)


class GroupFile(NamedTuple):
    facts: list[Fact]
    pictures: dict[str, bytes]
    packed: list[bytes]  # each night's file, less its pictures
    old_book: OldBook | None = None

    def nights(self) -> Iterator[bytes]:
        """One at a time, since with their pictures they may be far larger than the file."""
        return (put_back(night, self.pictures) for night in self.packed)


def write_group(facts: Sequence[Fact], packed: Iterable[bytes] = (), pictures: dict[str, bytes] | None = None) -> bytes:
    nights = b"".join(packed)
    lines = [
        *map(fact_line, facts),
        *(json.dumps({"name": k, "data": v.decode()}) for k, v in (pictures or {}).items()),
    ]
    count = len(lines) + nights.count(b"\n")
    header = GroupHeader(format="bunco-group", version=2, facts=len(facts), pictures=len(pictures or ()), lines=count)
    return "".join(f"{line}\n" for line in (header.model_dump_json(), *lines)).encode() + nights


def _fields(line: bytes) -> dict[str, Any]:
    with suppress(ValueError, RecursionError):
        if b'"format"' in line and isinstance(fields := json.loads(line), dict):
            return fields
    return {}


def is_a_group(data: bytes) -> bool:
    _, first = next(numbered_lines(data), (1, b""))
    return first.startswith(b'{"format":"bunco-group"') or _fields(first).get("format") == "bunco-group"


def read_group(data: bytes) -> GroupFile:
    check_size(len(data))
    first, *lines = [line for _, line in numbered_lines(data)] or [b""]
    version = _fields(first).get("version")
    if type(version) is int and version > VERSION:
        raise Refused(
            "newer_version", "This group's file was made by a newer version of Bunco. Update the app to open it."
        )
    if version == 1:
        old = read_as(_OLD_HEADER, first)
        facts = [*group_facts(old.book), *assumed({"about": "night", "night": uid} for uid in old.nights)]
        return GroupFile(facts, pictures={}, packed=_nights(lines, len(lines) == old.lines), old_book=old.book)
    header = read_as(_HEADER, first)
    start = header.facts + header.pictures
    packed = _nights(lines[start:], len(lines) == header.lines)
    pictures = (read_as(_PICTURE, line) for line in lines[header.facts : start])
    return GroupFile(
        list(map(read_fact, lines[: header.facts])),
        pictures={picture.name: picture.data.encode() for picture in pictures},
        packed=packed,
    )


def _nights(lines: Sequence[bytes], is_complete: bool) -> list[bytes]:
    starts = [place for place, line in enumerate(lines) if _fields(line).get("format") == FORMAT]
    if not is_complete or (lines and starts[:1] != [0]):
        raise malformed("Part of this group's file is missing. Ask for it to be sent again.")
    return [b"\n".join(lines[start:end]) for start, end in pairwise([*starts, len(lines)])]
