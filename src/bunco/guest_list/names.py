"""Tidy one piece of text, and judge whether it could be a name."""

import re
import unicodedata

from bunco.game.limits import MAX_NAME
from bunco.guest_list import words

# Room for a name with its email, phone and a note. Longer text never reaches the costlier patterns.
MAX_ENTRY = 5 * MAX_NAME
UNREADABLE = "\ufffd"

EMAIL = re.compile(r"(?<![\w.+%'-])(?:mailto:)?[\w.+%'-]+@\w[\w.-]*")
_PHONE = re.compile(r"\+?\(?\d(?:[ ()./–‑-]{0,3}\d){6,}(?: ?(?:x|ext\.?) ?\d+)?", re.IGNORECASE)
_DATE = re.compile(r"(?:20\d\d-\d\d-\d\d|\d\d?[/.]\d\d?[/.]20\d\d)(?: \d\d?)?")
_LINK = re.compile(r"(?:https?://|www\.)\S+")
_CONTACT = re.compile(
    r"(?:\b(?:e-?mail|phone|ph|tel|cell|mobile|home|work)[:.] ?|\b(?:e-?mail|phone|tel|cell) )?"
    r"[<(\[]? ?\0(?: ?[>)\]])?(?: ?\((?:cell|mobile|home|work|[chw])\))?",
    re.IGNORECASE,
)
_EDGES = " ,;:|/-–—"
_NO_WORDS = re.compile(r"[\d\s.,:;/\\$€£%#*_~+()\[\]=|?!`'\"•·–—─-]*")
_SURROGATE = re.compile("[\ud800-\udfff]")
# Joiners are part of the spelling in Persian, in Indic scripts and in emoji.
_INVISIBLE = re.compile(
    "\x1b\\[[0-9;]*m|"  # a terminal's color codes
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069"
    "\ufeff\ufffc\ufffe\uffff]"
)


def clean(text: str) -> str:
    # Normalizing is quadratic in a word's length, and a very long word is no name anyway.
    parts = _INVISIBLE.sub("", _SURROGATE.sub(UNREADABLE, text)).split()
    return " ".join(unicodedata.normalize("NFC", part) if len(part) <= MAX_ENTRY else part for part in parts)


def without_contacts(text: str) -> str:
    """Clean text less its email addresses, phone numbers and links, and their brackets and labels."""
    marked = _PHONE.sub("\0", _LINK.sub("\0", EMAIL.sub("\0", text)))
    if marked == text:
        return text
    # Again, since taking one out can bring two runs of digits together.
    return without_contacts(clean(_CONTACT.sub(" ", marked)).replace(" ,", ",").strip(_EDGES))


def _unless_a_date(digits: re.Match[str]) -> str:
    return digits[0] if _DATE.fullmatch(digits[0]) else "(number)"


def shown(text: str) -> str:
    """Text for the preview: short, and with nobody's email or phone number in it."""
    text = _PHONE.sub(_unless_a_date, EMAIL.sub("(email)", clean(text[: 2 * MAX_ENTRY])))
    return text if len(text) <= 2 * MAX_NAME else text[: 2 * MAX_NAME] + "…"


def has_words(text: str) -> bool:
    # Whoever signs up as "=1+1" is still a guest.
    return not _NO_WORDS.fullmatch(text) or bool(re.match(r"[=+-]\d+[+*]\d", text))


def is_remark(text: str) -> bool:
    """Whether text is what people write beside a name: a number, a price, "paid", "table 3"."""
    return not has_words(text) or bool(words.REMARK.fullmatch(words.fold(text)))


def could_be_name(text: str) -> bool:
    text = without_contacts(clean(text[:MAX_ENTRY]))
    digits = sum(map(str.isdigit, text))
    return 1 < len(text) <= MAX_NAME and digits <= 2 and text.count(" ") < 7 and not is_remark(text)


def starts_with_given_name(text: str) -> bool:
    return words.fold(text[:MAX_NAME]).partition(" ")[0] in words.GIVEN_NAMES
