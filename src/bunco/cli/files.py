"""The commands that read a night file or a guest list."""

import json
import sys
from collections.abc import Callable
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bunco.cli.exits import fail, printable
from bunco.game import nightfile
from bunco.game.errors import Refused
from bunco.game.limits import MAX_NIGHT_BYTES
from bunco.game.prizes import next_prize
from bunco.game.rounds.known import Known
from bunco.game.state.night import Night
from bunco.game.summary import summarise
from bunco.running.names.shown import Names
from bunco.running.prizes.awards import prize_lines, whom
from bunco.running.prizes.prize_doubts import doubt_about
from bunco.running.prizes.standings import standings
from bunco.words.counts import PHASES, counted

if TYPE_CHECKING:
    from bunco.printing.typeset import Pdf


class PageSize(StrEnum):
    letter = "letter"
    a4 = "a4"


NightFile = Annotated[Path, typer.Argument(metavar="FILE", help="A night file, *.bunco.jsonl.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Out = Annotated[Path, typer.Option("--output", "-o", metavar="OUT", help="The file to write.")]
PageOption = Annotated[PageSize, typer.Option(case_sensitive=False, help="The paper size.")]


def _read(path: Path, limit: int) -> bytes:
    """One byte more than the limit at most, which is enough for the reader to refuse it."""
    try:
        with path.open("rb") as file:
            return file.read(limit + 1)
    except OSError as error:
        fail(f"Cannot read {path}: {error.strerror}.")


def read_night(path: Path) -> Night:
    try:
        return nightfile.replay(_read(path, MAX_NIGHT_BYTES))
    except Refused as refusal:
        fail(refusal.message)


def _write(path: Path, data: bytes) -> None:
    try:
        path.write_bytes(data)
    except OSError as error:
        fail(f"Cannot write {path}: {error.strerror}.")
    print(f"Wrote {path}")


def _typeset(make: "Callable[[], Pdf]") -> bytes:
    from bunco.printing.typeset import PrintError

    try:
        pdf = make()
    except PrintError as error:
        fail(error.message)
    for warning in pdf.warnings:
        print(printable(warning), file=sys.stderr)
    return pdf.data


def replay(file: NightFile, as_json: AsJson = False) -> None:
    """Replay a night file, and print its standings and prizes."""
    night = read_night(file)
    if as_json:
        print(json.dumps(summarise(night), indent=1))
        return
    from rich import box
    from rich.console import Console
    from rich.table import Table as Grid

    names, console = Names(night.players), Console(markup=False, emoji=False, highlight=False)
    where = night.terms.when(*night.game_and_round)
    console.print(printable(f"{night.details.title}: {PHASES[night.phase].lower()}, {where}"), style="bold")
    table = Grid("", "Name", *map(night.terms.heading, night.columns), box=box.SIMPLE_HEAD)
    table.columns[1].overflow = "fold"
    known = Known(night)
    for row in standings(night):
        table.add_row(
            str(row.place or ""), printable(names[row.player]), *(known.shown(row.player, c) for c in night.columns)
        )
    console.print(table)
    for line in prize_lines(night)[: len(night.ceremony.awards)]:
        how = (f" ({line.won_with})" if line.won_with else "") + (f": {line.reward}" if line.cents else "")
        print(printable(f"{line.prize.label}: {names.listed(line.winners)}{how}"))
    contest = next_prize(night)
    if contest and doubt_about(night, contest) and not night.ceremony.throws:
        print(f"Next, {contest.prize.label}: the file does not say who is due it")
    elif contest:
        due = f"to roll off: {names.listed(contest.to_roll)}" if contest.to_roll else None
        leader = f"due to {whom(names, contest.left)}" if contest.left else "nobody is in the running"
        print(printable(f"Next, {contest.prize.label}: {due or leader}"))


def guests(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A .txt, .csv, .tsv, .xlsx, .xls or .ods file.")],
    as_json: AsJson = False,
) -> None:
    """Read a guest list, and show its names, the rows left out and what to check."""
    from bunco.guest_list import MAX_BYTES, GuestListError, read_guests

    try:
        found = read_guests(_read(file, MAX_BYTES), file.name)
    except GuestListError as error:
        fail(error.message)
    questions = [
        {
            "row": each.row,
            "question": " ".join(filter(None, (each.question, each.about))),
            "options": [*each.options.values()],
        }
        for each in found.questions
    ]
    if as_json:
        skipped = [{"row": row.row, "reason": row.reason} for row in found.skipped]
        names = [{"name": guest.name, "cents": guest.cents if guest.paid else 0} for guest in found.guests]
        print(json.dumps({"guests": names, "skipped": skipped, "questions": questions}, indent=1))
        return
    for guest in found.guests:
        print(printable(guest.name))
    print(f"\n{counted(len(found.guests), 'guest')}")
    for row in found.skipped:
        print(printable(f"Left out row {row.row} ({row.text}): {row.reason}"))
    for each in found.questions:
        print(printable(f"To {'answer' if each.options else 'check'}: {each.question} {each.about}".strip()))
        for label in each.options.values():
            print(printable(f"  - {label}"))


def print_kit(file: NightFile, out: Out, paper: PageOption = PageSize.letter) -> None:
    """Make a night file's printouts, as one PDF."""
    from bunco.printing.kit import make_kit

    if out.suffix.lower() != ".pdf":
        fail("The printouts are a PDF: give -o a name that ends in .pdf.")
    night = read_night(file)
    _write(out, _typeset(lambda: make_kit(night, paper=paper.value)))


def export(file: NightFile, out: Out, paper: PageOption = PageSize.letter) -> None:
    """Write a night's results as .xlsx or .csv, or its winners' page as .pdf."""
    from bunco.printing.results import results_csv, results_xlsx, winners_notice

    writers: dict[str, Callable[[Night], bytes]] = {
        ".xlsx": results_xlsx,
        ".csv": results_csv,
        ".pdf": lambda night: _typeset(lambda: winners_notice(night, paper.value)),
    }
    if out.suffix.lower() not in writers:
        fail("Give -o a name that ends in .xlsx, .csv or .pdf.")
    _write(out, writers[out.suffix.lower()](read_night(file)))
