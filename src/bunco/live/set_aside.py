"""Turns taps that the night refused into a correction that the Speaker can accept."""

from collections import Counter
from typing import Any

from ..game.commands import AtTable, Command
from ..game.mending import ended_index
from ..game.night import Night, at_table
from ..game.reading import command, command_from
from ..game.sheets import Record
from ..game.table import Credits
from ..store.records import SetAside


def correction(night: Night, report: SetAside) -> list[Command]:
    """The commands that would make the night agree with that pad; none if it agrees already."""
    place: dict[str, Any] = {"game": report.game, "round": report.round, "table": report.table}
    if night.playing and night.game_and_round == (report.game, report.round):
        table = night.tables[at_table(len(night.tables), report.table)]
        if not table.done:
            return [_again(tap, place) for tap in report.taps if isinstance(tap, AtTable)]
        mended = _mended(Record.of(table), report)
        undo = command("undo", **place, after=table.last.id)
        return [undo, command("result", **place, **mended)] if mended else []
    records = night.book.rounds[ended_index(night, report.game, report.round)].tables
    record = records[at_table(len(records), report.table)]
    mended = _mended(record, report)
    if mended and Counter(mended.get("winners", ())) == Counter(record.winners or ()):
        mended.pop("winners", None)  # naming them again would redo the coming seating
    return [command("correct", **place, **mended)] if mended else []


def _again(tap: AtTable, place: dict[str, Any]) -> Command:
    return command_from(tap.model_dump(exclude_unset=True, exclude={"id", "after", "at", "by"}) | place)


def _mended(record: Record, report: SetAside) -> dict[str, Any]:
    winners = report.saw.winners or record.winners
    buncos, minis = _at_least(record.buncos, report.saw.buncos), _at_least(record.minis, report.saw.minis)
    same_winners = Counter(winners or ()) == Counter(record.winners or ())
    if same_winners and (len(buncos), len(minis)) == (len(record.buncos), len(record.minis)):
        return {}
    return {"buncos": buncos, "minis": minis} | ({"winners": winners} if winners else {})


def _at_least(recorded: Credits, seen: list[str]) -> list[str]:
    """The Speaker may have entered the same Bunco by hand, so the two lists overlap and are not added."""
    return list((Counter(credit.player for credit in recorded) | Counter(seen)).elements())
