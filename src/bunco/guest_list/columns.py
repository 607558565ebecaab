"""Each column's role: chosen by the host, inferred from its heading and cells, or asked about."""

from collections.abc import Mapping

from bunco.guest_list import words
from bunco.guest_list.amounts import count_in
from bunco.guest_list.entries import says_absent
from bunco.guest_list.headings import NAMING, Layout
from bunco.guest_list.model import ROLES
from bunco.guest_list.names import shown
from bunco.guest_list.questions import Asker, ListQuestion
from bunco.guest_list.values import A_DATE, BLANK, means_a_seat, means_coming, value_of

_BY_TOPIC = {"rsvp": "coming", "status": "coming", "cancelled": "coming", "event": "kind", "order": "party"}
_COUNTS = {
    "quantity": "All the players, including the person named",
    "extra": "Extra guests, besides the person named",
    "unused": "Something else, not players",
}
_MARKS = {"coming": "Yes, it says who is coming", "unused": "No, it's about something else"}


def column_roles(layout: Layout, naming: Mapping[int, str], asker: Asker) -> dict[int, str]:
    roles = {index: naming.get(index) or _by_topic(layout, index) for index in layout.keys}
    for index in layout.having("quantity")[1:]:
        roles[index] = "unused"
    known = dict(roles)
    for index, key in layout.keys.items():
        said = asker.answers.get(f"role {key}")
        doubt = None if index in naming else _doubt(layout, index, known)
        if doubt and (said in doubt[0].options or said not in ROLES):
            samples = ", ".join(list(dict.fromkeys(shown(cell)[:20] for cell in layout.under(index)[:50]))[:4])
            said = asker.ask(doubt[0]._replace(key=f"role {key}", about=f"Your list says: {samples}"), *doubt[1:])
        roles[index] = said if said in ROLES else roles[index]
    return roles


def _by_topic(layout: Layout, index: int) -> str:
    topic, cells = layout.topics.get(index), set(layout.under(index))
    role = _BY_TOPIC.get(topic or "", topic if topic in ROLES and topic not in NAMING else "unused")
    if words.ANOTHER_OCCASION.search(words.fold(layout.header.cell(index))) and role in ("coming", "unused"):
        return "unused"
    if (role in ("quantity", "extra") and not any(map(count_in, cells))) or (topic == "event" and len(cells) < 2):
        return "unused"
    said = (words.fold(cell) for cell in cells if len(cell) <= 30 and role in ("unused", "paid", "note"))
    is_off = (words.ABSENT_WITH_A_DATE.fullmatch(text) or (role == "paid" and words.VOID.search(text)) for text in said)
    return "coming" if any(is_off) or (role == "note" and any(map(says_absent, cells))) else role


def _doubt(layout: Layout, index: int, roles: Mapping[int, str]) -> tuple[ListQuestion, str, bool] | None:
    """A question about a column that may count seats or say who is coming, with a guess and whether that is sure."""
    topic, heading, cells = layout.topics.get(index), layout.heading(index), layout.under(index)
    statuses = [other for other, role in roles.items() if role == "coming" and layout.topics.get(other) != "note"]
    counts = ListQuestion(f"What do the numbers under “{heading}” count?", options=_COUNTS)
    is_counted = "quantity" in roles.values()
    if roles[index] != "unused" or (topic != "tickets" and words.ANOTHER_OCCASION.search(words.fold(heading))):
        return None
    if topic == "tickets" and not is_counted and any(map(count_in, cells)):
        is_a_seat, sure = means_a_seat(heading)
        return counts, "quantity" if is_a_seat else "unused", sure
    if topic == "guests" and not is_counted and any(map(count_in, cells)):
        # If someone who is coming has 0, the column counts only extra guests.
        coming = (r for r in layout.body if all(all(means_coming(layout.topics.get(i), r.cell(i))) for i in statuses))
        has_none = any(len(row.filled) > 1 and count_in(row.cell(index) or "0") == 0 for row in coming)
        return counts, "extra" if has_none else "quantity", has_none
    if topic or not cells:
        return None
    numbers_the_rows = is_a_counter(cells) and len(cells) > 2
    if all(cell[0].isdigit() and count_in(cell) in range(13) for cell in cells):
        return None if is_counted or numbers_the_rows or set(cells) == {"1"} else (counts, "unused", False)
    # It matters if it has a word that a status or a ticket might have, and does not say the same of everyone.
    said = {row.cell(index)[:60] for row in layout.body[:200]}
    is_about_coming = bool(words.ATTENDANCE.search(words.fold(heading))) or says_absent(heading)
    is_a_no = any((False, True) in (means_coming("status", cell), means_a_seat(cell)) for cell in said)
    is_an_answer = any(means_coming("rsvp", cell)[1] for cell in said if value_of(cell) not in (BLANK, A_DATE))
    to_play = [bool(words.TO_PLAY.search(words.fold(cell))) for cell in said if cell]
    sets_some_apart = len(said) < 7 and (is_a_no or (any(to_play) and not all(to_play)))
    if len(said) > 1 and ((is_an_answer and (is_about_coming or not statuses)) or sets_some_apart):
        return ListQuestion(f"Does “{heading}” say who is coming?", options=_MARKS), "unused", False
    return None


def is_a_counter(cells: list[str]) -> bool:
    """It only numbers the rows, and so changes when they move."""
    return set(cells) == {str(number + 1) for number in range(len(cells))} and cells[:1] == ["1"]
