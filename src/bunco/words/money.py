"""Sums of money, as they are shown and as people type them."""

import re

from bunco.game.fields import Method
from bunco.game.money.cash_book import FEE

METHODS: dict[Method, str] = {"cash": "Cash", "check": "Check", "online": "Online"}
PAID: dict[Method | None, str] = {"cash": " in cash", "check": " by check", "online": " online", None: ""}

_PLAIN = r"(?P<whole>\d*|\d{1,3}(?:[, ]\d{3})+)(?:\.(?P<cents>\d{0,2}))?"
_CONTINENTAL = r"(?P<whole>\d+|\d{1,3}(?:[. ]\d{3})+),(?P<cents>\d{1,2})"
_SIGN = r"(?:\$|USD|DOLLARS?|BUCKS)"
_IN_CENTS = r"([0-9]{1,4}) ?(?:¢|CTS?|CENTS?|C)\.?"


def dollars(cents: int, exact: bool = False) -> str:
    whole, rest = divmod(abs(cents), 100)
    return f"{'−' * (cents < 0)}${whole:,}" + (f".{rest:02}" if rest or exact else "")


def label_of(what: str) -> str:
    return "Entry fees" if what == FEE else what


def cents_in(text: str) -> int | None:
    """Takes "$5", "5.50", "5,50", "1,000", "50¢" and "(20.00)". None if it is not dollars, or is ambiguous."""
    text = " ".join(text[:40].upper().split())
    if small := re.fullmatch(_IN_CENTS, text):
        return int(small[1])
    signed = re.fullmatch(rf"\+?([-−(]?) ?(?:US)?{_SIGN}? ?([-−]?)(.*?) ?{_SIGN}?\)?", text)
    number = signed and (re.fullmatch(_PLAIN, signed[3], re.ASCII) or re.fullmatch(_CONTINENTAL, signed[3], re.ASCII))
    if not (signed and number and (number["whole"] or number["cents"])):
        return None
    cents = 100 * int(re.sub(r"\D", "", number["whole"]) or 0) + int((number["cents"] or "").ljust(2, "0"))
    return -cents if signed[1] or signed[2] else cents


def prizes_part(fee: int, percent: float) -> str:
    """ "75%", or "$5" where a sum says it better."""
    cents = fee * percent / 100
    return dollars(round(cents)) if percent % 1 and fee and abs(cents - round(cents)) < 0.001 else f"{percent:g}%"
