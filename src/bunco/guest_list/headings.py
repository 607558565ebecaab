"""Find a table's row of headings, and what each column is for."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

from bunco.guest_list.model import MAX_COLUMNS, Row
from bunco.guest_list.names import EMAIL, could_be_name, starts_with_given_name
from bunco.guest_list.words import ITEMIZED, fold


class Topic(Enum):
    """What a heading is about."""

    NAME = auto()
    FIRST = auto()
    LAST = auto()
    QUANTITY = auto()
    EXTRA = auto()  # how many others a guest brings
    GUESTS = auto()  # either of those two
    RSVP = auto()
    STATUS = auto()
    CANCELLED = auto()
    TICKETS_OF_A_KIND = auto()  # "Member tickets", beside "Guest tickets"
    REFUNDED = auto()  # how many tickets, or how much
    KIND = auto()
    ORDER = auto()
    PARTY = auto()
    PAID = auto()
    PRICE = auto()
    METHOD = auto()
    NOTE = auto()
    DETAIL = auto()


NAMING = (Topic.NAME, Topic.FIRST, Topic.LAST)

_BESIDE_NAMES = (Topic.DETAIL, Topic.QUANTITY, Topic.PAID, Topic.PRICE, Topic.NOTE, Topic.PARTY, Topic.KIND)

_PERSON = r"(?:guest|attendee|player|participant|member|person|people|invitee|registrant|(?:ticket ?)?holder)"
_BUYER = r"(?:buyer|purchaser|billing|customer|contact|booker|payer|donor|card ?holder|ordered by|booked by)"
_THING = re.compile(
    r"\b(?:event|ticket(?! ?holder)|table|team|group|company|business|organi[sz](?:ation|er)|venue|user|file"
    r"|product|item|line ?item|campaign|emergency|host|hostess|street|school|church|club|tier|type|card"
    r"|middle|maiden|nick|badge|tag|friend|partner|spouse|sit|form|sheet)s?\b"
)
_ON_A_TICKET = re.compile(r"\bname (?:on|for) (?:the |your )?(?:ticket|badge|name tag)\b")
_NOT_SEATS = r"(?!.*\b(?:raffle|drink|meal|door|50|price|cost|amount|paid|type|id|table|times|years)s?\b)"
_HOW_MUCH = r"(?:quantity|qty|tickets|seats|number|amount|total)"
_CALLED_OFF = r"(?:cancel(?:l?ed|l?ation)?|refund(?:ed)?|declined|void(?:ed)?|withdrawn|not (?:attending|coming))"
_PATTERNS = (
    (Topic.DETAIL, r".*\b(?:e ?mail|phone|telephone|mobile|address)\b.*|tel|cell|timestamp|zip|city"),
    (Topic.NOTE, r"(?:.* )?(?:notes?|comments?|remarks?|requests?)|comments? .*|.*\b(?:dietary|allerg|accessib).*"),
    (Topic.PARTY, r"(?:party|group|team|table)(?: (?:name|id|no|number|captain|host))?|household|.*\bplus one of"),
    (Topic.PARTY, r"guest of|.*\b(?:sit|sitting|seated|seat me) with\b.*"),
    (Topic.KIND, r"(?:(?:ticket|item|line ?item|product|registration|admission|rate) )?(?:type|class|tier|level)"),
    (Topic.KIND, r"(?:ticket|item|line ?item|product)(?: (?:name|title|description))?|slot|details|items"),
    (Topic.NAME, r".*\b(?:first (?:name )?(?:and )?last|last (?:name )?first|full name)\b.*"),
    (Topic.FIRST, r".*\b(?:(?:first|given|fore|christian|f) ?names?|name first)\b.*|first|vorname|prenom"),
    (Topic.LAST, r".*\b(?:(?:last|family|sur|l) ?names?|name last)\b.*|last|nachname|apellidos?"),
    (Topic.FIRST, rf"(?:{_PERSON}|{_BUYER}) first"),
    (Topic.LAST, rf"(?:{_PERSON}|{_BUYER}) last"),
    (Topic.NAME, r".*\b(?:full|guest|player|attendee)?names?\b.*|nombres?(?: completo)?|nom|naam|nome"),
    (Topic.NAME, rf"(?:{_PERSON}|{_BUYER})s?(?: \d| list)?|who(?:s coming| is coming)?|gast|teilnehmer"),
    (Topic.NAME, r"from|sender"),
    (Topic.REFUNDED, rf"{_HOW_MUCH} (?:refunded|cancell?ed)|(?:refund(?:ed)?|cancell?ed) {_HOW_MUCH}|refunds"),
    (Topic.CANCELLED, rf"(?:(?:is|was|date|order|booking|ticket|registration|has) )*{_CALLED_OFF}(?: at| on| date)?"),
    (Topic.EXTRA, r".*\b(?:(?:additional|extra) (?:guest|people|player|seat|ticket)|plus (?:one|1))s?\b.*"),
    (Topic.EXTRA, r"(?!.*\bincluding\b).*\b(?:guests?|people|friends?) .*\bbring(?:ing)?\b.*"),
    (Topic.EXTRA, r".*\bbring(?:ing)? (?:a |any )?(?:guest|friend)s?"),
    (Topic.GUESTS, r"(?:(?:number|no|num) )?(?:of )?guests(?: count)?|guest count|how many guests"),
    (
        Topic.QUANTITY,
        rf"{_NOT_SEATS}(?:.*\b(?:quantity|qty|party size|in (?:your )?party|head ?count)\b.*"
        r"|how many(?: (?:tickets|seats|people|players|guests|will|are|in|attending)\b.*)?"
        r"|(?:(?:total |number |no |num )?(?:of )?(?:tickets|seats|places|spots|people|attendees|players)"
        r"(?: purchased| bought| ordered| sold| reserved| attending)?)|(?:ticket )?count"
        r"|(?:number|no|total) (?:attending|coming)|anzahl|cantidad)",
    ),
    (Topic.TICKETS_OF_A_KIND, rf"{_NOT_SEATS}(?:(?:\w+ ){{1,2}}(?:tickets|seats)|adults|children)"),
    (Topic.STATUS, r".*\b(?:payment|paid|check ?in|checked in|refund|financial|member(?:ship)?) status"),
    (
        Topic.RSVP,
        r"(?!.*\b(?:dinner|lunch|supper|before|last|first|not|date)\b)(?:.*\b(?:rsvpd?|attend|attending"
        r"|attendance|coming|going|make it|join(?:ing)? us|be there|(?:can|will) you (?:come|play)"
        r"|(?:are you|be) playing)\b.*"
        r"|response|reply|playing|(?:attendee |guest )?status)",
    ),
    (Topic.STATUS, r".*\b(?:status|state)"),
    (Topic.ORDER, r"(?:order|booking|confirmation)(?: (?:id|no|number|ref|reference))?"),
    (
        Topic.PAID,
        r"(?:(?:has|fee|amount|total|date) )?paid(?: amount| on| date)?(?: usd)?"
        r"|payment(?: amount| received)?|(?:total |payment )?amount(?: total| received)?(?: usd)?"
        r"|(?:order |line |ticket )?total(?: price| cost| usd)?|gross(?: sales| amount)?|net sales",
    ),
    (Topic.METHOD, r"payment (?:method|type)|paid (?:by|with|via)|how paid"),
    (Topic.PRICE, r"(?:(?:ticket|item|line ?item|unit) )?(?:price|cost)(?: each| per ticket| usd)?"),
    (Topic.DETAIL, r"date|number|nr"),
)
_ROLES = [(role, re.compile(pattern)) for role, pattern in _PATTERNS]
_SEARCHED_ROWS = 30


@dataclass(frozen=True)
class Headings:
    row: Row
    roles: dict[int, Topic]

    def having(self, *roles: Topic) -> list[int]:
        return [index for index, role in self.roles.items() if role in roles]


def heading_words(text: str) -> str:
    return fold(re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Za-z])(?=\d)", " ", re.sub(r"\([sS]\)", "s", text[:200])))


def role_of(text: str) -> Topic | None:
    if text.strip() == "+1":
        return Topic.EXTRA
    heading = heading_words(text)
    if not heading or EMAIL.search(text[:200]):
        return None
    if _ON_A_TICKET.search(heading) or re.fullmatch("(?:team |table )?captain(?:s? name)?", heading):
        return Topic.NAME
    role = next((role for role, pattern in _ROLES if pattern.fullmatch(heading)), None)
    if role in NAMING and _THING.search(heading):
        return Topic.DETAIL
    # "# Guests" is a count, but folds to the same word as a heading over names.
    return Topic.GUESTS if role is Topic.NAME and text.strip().startswith("# ") and heading == "guests" else role


def standing(text: str) -> int:
    """How surely a name column holds those who will play, from 0 to 3."""
    heading = heading_words(text)
    if re.search(r"\b(?:attendee|player|participant|ticket ?holder|captain)", heading):
        return 3
    if re.search(_BUYER, heading):
        return 0
    return 1 if re.search(r"\b(?:guest|plus (?:one|1))", heading) else 2


def is_heading(text: str) -> bool:
    """Whether a line is nothing but a heading over names. "Ann No-Name" and "Bo Guest" are not."""
    filler = r"(?:full|first|last|given|family|sur|your|the|and|of|list|what|is|\d)"
    words = rf"(?:(?:{filler}|{_PERSON}s?|(?:full|first|last|sur)?names?|nombre|nom) ?)+"
    heading = heading_words(text)
    return len(heading) < 50 and role_of(text) in NAMING and bool(re.fullmatch(words, heading))


def find_header(rows: Sequence[Row]) -> Headings | None:
    """The row near the top that names the most columns, since a title can look like one heading."""
    found = []
    for position, row in enumerate(rows[:_SEARCHED_ROWS]):
        cells = row.cells[:MAX_COLUMNS]
        if any(EMAIL.search(cell[:200]) for cell in cells):
            continue
        below = rows[position + 1 : position + 21]
        roles = {i: _confirm(role, i, row, below) for i, cell in enumerate(cells) if (role := role_of(cell))}
        header = Headings(row, {i: role for i, role in roles.items() if role})
        naming = header.having(*NAMING)
        under_titles = all(len(above.filled) == 1 for above in rows[:position])
        if naming:
            spelled_out = any("name" in heading_words(cells[i]) and is_heading(cells[i]) for i in naming)
            alone = len(row.filled) == 1 and not is_heading(cells[naming[0]])
            if not alone and (under_titles or spelled_out or len(header.roles) > 1):
                found.append(header)
        elif under_titles and len(row.filled) > 1 and header.having(*_BESIDE_NAMES):
            # "Lady, Phone" is a header, but "Ann Lee, Phone" is a guest and how to reach that guest.
            is_data = any(re.search(r"\d", cell) or starts_with_given_name(cell) for cell in cells)
            if not is_data:
                found.append(header)
    return max(found, key=lambda h: (len(h.roles), len(h.row.filled) > 1), default=None)


def _confirm(role: Topic, index: int, row: Row, below: Sequence[Row]) -> Topic | None:
    """Check a heading against what is under it: "Guests" may head numbers, and "Member" may be a value."""
    values = [value for other in below if (value := other.cell(index))]
    if role is Topic.NAME and values and "name" not in heading_words(row.cell(index)):
        if sum(map(could_be_name, values)) * 2 >= len(values):
            return role
        if any(value[0].isdigit() or fold(value) in ("yes", "no") for value in values):
            return {"guest": Topic.EXTRA, "guests": Topic.GUESTS, "players": Topic.QUANTITY}.get(
                fold(row.cell(index)), Topic.DETAIL
            )
        return None
    if role is Topic.KIND and fold(row.cell(index)) == "details" and not any(map(ITEMIZED.match, values)):
        return Topic.NOTE
    if role is Topic.KIND and values and sum(any(map(str.isalpha, value)) for value in values) * 2 < len(values):
        return Topic.DETAIL  # "Ticket #"
    return None if role not in NAMING and values.count(row.cell(index)) * 3 > len(values) else role
