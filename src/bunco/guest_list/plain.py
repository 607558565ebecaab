"""Read a list that has no columns: a name to a line, names in a row, or an email's To line."""

import re
from collections.abc import Iterator, Sequence

from bunco.guest_list import collector as reasons
from bunco.guest_list.collector import Collector, furniture
from bunco.guest_list.entries import Style, parse, says_absent, split_outside_quotes
from bunco.guest_list.headings import is_heading
from bunco.guest_list.model import MAX_ROWS, GuestList, Row, too_long
from bunco.guest_list.names import EMAIL, MAX_ENTRY, clean, starts_with_given_name, without_contacts
from bunco.guest_list.parties import in_parties

_LEAD = re.compile(r"(?:to|cc|bcc|guests|players|names|attendees|coming|table \d+) ?: ?(?=\S)", re.IGNORECASE)
_MAIL_FIELD = re.compile(r"(?:from|subject|sent|date|reply-to|when|where) ?:", re.IGNORECASE)
_ADDRESS = re.compile(r"<[^\s<>@]+@[^\s<>@]+>")
_MAX_LINE = 100 * MAX_ROWS


def read_plain(rows: Sequence[Row]) -> GuestList:
    raw = [(row.number, row.filled[0]) for row in rows]
    if sum(text.count(mark) for _, text in raw for mark in ",;\t@") > 4 * MAX_ROWS:
        raise too_long()
    lines = list(_unwrap([(number, clean(text)) for number, text in raw]))
    style = Style.of([text for _, text in lines])
    collector = Collector()
    struck = {row.number for row in rows if any(map(row.cell, row.struck))}
    titles, start = _preamble([text for _, text in lines])
    for number, text in lines[:titles]:
        collector.skip(number, text, reasons.TITLE, [without_contacts(text[:MAX_ENTRY])])
    for number, text in lines[start:]:
        lead = _LEAD.match(text)
        if len(text) > _MAX_LINE:
            collector.skip(number, text, reasons.TOO_LONG)
        elif _MAIL_FIELD.match(text):
            collector.skip(number, text, reasons.HEADING)
        elif reason := len(text) <= MAX_ENTRY and not lead and furniture(style.unbullet(text), not collector.guests):
            collector.skip_furniture(number, style.unbullet(text), reason)
        else:
            _read_line(collector, number, text[lead.end() if lead else 0 :], style, number in struck)
    return collector.done()._replace(guests=in_parties(collector.guests, {}))


def _preamble(lines: Sequence[str]) -> tuple[int, int]:
    """How many titles stand above a "Name" heading or a "1.", and where the names begin."""
    for position, text in enumerate(lines[:6]):
        if is_heading(text) and not re.search(r"\d", text) and (position == 0 or "name" in text.lower()):
            return position, position + 1
        if re.match(r"1[.)] ", text):
            return position, position
        if starts_with_given_name(text) or text[:1].isdigit():
            break
    return 0, 0


def _unwrap(lines: Sequence[tuple[int, str]]) -> Iterator[tuple[int, str]]:
    """Mail programs wrap a To line at any space, even within a name."""
    carried = ""
    for position, (number, text) in enumerate(lines):
        text = f"{carried} {text}".strip()
        carried = ""
        following = lines[position + 1][1] if position + 1 < len(lines) else ""
        head, bracket, tail = text.rpartition(">")
        broken = re.match(r"[,;] ?\S", tail) and not tail.endswith((",", ";")) and "@" not in tail
        if broken and len(tail) < MAX_ENTRY and _ADDRESS.search(following) and not _LEAD.match(following):
            text, carried = head + bracket, tail[1:]
        if text:
            yield number, text


def _read_line(collector: Collector, number: int, line: str, style: Style, is_struck: bool) -> None:
    pieces = [piece for part in split_outside_quotes(line, ";") for piece in _by_address(part)] or [line]
    for piece in pieces:
        # A long piece is a long run of names; "Lee, Ann" is short enough to be judged whole.
        is_a_run = len(piece) > MAX_ENTRY or piece.count(",") > 3 or _has_one_absence(piece, style)
        for text in _by_comma(piece) if is_a_run else [piece]:
            if len(text) > MAX_ENTRY:
                collector.skip(number, text, reasons.TOO_LONG)
            else:
                mention = parse(text, style, one_person=len(pieces) > 1 or bool(_ADDRESS.search(text)))
                collector.add(number, mention._replace(absent=reasons.STRUCK) if is_struck else mention)


def _has_one_absence(text: str, style: Style) -> bool:
    """In "Ann, Bo, Cy (cancelled)" the remark is about Cy alone."""
    if "," not in text or not says_absent(text) or re.search(r"\b(?:both|all|and)\b|&", text, re.IGNORECASE):
        return False
    each = [parse(piece, style) for piece in _by_comma(text)]
    bare = ", ".join(name for mention in each for name in mention.names)  # "Lee, Ann" is one guest
    return any(mention.absent and mention.names for mention in each) and len(parse(bare, style).names) > 1


def _by_comma(text: str) -> list[str]:
    pieces: list[str] = []
    for piece in split_outside_quotes(text, ","):
        if pieces and re.fullmatch(r"[JS]r\.?|II+|IV|Ph\.?D\.?|M\.?D\.?", piece):
            pieces[-1] += f", {piece}"
        else:
            pieces.append(piece)
    if pieces and not (" " in pieces[0] and re.fullmatch(r"\S+ (?:and|&) \S+ .+", pieces[-1])):  # "Bob & Sue Ray"
        pieces[-1:] = filter(None, re.split(r"(?:^| )(?:and|&) ", pieces[-1], maxsplit=1))
    return pieces or [text]


def _by_address(text: str) -> list[str]:
    """Cut a To line after each address, so that the comma in `Lee, Ann <ann@example.org>` is left."""
    if len(EMAIL.findall(text)) < 2 and not _ADDRESS.search(text):
        return [text]
    pieces = []
    pending: list[str] = []
    for part in split_outside_quotes(re.sub(r'> (?=[^\W\d]|")(?=[^<>]{0,100}<)', ">, ", text), ","):
        pending.append(part)
        if EMAIL.search(part):
            pieces.append(", ".join(pending))
            pending = []
    return [*pieces, ", ".join(pending)] if pending else pieces
