"""Find a table's row of headings, and what each heading is about."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from bunco.guest_list.model import MAX_COLUMNS, Row, Worksheet
from bunco.guest_list.names import EMAIL, could_be_name, shown, starts_with_given_name
from bunco.guest_list.words import ITEMIZED, fold

NAMING = ("name", "first", "last")
BUYER = r"(?:buyer|purchaser|billing|customer|contact|booker|payer|donor|card ?holder|ordered by|booked by)"
_PERSON = r"(?:guest|attendee|player|participant|member|person|people|invitee|registrant|(?:ticket ?)?holder)"
_NUMBER = r"(?:id|no|number|ref|reference|code)"
_HOW_MUCH = r"(?:quantity|qty|tickets|seats|number|amount|total)"
_CALLED_OFF = (
    r"(?:cancel(?:l?ed|l?ation)?|refund(?:ed)?|declined|deleted|void(?:ed)?|withdrawn|not (?:attending|coming))"
)
# A topic is a role, or something finer that `columns` makes a role of. The first that fits is taken.
_PATTERNS = (
    ("unused", r".*\b(?:e ?mail|phone|telephone|mobile|address|emergency|check(?:ed)? ?in|newsletter|marketing)\b.*"),
    ("unused", r"(?:company|business|organi[sz]ation|venue|user|host|middle|nick) ?name|member(?:ship)? status"),
    (
        "unused",
        r"tel|cell|timestamp|zip|city|date|number|nr|no|id|vegetarian|vegan|gluten free|company|invited by|order type",
    ),
    ("note", r"(?:.* )?(?:notes?|comments?|remarks?|requests?)|comments? .*|.*\b(?:dietary|allerg|accessib).*"),
    ("party", r"(?:party|group|team|table)(?: (?:name|id|no|number|captain|host))?|household|.*\bplus one of"),
    ("party", r"guest of|.*\b(?:sit|sitting|seated|seat me) with\b.*"),
    ("kind", r"(?:(?:ticket|item|line ?item|product|registration|admission|rate) )?(?:type|class|tier|level)"),
    ("kind", r"(?:ticket|item|line ?item|product)(?: (?:name|title|description))?|slot|details|items"),
    ("event", r"(?:event|campaign|fund|form)(?: (?:name|title))?"),
    ("name", r".*\b(?:first (?:name )?(?:and )?last|last (?:name )?first|full name)\b.*"),
    ("first", rf".*\b(?:(?:first|given|fore|f) ?names?|name first)\b.*|(?:(?:{_PERSON}|{BUYER}) )?first|vorname"),
    ("last", rf".*\b(?:(?:last|family|sur|l) ?names?|name last)\b.*|(?:(?:{_PERSON}|{BUYER}) )?last|nachname"),
    ("first", "prenom"),
    ("last", "apellidos?"),
    ("name", r".*\b(?:full|guest|player|attendee)?names?\b.*|nombres?(?: completo)?|nom|from|to|sender|captain"),
    ("name", rf"(?:{_PERSON}|{BUYER})s?(?: \d| list)?|who(?:s coming| is coming)?"),
    ("refunded", rf"{_HOW_MUCH} (?:refunded|cancell?ed)|(?:refund(?:ed)?|cancell?ed) {_HOW_MUCH}|refunds"),
    ("cancelled", rf"(?:(?:is|was|date|order|booking|ticket|has) )*{_CALLED_OFF}(?: at| on| date| status)?"),
    ("extra", r".*\b(?:(?:additional|extra) (?:guest|people|player|seat|ticket)|plus (?:one|1))s?\b.*"),
    (
        "guests",
        r"(?:(?:number|no|num) )?(?:of )?guests(?: count)?|guest count|.*\b(?:how many|bring\w*) .*(?:guest|friend).*",
    ),
    ("quantity", r"(?:(?:ticket|item|line ?item) )?(?:quantity|qty|count)|party size|head ?count"),
    ("quantity", r"(?:(?:total|number|no|num|how many) )?(?:of )?(?:tickets|seats|people|attendees|players)"),
    ("tickets", r"(?:\w+ ){1,3}(?:tickets|seats)|adults|children"),
    ("status", r".*\b(?:payment|paid|financial|order) stat(?:us|e)"),
    ("rsvp", r"(?:(?:are|can|will|you|be|to|able) )*(?:attend(?:ing)?|com(?:e|ing)|going|play(?:ing)?)(?: bun[ck]o)?"),
    ("rsvp", r"rsvp|attendance|response|reply|(?:attendee |guest |rsvp )?status"),
    ("status", r".*\bstatus"),
    ("order", rf"(?:order|booking|confirmation)(?: {_NUMBER})?"),
    ("receipt", rf"(?:transaction|receipt|invoice|reference) {_NUMBER}"),
    ("ticket", rf"(?:ticket|attendee|registration) {_NUMBER}|barcode"),
    ("paid", r"(?:(?:has|fee|amount|total|date) )?paid(?: amount| on| date)?(?: usd)?|payment(?: amount| received)?"),
    ("paid", r"(?:total |payment )?amount(?: total| received)?(?: usd)?|gross(?: sales| amount)?|net sales"),
    ("paid", r"(?:order |line |ticket )?total(?: price| cost| usd)?"),
    ("method", r"payment (?:method|type)|paid (?:by|with|via)|how paid"),
    ("price", r"(?:(?:ticket|item|line ?item|unit) )?(?:price|cost)(?: each| per ticket| usd)?"),
)
_TOPICS = [(topic, re.compile(pattern)) for topic, pattern in _PATTERNS]
_SEARCHED_ROWS = 30


class Layout(NamedTuple):
    sheet: Worksheet
    header: Row  # with no cells, if the table has none
    topics: dict[int, str]
    body: Sequence[Row]
    keys: dict[int, str]  # for each column that is not empty, the key for the host's answers about it

    def having(self, *topics: str) -> list[int]:
        return [index for index, topic in self.topics.items() if topic in topics]

    def heading(self, index: int) -> str:
        return shown(self.header.cell(index))[:60] or f"Column {_letter(index)}"

    def under(self, index: int) -> list[str]:
        return [text for row in self.body if (text := row.cell(index))]


def lay_out(sheet: Worksheet) -> Layout:
    header, topics = find_header(sheet.rows) or (Row(0, cells=()), {})
    used = sorted({i for row in sheet.rows for i, cell in enumerate(row.cells) if cell.strip()})[:MAX_COLUMNS]
    said = [fold(shown(header.cell(index))) or f"{place + 1} of {len(used)}" for place, index in enumerate(used)]
    keys = {index: said[place] + "+" * said[:place].count(said[place]) for place, index in enumerate(used)}
    return Layout(
        sheet, header=header, topics=topics, body=[row for row in sheet.rows if row.number > header.number], keys=keys
    )


def _letter(index: int) -> str:
    return (_letter(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def heading_words(text: str) -> str:
    text = re.sub(r"#(?! ?\d)", " number ", re.sub(r"\([sS]\)", "s", text[:200])).replace("+1", "plus 1")
    return fold(re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Za-z])(?=\d)", " ", text))


def _topic_of(text: str) -> str | None:
    heading = "" if EMAIL.search(text[:200]) else heading_words(text)
    return next((topic for topic, pattern in _TOPICS if pattern.fullmatch(heading)), None) if heading else None


def is_heading(text: str) -> bool:
    """Whether a line is nothing but a heading over names. "Ann No-Name" and "Bo Guest" are not."""
    filler = r"(?:full|first|last|given|family|sur|your|the|and|of|list|what|is|\d)"
    words = rf"(?:(?:{filler}|{_PERSON}s?|(?:full|first|last|sur)?names?|nombre|nom) ?)+"
    heading = heading_words(text)
    return len(heading) < 50 and bool(re.fullmatch(words, heading)) and _topic_of(text) in NAMING


def find_header(rows: Sequence[Row]) -> tuple[Row, dict[int, str]] | None:
    """The row near the top that names the most columns, since a title can look like one heading."""
    found = []
    for position, row in enumerate(rows[:_SEARCHED_ROWS]):
        cells, below = row.cells[:MAX_COLUMNS], rows[position + 1 : position + 21]
        if any(EMAIL.search(cell[:200]) for cell in cells):
            continue
        topics = {i: topic for i, cell in enumerate(cells) if (topic := _confirmed(cell, [r.cell(i) for r in below]))}
        naming = [cells[index] for index, topic in topics.items() if topic in NAMING]
        under_titles = all(len(above.filled) == 1 for above in rows[:position])
        if naming:
            spelled_out = any("name" in heading_words(cell) and is_heading(cell) for cell in naming)
            fits = (len(row.filled) > 1 or is_heading(naming[0])) and (under_titles or spelled_out or len(topics) > 1)
        else:
            # "Lady, Phone" is a header, but "Ann Lee, Phone" is a guest and how to reach that guest.
            is_data = any(re.search(r"\d", cell) or starts_with_given_name(cell) for cell in cells)
            is_said_of_a_guest = set(topics.values()) <= {"rsvp", "cancelled"} or fold(row.filled[-1]) == "no"
            fits = (under_titles or len(topics) > 2) and len(row.filled) > 1 and not (is_data or is_said_of_a_guest)
        found += [(row, topics)] * fits
    return max(found, key=lambda each: (len(each[1]), len(each[0].filled) > 1), default=None)


def _confirmed(heading: str, below: Sequence[str]) -> str | None:
    """A heading's topic, checked against what is under it: "Guests" may head numbers, and "Member" may be a value."""
    topic, values = _topic_of(heading), list(filter(None, below))
    if not (topic and values):
        return topic
    if topic == "name" and "name" not in heading_words(heading) and sum(map(could_be_name, values)) * 2 < len(values):
        is_counted = any(value[0].isdigit() or fold(value) in ("yes", "no") for value in values)
        return {"guest": "extra", "guests": "guests", "players": "quantity"}.get(fold(heading)) if is_counted else None
    if topic == "kind" and fold(heading) == "details" and not any(map(ITEMIZED.match, values)):
        return "note"
    if topic == "kind" and sum(any(map(str.isalpha, value)) for value in values) * 2 < len(values):
        return "unused"
    return None if topic not in NAMING and values.count(heading.strip()) * 3 > len(values) else topic
