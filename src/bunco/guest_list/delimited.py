"""Cut text into rows, and into cells if it is a table.

The `csv` module will not do: a stray quote makes it swallow the rows that follow, and it takes the quotes
off a nickname that begins a cell.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from bunco.guest_list.headings import find_header
from bunco.guest_list.model import MAX_CELLS, MAX_ROWS, Row, Worksheet, too_long
from bunco.guest_list.names import clean, could_be_name

_SEPARATORS = "\t;|,"
_SAMPLE_ROWS = 60
_SAMPLE_SIZE = 100_000
_NAME_AND_ADDRESS = re.compile(r"[^\s,;|] *<[^\s<>@]+@[^\s<>@]+>")


def split_text(text: str) -> Worksheet:
    text = text.lstrip("\ufeff").replace("\r\n", "\n")
    for line_end in "\r\v\f\x85\u2028\u2029":
        text = text.replace(line_end, "\n")
    # Excel writes out every row that was ever formatted, as bare separators.
    text = text.rstrip(_SEPARATORS + " \n")
    if sum(map(text.count, _SEPARATORS + "\n")) > MAX_CELLS:
        raise too_long()
    if declared := re.match(r'"?sep=([^\w\n"])"?[,;\t ]*\n', text, re.IGNORECASE):
        separator: str | None = declared[1]
        text = text[declared.end() :]
        if text.count(declared[1]) > MAX_CELLS:
            raise too_long()
    else:
        separator = _find_separator(text[:_SAMPLE_SIZE])
    rows = list(islice(_records(text, separator) if separator else _lines(text), MAX_ROWS + 1))
    if len(rows) > MAX_ROWS:
        raise too_long()
    return Worksheet(tuple(_rejoin(rows) if separator == "," else rows))


def _lines(text: str) -> Iterator[Row]:
    # A spreadsheet of one column quotes a cell that has a line break in it.
    for number, line in enumerate(re.finditer(r'(?m)^(?:"[^"\n]*\n[^"\n]+"$|.*)', text), 1):
        if clean(line[0]):
            yield Row(number, cells=(line[0],))


def _records(text: str, separator: str) -> Iterator[Row]:
    end = re.escape(separator) + r"\n"
    field = re.compile(rf'(?: {{0,8}}"([^"]*(?:""[^"]*)*)" {{0,80}}|([^{end}]*))([{end}]|\Z)')
    number = 1
    cells = []
    for match in field.finditer(text):
        quoted, bare, after = match.groups()
        cells.append(bare if quoted is None else quoted.replace('""', '"'))
        if after != separator:
            if (row := Row(number, cells=tuple(cells))).filled:
                yield row
            number += 1
            cells = []


def _find_separator(text: str) -> str | None:
    samples = {s: list(islice(_records(text, s), _SAMPLE_ROWS)) for s in _SEPARATORS if s in text}
    headed = {}
    for separator, rows in samples.items():
        if (found := find_header(rows)) and len(found[0].filled) > 1:
            headed[separator] = len(found[1])
    if headed:
        return max(headed, key=lambda separator: headed[separator])
    if _NAME_AND_ADDRESS.search(text) and "\t" not in text:
        return None
    return next((s for s, rows in samples.items() if _is_table(rows, s)), None)


def _is_table(rows: Sequence[Row], separator: str) -> bool:
    if separator == "\t" and any(len(row.filled) > 1 for row in rows):
        return True
    split = [row for row in rows if len(row.cells) > 1]
    if len(split) * 2 <= len(rows):
        return False
    if len(rows) == 1:
        names = [cell for cell in rows[0].cells[:20] if could_be_name(cell)]
        return len(names) == 2 and not any(" " in name for name in names)
    # Programs write "Ann,Lee"; people write "Lee, Ann" and "Ann, Bo, Cy".
    typed = sum(row.cells[1].startswith(" ") for row in split) * 2 >= len(split)
    if separator in "\t|" or not typed:
        return True
    if separator == ";" and all(len(row.cells) == 2 for row in split):
        return True
    details = sum(not all(map(could_be_name, row.filled[:20])) for row in split)
    return details * 2 > len(rows) and any(len(row.filled) > 2 for row in split)


def _rejoin(rows: list[Row]) -> Iterator[Row]:
    """Mend `Lee, Ann,555-0100`, typed without quotes under two headings."""
    header, _ = find_header(rows) or (None, None)
    tight = header and not any(cell.startswith(" ") for cell in header.cells)
    for row in rows:
        if header and tight and 0 < (extra := len(row.cells) - len(header.cells)) <= 3:
            cells = [row.cells[0]]
            for cell in row.cells[1:]:
                if extra and cell.startswith(" "):
                    cells[-1] += "," + cell
                    extra -= 1
                else:
                    cells.append(cell)
            row = Row(row.number, cells=tuple(cells))
        yield row
