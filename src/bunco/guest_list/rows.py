"""Recognize each row in a later import, apply the host's check marks and retyped names, and build the preview."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from bunco.game.limits import MAX_PLAYERS
from bunco.guest_list.collector import Collector
from bunco.guest_list.model import Guest, GuestList, Row, ShownRow, Skipped, too_long
from bunco.guest_list.names import MAX_ENTRY, clean, shown, without_contacts
from bunco.guest_list.questions import COMING, Asker, ListQuestion
from bunco.running.guests.parties import host_of
from bunco.running.list_answers import digest
from bunco.running.names.same_person import parsed

MAX_SHOWN = 500
UNTICKED = "You unchecked this row."
HIDDEN = "The spreadsheet hides this row."


class Rows:
    def __init__(self, rows: Sequence[Row], asker: Asker) -> None:
        self._rows, self._answers = rows, asker.answers
        self._keys, self._seen = dict[int, list[str]](), Counter[str]()
        hidden = [row for row in rows if row.hidden]
        about = f"One of them says: {shown(', '.join(hidden[0].filled[:4]))}" if hidden else ""
        question = ListQuestion(
            "Your spreadsheet hides some rows. Are those people coming?", about=about, key="hidden", options=COMING
        )
        self._hides = bool(hidden) and asker.ask(question, guess="no") == "no"

    def identify(self, number: int, references: Sequence[str], names: Sequence[str], *more: object) -> None:
        """Keys a row by its booking and names. The fallback keys find answers given before it had a booking."""
        people = [parsed(name).key for name in [name for name in names if not host_of(name)] or names[:1]]
        alike = [digest(reference, people, *more) for reference in (*references, "")]
        self._keys[number] = [f"{key} {self._seen[key]}" for key in alike]
        self._seen.update(alike)

    def _said(self, what: str, row: Row) -> str | None:
        return self._answers.get(*(f"{what} {key}" for key in self._keys[row.number]))

    def why_out(self, row: Row) -> str:
        said = self._said("row", row)
        return UNTICKED if said == "no" else HIDDEN if row.hidden and self._hides and not said else ""

    def overruled(self, found: GuestList) -> GuestList:
        guests, skipped = defaultdict[int, list[Guest]](list), defaultdict[int, list[Skipped]](list)
        for guest in found.guests:
            guests[guest.row].append(guest)
        for each in found.skipped:
            skipped[each.row].append(each)
        lines, settled = [], set[int | None]()
        for row in (row for row in self._rows if guests[row.number] or skipped[row.number]):
            theirs, left = guests[row.number], skipped[row.number]
            names = [guest.name for guest in theirs] or [name for each in left for name in each.names]
            if row.number not in self._keys:
                self.identify(row.number, (), names or row.filled)
            seats, cancelled = len(names), not theirs and any(each.cancelled for each in left)
            tick, typed = self._said("row", row), self._said("names", row)
            settled |= {row.number} if tick or typed else set()
            # A check mark from before the row was canceled no longer counts.
            is_wanted = tick == "anyway" or (tick == "yes" and not cancelled)
            if typed or (is_wanted and not theirs):
                wanted = typed.split(";") if typed else names
                retyped = _retyped(row.number, wanted, theirs, self._said("seats", row) if theirs else None)
                names = [guest.name for guest in retyped.guests]
                if theirs or is_wanted:
                    theirs[:], left[:] = retyped.guests, retyped.skipped
                else:
                    left[:] = [left[0]._replace(names=tuple(names))]
            if theirs and (reason := self.why_out(row)):
                theirs[:], left[:0] = [], [Skipped(row.number, text=names[0], reason=reason, names=tuple(names))]
            key, remarks = self._keys[row.number][0], tuple(dict.fromkeys(each.reason for each in left))
            lines.append(
                (
                    row,
                    ShownRow(
                        row.number,
                        key=key,
                        cells=(),
                        names=tuple(names),
                        seats=seats,
                        ticked=bool(theirs),
                        cancelled=cancelled,
                        remarks=remarks,
                    ),
                )
            )
        if sum(map(len, guests.values())) > MAX_PLAYERS:
            raise too_long()
        # In a long list, the rows that need a look are the ones to show.
        asked = {each.row for each in found.asked} | settled
        chosen = sorted(lines, key=lambda line: (line[0].number not in asked, not line[1].remarks))[:MAX_SHOWN]
        return found._replace(
            guests=tuple(guest for number in sorted(guests) for guest in guests[number]),
            skipped=tuple(each for number in sorted(skipped) for each in skipped[number]),
            asked=tuple(each for each in found.asked if each.options or each.row not in settled),
            rows=tuple(
                line._replace(cells=tuple(map(shown, [row.cell(c.place) for c in found.columns] or row.filled[:1])))
                for row, line in sorted(chosen, key=lambda line: line[0].number)
            ),
            rows_not_shown=len(lines) - len(chosen),
        )


def _retyped(row: int, typed: Sequence[str], were: Sequence[Guest], seats_then: str | None) -> GuestList:
    """Retyped guests keep the row's party, share its payment, and follow later changes in its number of seats."""
    names = [without_contacts(clean(name[:MAX_ENTRY])) for name in typed if name.strip()] or [""]
    then = int(seats_then) if seats_then and seats_then.isdecimal() else len(were)
    collector, seats = Collector(), len(were) if len(were) < then else len(names)
    for name in names[:seats]:
        collector.add_name(row, name)
    for name in names[seats:]:
        collector.skip(row, name, f"{name} is not coming: this row has fewer seats now.", [name], cancelled=True)
    collector.add_guests_of(row, names[0], len(were) - max(then, len(names)))
    like, amounts = were[0] if were else Guest("", row=row), [guest.cents for guest in were if guest.cents is not None]
    if like.paid:
        price = like.price and like.price * len(were) // max(1, len(collector.guests))
        more = {"price": price, "refunded": like.refunded, "owes_more": like.owes_more}
        collector.mark_paid(0, sum(amounts) if amounts else None, like.method, **more)
    collector.guests = [guest._replace(party=like.party, note=like.note) for guest in collector.guests]
    return collector.done()
