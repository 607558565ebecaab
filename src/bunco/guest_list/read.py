"""The reader's entry points."""

from collections.abc import Sequence
from dataclasses import replace

from bunco.game.limits import MAX_NAME, MB
from bunco.guest_list import files, words
from bunco.guest_list.choices import Choices
from bunco.guest_list.collector import ONLY_EMAIL
from bunco.guest_list.columns import Layout, lay_out
from bunco.guest_list.delimited import split_text
from bunco.guest_list.entries import Style, parse
from bunco.guest_list.model import MAX_BYTES, GuestList, GuestListError, Worksheet, too_large
from bunco.guest_list.names import shown
from bunco.guest_list.plain import read_plain
from bunco.guest_list.rows import overruled, with_rows_shown
from bunco.guest_list.table import read_table
from bunco.running.parties import guest_of

_AS_GUESSED = Choices()


def read_guests(data: bytes, filename: str = "", choices: Choices = _AS_GUESSED) -> GuestList:
    _check_size(len(data))
    files.refuse_other_kinds(data, filename)
    if files.is_workbook(data):
        from bunco.guest_list.workbook import read_workbook

        return _read(read_workbook(data), choices)
    return _read([split_text(files.decode(data))], choices)


def read_pasted(text: str, choices: Choices = _AS_GUESSED) -> GuestList:
    _check_size(len(text.encode(errors="replace")))
    return _read([split_text(text)], choices)


def names_in(text: str) -> list[str]:
    """Everyone whom one typed line stands for: two in "Bob & Sue Ray", and two in "Ann Fox +1"."""
    mention = parse(text, Style.of([text]))
    names = list(mention.names) or [text]
    return [*names, *[guest_of(names[-1])[:MAX_NAME]] * mention.extra]


def _check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise too_large(f"A guest list may be at most {MAX_BYTES // MB} MB, and this one is larger.")


def _read(sheets: Sequence[Worksheet], choices: Choices) -> GuestList:
    layouts = [lay_out(sheet) for sheet in sheets if sheet.rows]
    if not layouts:
        raise GuestListError("This list is empty. Choose another file, or type the names, one to a line.")
    layouts.sort(key=_promise, reverse=True)
    layout = layouts[choices.sheet if 0 <= choices.sheet < len(layouts) else 0]
    found = read_plain(layout.sheet.rows) if layout.plain else read_table(layout, choices)
    found = overruled(found, layout.sheet.rows, choices)
    if layout.plain and len(layouts) == 1 and not found.guests and any(s.reason == ONLY_EMAIL for s in found.skipped):
        raise GuestListError("This list has email addresses, but no names. Export it again with the guests' names.")
    found = with_rows_shown(found, layout)
    return replace(found, sheets=tuple(shown(each.sheet.name) for each in layouts))


def _promise(layout: Layout) -> tuple[bool, ...]:
    """How likely a sheet is to be the guest list. Among equals the first wins."""
    title = words.fold(layout.sheet.name)
    return (
        not layout.sheet.hidden,
        layout.has_names,
        not (words.ABSENT.search(title) or words.OTHER_SHEET.search(title)),
        bool(words.GUEST_SHEET.search(title)),
        layout.has_name_heading or layout.has_people,
    )
