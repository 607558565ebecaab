"""Guess each column's role, from its heading and from what is under it."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

from bunco.guest_list import words
from bunco.guest_list.choices import ColumnRole
from bunco.guest_list.headings import NAMING, Headings, Topic, find_header, heading_words, is_heading, standing
from bunco.guest_list.model import MAX_COLUMNS, MAX_ROWS, Row, Unsure, Worksheet, too_long
from bunco.guest_list.names import could_be_name, shown, starts_with_given_name
from bunco.guest_list.numbers import count_in
from bunco.guest_list.values import means_a_seat, means_coming
from bunco.guest_list.words import fold

# The columns that spell one name: (whole,) or (first, last).
Source = tuple[int, ...]
_SAMPLE_ROWS = 60
_NO_HEADER = Headings(Row(0, ()), {})
_BY_TOPIC: dict[Topic, ColumnRole] = {
    Topic.RSVP: "coming",
    Topic.STATUS: "coming",
    Topic.CANCELLED: "coming",
    Topic.REFUNDED: "refunded",
    Topic.KIND: "kind",
    Topic.ORDER: "party",
    Topic.PARTY: "party",
    Topic.PAID: "paid",
    Topic.PRICE: "price",
    Topic.METHOD: "method",
    Topic.NOTE: "note",
}


@dataclass(frozen=True)
class Layout:
    sheet: Worksheet
    header: Headings
    body: tuple[Row, ...]
    used: tuple[int, ...]  # the columns that hold anything
    naming: Mapping[int, ColumnRole]
    has_names: bool
    has_people: bool

    @property
    def plain(self) -> bool:
        return len(self.used) == 1

    @property
    def has_header(self) -> bool:
        return self.header is not _NO_HEADER

    @property
    def has_name_heading(self) -> bool:
        return bool(self.header.having(*NAMING))

    def heading(self, index: int) -> str:
        return shown(self.header.row.cell(index))[:60] or f"Column {_letter(index)}"

    def under(self, index: int) -> list[str]:
        return [text for row in self.body if (text := row.cell(index))]


def lay_out(sheet: Worksheet) -> Layout:
    sheet = _down_the_tables(sheet)
    header = find_header(sheet.rows) or _NO_HEADER
    used = sorted({i for row in sheet.rows for i, cell in enumerate(row.cells) if cell.strip()})[:MAX_COLUMNS]
    body = tuple(row for row in sheet.rows if row.number > header.row.number)
    sample = body[:_SAMPLE_ROWS]
    values = {index: [text for row in sample if (text := row.cell(index))] for index in used}
    named = _by_heading(header)
    chosen = _together(named, header, sample) if named else _by_content(values, len(sample))
    naming: dict[int, ColumnRole] = {}
    for source in chosen:
        naming |= {source[0]: "name"} if len(source) == 1 else {source[0]: "first", source[1]: "last"}
    buyer = next((source for source in named if naming.keys().isdisjoint(source)), ())
    likely = values.get(chosen[0][0], [])
    return Layout(
        sheet,
        header,
        body,
        tuple(used),
        naming=naming | dict.fromkeys(buyer, "buyer"),
        has_names=any(map(could_be_name, likely)),
        has_people=_share(likely, starts_with_given_name) > 0.25,
    )


def _down_the_tables(sheet: Worksheet) -> Worksheet:
    """A seating plan with a column for each table becomes a row for each guest."""
    top, *rows = sheet.rows
    if len(top.filled) < 2 or not all(re.fullmatch(r"(?:table|team) \d+|head table", fold(c)) for c in top.filled):
        return sheet
    seated = [(row.cell(index), table) for index, table in enumerate(top.cells) for row in rows if row.cell(index)]
    if len(seated) > MAX_ROWS:
        raise too_long()
    return replace(
        sheet, rows=tuple(Row(number, cells) for number, cells in enumerate([("Name", "Table"), *seated], 1))
    )


def guess_roles(layout: Layout) -> tuple[dict[int, ColumnRole], dict[int, Unsure]]:
    """Also a question about each column whose role is in doubt."""
    topics = layout.header.roles
    roles = {index: _BY_TOPIC.get(topics.get(index, Topic.DETAIL), "unused") for index in layout.used}
    for index in layout.used:
        if roles[index] in ("unused", "paid", "note") and _marks_the_absent(layout, index):
            roles[index] = "coming"
    roles |= layout.naming
    counting, doubts = _counting(layout, roles)
    for index in (index for index, role in roles.items() if role == "kind"):
        # A list of who brings what. Its quantities are of dishes.
        if (kinds := set(layout.under(index))) and not any(means_a_seat(kind)[0] for kind in kinds):
            asked = f"Nothing under “{layout.heading(index)}” is a seat. Is everyone playing? Each is counted once."
            return roles | {index: "note"}, {index: Unsure(asked)}
    return roles | counting, doubts


def _marks_the_absent(layout: Layout, index: int) -> bool:
    if words.ANOTHER_OCCASION.search(fold(layout.header.row.cell(index))):
        return False
    is_paid = layout.header.roles.get(index) is Topic.PAID
    said = {fold(text) for text in set(layout.under(index)) if len(text) <= 30}
    return any(words.ABSENT_WITH_A_DATE.fullmatch(text) or (is_paid and words.VOID.search(text)) for text in said)


def _counting(layout: Layout, roles: Mapping[int, ColumnRole]) -> tuple[dict[int, ColumnRole], dict[int, Unsure]]:
    header = layout.header

    def counting(topic: Topic) -> list[int]:
        return [i for i in header.having(topic) if i not in layout.naming and any(map(count_in, layout.under(i)))]

    if found := counting(Topic.QUANTITY)[:1] or counting(Topic.TICKETS_OF_A_KIND):
        return dict.fromkeys(found, "quantity"), {}
    for index in counting(Topic.GUESTS):
        statuses = [i for i, role in roles.items() if role == "coming"]
        coming = [row for row in layout.body if all(means_coming(header, i, row.cell(i))[0] for i in statuses)]
        # It leaves out the row's own guest if someone who is coming has none.
        if any(len(row.filled) > 1 and (not row.cell(index) or count_in(row.cell(index)) == 0) for row in coming):
            return {index: "extra"}, {}
        asked = f"Does “{layout.heading(index)}” count the guest too? If it does not, change it to Companions."
        return {index: "quantity"}, {index: Unsure(asked)}
    if found := counting(Topic.EXTRA)[:1]:
        return dict.fromkeys(found, "extra"), {}
    return {}, {
        index: Unsure(f"Is {layout.heading(index)} a number of seats? If so, change it to Quantity.")
        for index, role in roles.items()
        if role == "unused" and not header.row.cell(index) and _could_be_seats(layout.under(index))
    }


def _could_be_seats(cells: Sequence[str]) -> bool:
    in_order = list(cells) == sorted(cells)  # as the numbers of rows or tables are
    return not in_order and all(re.fullmatch("[1-8]", cell) for cell in cells)


def sources(roles: Mapping[int, ColumnRole]) -> list[Source]:
    """Each first name takes the nearest last name. One that is left over stands alone."""
    lasts = [index for index, role in roles.items() if role == "last"]
    found: list[Source] = []
    for index, role in roles.items():
        if role == "first" and lasts:
            _, last = min((abs(last - index), -last) for last in lasts)
            lasts.remove(-last)
            found.append((index, -last))
        elif role in ("name", "first"):
            found.append((index,))
    return sorted([*found, *((index,) for index in lasts)])


def _by_heading(header: Headings) -> list[Source]:
    firsts, lasts, wholes = (header.having(role) for role in (Topic.FIRST, Topic.LAST, Topic.NAME))
    found: list[Source] = []
    for first in firsts:
        if lasts:
            rank = standing(header.row.cell(first))
            last = min(lasts, key=lambda i: (standing(header.row.cell(i)) != rank, abs(i - first), i))
            lasts.remove(last)
            found.append((first, last))
    # "Name" beside "Surname" is the first name, and beside "Vorname" the last.
    bare = [i for i in wholes if fold(header.row.cell(i)) in ("name", "nombre", "nom")]
    if not found and bare and (firsts or lasts):
        found.append((firsts[0], bare[0]) if firsts else (bare[0], lasts[0]))
    found += [(index,) for index in wholes]
    if not found:
        found = [(index,) for index in firsts + lasts]

    def rank_of(source: Source) -> tuple[int, bool]:
        heading = header.row.cell(source[0])
        return standing(heading), len(source) == 2 or is_heading(heading)

    return sorted(found, key=rank_of, reverse=True)


def _together(named: list[Source], header: Headings, body: Sequence[Row]) -> list[Source]:
    """The best source, with any that hold more guests: "Player 2", a second "Name", "Your guest's name"."""

    def stem(source: Source) -> str:
        heading = heading_words(header.row.cell(source[0]))
        return "player" if "captain" in heading else re.sub(r" ?\d+| name$", "", heading)

    best = next((source for source in named if any(row.cell(source[0]) for row in body)), named[0])
    chosen = [best]
    for source in named:
        companion = standing(header.row.cell(source[0])) == 1 and standing(header.row.cell(best[0])) == 2
        if not set(source) & set(best) and (companion or stem(source) == stem(best)):
            chosen.append(source)
    return chosen


def _by_content(values: dict[int, list[str]], height: int) -> list[Source]:
    # Repeats count once, so that an event's title or a town in every row does not pass for names.
    counts = {index: len(set(filter(could_be_name, cells))) for index, cells in values.items()}
    most = max(counts.values())
    full = [index for index, count in counts.items() if count * 2 >= most and count] or list(values)[:1]
    given = {index: _share(values[index], starts_with_given_name) for index in values}
    spaced = {index: _share(values[index], lambda cell: " " in cell) for index in values}
    people = [index for index in full if given[index] >= 0.4]
    if len(people) > 2 or (len(people) == 2 and all(spaced[index] > 0.5 for index in people)):
        return [(index,) for index in people]
    best = people[0] if people else full[0]
    if spaced[best] <= 0.5:
        for other in (best + 1, best - 1):
            cells = values.get(other, [])
            same_case = _share(cells, str.islower) <= _share(values[best], str.islower) + 0.5
            if len(cells) * 2 >= height and _share(cells, could_be_name) > 0.5 and same_case:
                return [(best, other)]
    return [(best,)]


def _share(cells: Sequence[str], test: Callable[[str], bool]) -> float:
    return sum(map(test, cells)) / len(cells) if cells else 0


def _letter(index: int) -> str:
    return (_letter(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)
