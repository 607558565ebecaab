"""Read the sheets of an .xlsx, .xls or .ods file."""

import json
from pathlib import Path

from bunco.edition import edition
from bunco.edition.interface import Failed, Job, Unavailable
from bunco.guest_list import files
from bunco.guest_list.model import MAX_CELLS, MAX_ROWS, GuestListError, Row, Worksheet, too_long
from bunco.guest_list.unpacked import HIDDEN, check_archive, too_spread_out

_SECONDS = 15


def read_workbook(data: bytes) -> list[Worksheet]:
    marks = check_archive(data) if data.startswith(files.ZIP) else {}
    # When calamine cannot allocate, it aborts the whole process, and a night may be under way in this one.
    script = Path(__file__).with_name("calamine_process.py")
    job = Job(
        script, library="python_calamine", seconds=_SECONDS, arguments=[str(MAX_CELLS), str(MAX_ROWS)], given=data
    )
    try:
        answer = json.loads(edition.run_apart(job))
    except TimeoutError:
        raise too_spread_out() from None
    except Unavailable as error:
        raise GuestListError(f"Spreadsheets can't be opened on this computer. {error}") from None
    except (Failed, OSError, ValueError) as error:
        raise GuestListError(files.DAMAGED) from error
    if isinstance(answer, str):
        raise {"locked": GuestListError(files.LOCKED), "rows": too_long()}.get(answer) or too_spread_out()

    def row(sheet: str, number: int, cells: list[str]) -> Row:
        marked = marks.get((sheet, number), set())
        return Row(number, cells=tuple(cells), hidden=HIDDEN in marked, struck=marked - {HIDDEN})

    return [
        Worksheet(tuple(row(name, *each) for each in rows), name=name, hidden=hidden) for name, hidden, rows in answer
    ]
