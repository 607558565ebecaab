"""A night file: a header, then one command a line."""

import codecs
import io
from collections.abc import Iterator

from bunco.game.errors import Refused, malformed
from bunco.game.format.reading import Header, read_command, read_header
from bunco.game.limits import MAX_NIGHT_BYTES
from bunco.game.play import check_retry
from bunco.game.replay import Replay
from bunco.game.state.night import Night

NumberedLines = Iterator[tuple[int, bytes]]


def check_size(size: int) -> None:
    if size > MAX_NIGHT_BYTES:
        raise Refused("too_large", "A night file may be 256 MB at most.")


def read_night(data: bytes) -> tuple[Header, NumberedLines]:
    """The header, and the lines after it. A refusal names its line."""
    check_size(len(data))
    lines = numbered_lines(data)
    number, first = next(lines, (1, b""))
    try:
        if not first:
            raise malformed("The file is empty. A night file starts with a header line.")
        header = read_header(first)
    except Refused as refusal:
        raise refusal.at_line(number) from None
    return header, lines


def replay(data: bytes) -> Night:
    """The night that a file leads to."""
    header, lines = read_night(data)
    played = Replay(Night.opened(header))
    for _ in play_lines(played, lines):
        pass
    return played.night


def numbered_lines(data: bytes) -> NumberedLines:
    # Notepad and PowerShell save as UTF-16 when asked for "Unicode".
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        try:
            data = data.decode("utf-16").encode()
        except UnicodeDecodeError:
            raise malformed("The file is cut short or damaged: it is not whole UTF-16.").at_line(1) from None
    if b"\n" not in data:
        data = data.replace(b"\r", b"\n")
    for number, line in enumerate(io.BytesIO(data), 1):
        if line := line.removeprefix(codecs.BOM_UTF8).strip():
            yield number, line


def play_lines(played: Replay, lines: NumberedLines) -> Iterator[bytes]:
    """Records each line in a new replay, and then yields it. Retries are passed over."""
    accepted: list[bytes] = []
    for number, line in lines:
        try:
            command = read_command(line)
            if first := played.ids.get(command.id or ""):
                check_retry(read_command(accepted[first - 1]), command)
                continue
            played.record(command)
        except Refused as refusal:
            raise _with_encoding_hint(refusal, line).at_line(number) from None
        accepted.append(line)
        yield line


def _with_encoding_hint(refusal: Refused, line: bytes) -> Refused:
    try:
        line.decode()
    except UnicodeDecodeError:
        return malformed("This is not UTF-8 text. Save the night file as UTF-8.")
    return refusal
