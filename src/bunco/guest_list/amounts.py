"""Counts and sums of money, as lists write them, and how the money was paid."""

import re

from bunco.game.fields import Method
from bunco.game.limits import MAX_CENTS
from bunco.guest_list.words import YES, fold
from bunco.words.money import cents_in

_OTHER_MONEY = re.compile(r"[€£¥]|\b(?:EUR|GBP|CAD|AUD|NZD|CHF|MXN)\b|\b(?:CA?|AU?|NZ)\$", re.IGNORECASE)
_METHODS: dict[Method, str] = {
    "cash": r"\bcash\b(?! app)",
    "check": r"\bche(?:ck|que)\b(?! in)",
    "online": r"\b(?:online|card|credit|venmo|paypal|zelle|cash app)\b",
}
_SAYS_PAID = re.compile(
    r"(?:\d+ )*(?:(?:pre)?paid|pd|cash|che(?:ck|que)|venmo|paypal|zelle)(?: (?:\d+|paid|in|full"
    r"|by|via|with|cash|che(?:ck|que)|card|online|venmo|paypal|zelle))*"
)
_NUMBERS = ("none", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def count_in(cell: str) -> int | None:
    """Negative for a refund."""
    if digits := re.fullmatch(r"['+x]?\s?(-?\d{1,9})(?:[.,]0{1,2})?(?:\s?[a-z(][^\d]*)?", cell[:80].strip().lower()):
        return int(digits[1])
    if (word := fold(cell)) in _NUMBERS:
        return _NUMBERS.index(word)
    return 1 if YES.match(word) or word == "just me" else 0 if word in ("no", "n", "false") else None


def amount_in(cell: str) -> int | None:
    """In any currency, which is enough to tell a payment from a refund. "$35 cash" and "Paid $35" are 35."""
    cents = cents_in(_OTHER_MONEY.sub("", cell[:40]))
    if cents is None and len(sums := re.findall(r"\$ ?\d[\d,]*(?:\.\d\d)?", cell[:80])) == 1 and says_paid(cell):
        cents = cents_in(sums[0])
    return cents if cents is None or abs(cents) <= MAX_CENTS else None


def says_paid(remark: str) -> bool:
    """Only a remark that is nothing else: "paid $35", "cash" or "pd by check", but not "paid?" or "needs a card"."""
    folded = fold(remark)
    return "?" not in remark and bool(re.search("[a-z]", folded)) and bool(_SAYS_PAID.fullmatch(folded))


def pays_later(cell: str) -> bool:
    return bool(re.search(r"\b(?:door|later|invoice|on the (?:day|night)|offline)\b", fold(cell)))


def is_dollars(cell: str) -> bool:
    return not _OTHER_MONEY.search(cell[:40])


def method_in(text: str) -> Method | None:
    return next((method for method, said in _METHODS.items() if re.search(said, fold(text))), None)


def shared(cents: int, seats: int) -> list[int]:
    """The first seats take the odd cents."""
    each, odd = divmod(cents, seats)
    return [each + (seat < odd) for seat in range(seats)]
