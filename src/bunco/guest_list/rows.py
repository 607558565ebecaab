"""Whole rows: leave out the hidden, take the host's ticks and retyped names, and show what came of each."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from bunco.game.limits import MAX_PLAYERS
from bunco.guest_list.choices import Choices
from bunco.guest_list.collector import Collector
from bunco.guest_list.columns import Layout
from bunco.guest_list.model import Guest, GuestList, Row, ShownRow, Skipped, Unsure, too_long
from bunco.guest_list.names import MAX_ENTRY, clean, shown, without_contacts
from bunco.words.counts import counted

MAX_SHOWN = 500
UNTICKED = "You unchecked this row."
HIDDEN = "The spreadsheet hides this row."


def _by_row(found: GuestList) -> tuple[defaultdict[int, list[Guest]], defaultdict[int, list[Skipped]]]:
    guests, skipped = defaultdict[int, list[Guest]](list), defaultdict[int, list[Skipped]](list)
    for guest in found.guests:
        guests[guest.row].append(guest)
    for each in found.skipped:
        skipped[each.row].append(each)
    return guests, skipped


def overruled(found: GuestList, rows: Sequence[Row], choices: Choices) -> GuestList:
    guests, skipped = _by_row(found)
    hidden = 0
    for row in rows:
        number, ticked = row.number, choices.rows.get(row.number)
        if number in choices.names or (ticked and not guests[number]):
            offered = (name for each in skipped[number] for name in each.names)
            typed = choices.names[number].split(";") if number in choices.names else list(offered)
            guests[number], skipped[number] = _retyped(number, typed, guests[number])
        elif row.hidden and ticked is None and guests[number]:
            hidden += 1
            ticked = False
        if ticked is False and (names := tuple(guest.name for guest in guests.pop(number, ()))):
            reason = UNTICKED if number in choices.rows else HIDDEN
            skipped[number] = [Skipped(number, names[0], reason, names)]
    if sum(map(len, guests.values())) > MAX_PLAYERS:
        raise too_long()
    questions = [each for each in found.questions if each.row not in choices.rows and each.row not in choices.names]
    if hidden:
        questions.append(Unsure(f"Left out: {counted(hidden, 'row')} that the spreadsheet hides. Is that right?"))
    return replace(
        found,
        guests=tuple(guest for number in sorted(guests) for guest in guests[number]),
        skipped=tuple(each for number in sorted(skipped) for each in skipped[number]),
        questions=tuple(questions),
    )


def _retyped(row: int, names: Sequence[str], were: Sequence[Guest]) -> tuple[list[Guest], list[Skipped]]:
    """They keep the row's party, and share what it paid."""
    collector = Collector()
    for name in [name for name in names if name.strip()] or [""]:
        collector.add_name(row, without_contacts(clean(name[:MAX_ENTRY])))
    like, amounts = were[0] if were else Guest("", row), [guest.cents for guest in were if guest.cents is not None]
    if like.paid:
        collector.mark_paid(0, sum(amounts) if amounts else None, like.method)
    guests = [replace(guest, party=like.party, note=like.note) for guest in collector.guests]
    return guests, list(collector.done().skipped)


def with_rows_shown(found: GuestList, layout: Layout) -> GuestList:
    guests, skipped = _by_row(found)
    asked = {each.row for each in found.questions}
    rows = [row for row in layout.sheet.rows if guests[row.number] or skipped[row.number]]
    # In a long list, the rows that need a look are the ones to show.
    chosen = sorted(rows, key=lambda row: (row.number not in asked, not skipped[row.number]))[:MAX_SHOWN]
    lines = [
        ShownRow(
            row.number,
            cells=tuple(shown(row.cell(each.index)) for each in found.columns) or (shown(row.filled[0]),),
            names=tuple(guest.name for guest in guests[row.number])
            or tuple(name for each in skipped[row.number] for name in each.names),
            ticked=bool(guests[row.number]),
            remarks=tuple(dict.fromkeys(each.reason for each in skipped[row.number])),
        )
        for row in sorted(chosen, key=lambda row: row.number)
    ]
    return replace(found, rows=tuple(lines), rows_not_shown=len(rows) - len(lines))
