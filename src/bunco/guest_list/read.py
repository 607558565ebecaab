"""The reader's entry points."""

from collections.abc import Sequence

from bunco.game.limits import MAX_NAME, MB
from bunco.guest_list import files
from bunco.guest_list.collector import ONLY_EMAIL
from bunco.guest_list.delimited import split_text
from bunco.guest_list.entries import Style, parse, says_absent
from bunco.guest_list.headings import NAMING, Layout, lay_out
from bunco.guest_list.model import MAX_BYTES, GuestList, GuestListError, Worksheet, too_large
from bunco.guest_list.names import could_be_name, shown
from bunco.guest_list.plain import read_plain
from bunco.guest_list.questions import Asker, ListQuestion
from bunco.guest_list.rows import Rows
from bunco.guest_list.table import read_table
from bunco.running.guests.parties import guest_of
from bunco.running.list_answers import Answers, digest


def read_guests(data: bytes, filename: str = "", answers: Answers | None = None) -> GuestList:
    _check_size(len(data))
    files.refuse_other_kinds(data, filename)
    if data.startswith((files.ZIP, files.OLE)):
        from bunco.guest_list.workbook import read_workbook

        return _read(read_workbook(data), answers)
    return _read([split_text(files.decode(data))], answers)


def read_pasted(text: str, answers: Answers | None = None) -> GuestList:
    _check_size(len(text.encode(errors="replace")))
    return _read([split_text(text)], answers)


def names_in(text: str) -> list[str]:
    """Everyone whom one typed line stands for: two in "Bob & Sue Ray", and two in "Ann Fox +1"."""
    mention = parse(text, Style.of([text]))
    names = list(mention.names) or [text]
    return [*names, *[guest_of(names[-1])[:MAX_NAME]] * mention.extra]


def _check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise too_large(f"A guest list can be at most {MAX_BYTES // MB} MB, and this one is larger.")


def _read(sheets: Sequence[Worksheet], answers: Answers | None) -> GuestList:
    layouts, asker = [lay_out(sheet) for sheet in sheets if sheet.rows], Asker(answers or Answers())
    if not layouts:
        raise GuestListError("This list is empty. Choose another file, or type the names, one on each line.")
    layout = _sheet(layouts, asker) if layouts[1:] else layouts[0]
    rows = Rows(layout.sheet.rows, asker)
    found = read_table(layout, asker, rows) if len(layout.keys) > 1 else read_plain(layout.sheet.rows)
    found = rows.overruled(found._replace(asked=(*asker.questions, *found.asked)))
    if not (found.columns or layouts[1:] or found.guests) and any(s.reason == ONLY_EMAIL for s in found.skipped):
        raise GuestListError("This list has email addresses, but no names. Add each guest's name, then try again.")
    return found


def _sheet(layouts: list[Layout], asker: Asker) -> Layout:
    def could_be_it(each: Layout) -> bool:
        return not each.sheet.hidden and any(could_be_name(cell) for row in each.body[:20] for cell in row.cells[:60])

    layouts.sort(key=lambda each: (not could_be_it(each), says_absent(each.sheet.name), not each.having(*NAMING)))
    by_key = {digest(each.sheet.name): each for each in layouts}
    options = {key: shown(each.sheet.name) for key, each in by_key.items()}
    question = ListQuestion("Which sheet has your guest list?", key="sheet", options=options)
    return by_key[asker.ask(question, next(iter(by_key)), sure=not could_be_it(layouts[1]))]
