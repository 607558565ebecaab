"""Collect the guests, and a reason for everything that is not one."""

import re
from collections.abc import Sequence
from typing import Any

from bunco.game.fields import Method
from bunco.game.limits import MAX_NAME, MAX_PLAYERS
from bunco.guest_list import words
from bunco.guest_list.amounts import amount_in, method_in, says_paid, shared
from bunco.guest_list.entries import Mention, says_absent
from bunco.guest_list.headings import is_heading
from bunco.guest_list.model import MAX_ROWS, Guest, GuestList, Skipped, too_large, too_long
from bunco.guest_list.names import EMAIL, UNREADABLE, has_words, shown, starts_with_given_name, without_contacts
from bunco.guest_list.questions import ListQuestion
from bunco.running.guests.parties import guest_of, host_of

MAX_OVERLONG = 1_000

TITLE = "This looks like a title, not a name."
HEADING = "This looks like a heading, not a name."
ABOVE = "This comes before the list starts."
STRUCK = "Not coming: the name is crossed out."
TOTAL = "This is a total, not a name."
NO_NAME = "There's no name in this row."
ONLY_EMAIL = "This row has an email address, but no name."
TOO_LONG = f"This is too long for a name. A name can have {MAX_NAME} characters at most."
GARBLED = "We couldn't read some letters of this name. Please type it in yourself."


def not_coming(mark: str) -> str:
    return mark if mark == STRUCK else f"Not coming: the list says “{shown(mark)}”."


class Collector:
    def __init__(self) -> None:
        self.guests: list[Guest] = []
        self._skipped: list[Skipped] = []
        self._questions: list[ListQuestion] = []
        self._stems: set[str] = set()  # a second Ann Lee may be written "Ann Lee (2)"
        self._overlong = 0
        # The heading, such as "Waiting list", over guests who are not coming.
        self._absent_section = ""

    def done(self) -> GuestList:
        return GuestList(tuple(self.guests), skipped=tuple(self._skipped), asked=tuple(self._questions))

    def skip(
        self,
        row: int,
        text: str,
        reason: str,
        names: Sequence[str] = (),
        cancelled: bool = False,
        refunded: bool = False,
    ) -> None:
        if len(self._skipped) >= MAX_ROWS:
            raise too_long()
        # Prose is slow to take apart, and nobody would read such a preview.
        self._overlong += reason == TOO_LONG
        if self._overlong > MAX_OVERLONG:
            raise too_large(f"More than {MAX_OVERLONG:,} rows of this list are too long to be names.")
        usable = tuple(name for name in names if not _problem(name))
        self._skipped.append(
            Skipped(row, text=shown(text), reason=reason, names=usable, cancelled=cancelled, refunded=refunded)
        )

    def skip_furniture(self, row: int, text: str, reason: str) -> None:
        if reason == HEADING:
            self._absent_section = text.rstrip(":") if says_absent(text) or words.fold(text) == "no" else ""
        self.skip(row, text, reason, [without_contacts(text)] if reason == TITLE else [])

    def add(self, row: int, entry: Mention) -> list[str]:
        """Add whoever `entry` names, and return those names."""
        if mark := entry.absent or self._absent_section:
            names = [*entry.names, *[guest_of(name) for name in entry.names[-1:]] * entry.extra]
            self.skip(row, entry.text, not_coming(mark), names, True, bool(words.REFUNDED.search(words.fold(mark))))
            return []
        if not entry.names:
            self.skip(row, entry.text, ONLY_EMAIL if EMAIL.search(entry.text) else NO_NAME)
        first = len(self.guests)
        added = [name for name in entry.names if self.add_name(row, name)]
        for name in added:
            if re.search(r" (?:&|and) ", name, re.IGNORECASE) and not host_of(name):
                self._questions.append(
                    ListQuestion(f"Is “{name}” one guest? If it's two, put a semicolon (;) between the names.", row=row)
                )
            elif "(" in name and says_absent(name):
                self._questions.append(ListQuestion(f"Is “{name}” coming? If not, uncheck that row.", row=row))
            elif (numbered := re.fullmatch(r"(.+) \(([2-9])\)", name)) and numbered[1] not in self._stems:
                self._questions.append(
                    ListQuestion(
                        f"Is “{name}” {numbered[2]} guests? If so, type each name, with a semicolon (;) between them.",
                        row=row,
                    )
                )
            self._stems.add(name.partition(" (")[0])
        if added:
            self.add_guests_of(row, added[-1], entry.extra)
        if says_paid(entry.money):
            self.mark_paid(first, amount_in(entry.money), method_in(entry.money))
        return added

    def mark_paid(self, first: int, cents: int | None, method: Method | None, **more: Any) -> None:
        """Splits the sum among the guests from index `first` on."""
        guests = self.guests[first:]
        parts = [None] * len(guests) if cents is None or not guests else shared(cents, len(guests))
        self.guests[first:] = [
            g._replace(paid=True, cents=part, method=method, **more) for g, part in zip(guests, parts, strict=True)
        ]

    def add_guests_of(self, row: int, name: str, count: int) -> None:
        for _ in range(count):
            self.add_name(row, guest_of(name))

    def add_name(self, row: int, name: str) -> bool:
        if problem := _problem(name):
            self.skip(row, name, problem)
            return False
        if len(self.guests) >= MAX_PLAYERS:
            raise too_long()
        self.guests.append(Guest(name, row=row))
        return True


def furniture(text: str, at_top: bool) -> str:
    """Why a line is no guest, if it is a title, a heading, a total or a greeting."""
    folded = words.fold(text)
    if words.TOTAL.fullmatch(folded):
        return TOTAL
    if text.endswith(":") or words.SECTION.fullmatch(folded) or words.ABSENT.fullmatch(folded):
        return HEADING
    if is_heading(text) and (at_top or not folded.startswith("guest") or folded == "guests"):
        return "" if re.search(r"\d", text) else HEADING  # "Player 1" stands for somebody
    if at_top and words.CONTACT_HEADING.fullmatch(folded):
        return HEADING
    return NO_NAME if words.COURTESY.fullmatch(folded) else TITLE if at_top and is_title(text) else ""


def is_title(text: str) -> bool:
    if text.startswith("# "):
        return True
    # An address or a phone number can hold a year, or any word.
    folded = words.fold(shown(text))
    if "(email)" in shown(text) or "(number)" in shown(text) or text.count(",") > 2:
        return False
    title = words.TITLE.search(folded)
    if title and (starts_with_given_name(text) or "(" in text or "+" in text):
        # "Mary's Bunco Night" is a title; "Ann Lee (new to Bunco)" is a guest.
        lead = words.fold(re.split(r"[(+,]| [-–—] ", text)[0])
        return title.start() == 0 or bool(re.search(r"bun[ck]o|guest list", lead))
    return bool(title)


def _problem(name: str) -> str | None:
    if len(name) > MAX_NAME:
        return TOO_LONG
    if UNREADABLE in name:
        return GARBLED
    if not has_words(name) or words.PLACEHOLDER.fullmatch(words.fold(name)):
        return NO_NAME
    return None
