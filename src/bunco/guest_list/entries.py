"""Take apart what people type on one line: bullets, commas, addresses and remarks."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bunco.guest_list import words
from bunco.guest_list.names import MAX_ENTRY, could_be_name, is_remark, starts_with_given_name, without_contacts
from bunco.running.guests.parties import guest_of, host_of
from bunco.running.names.same_person import parsed

_BULLET = re.compile(
    r"(?:[•◦▪▫■□●○‣⁃·☐☑☒✓✔✅➢➤►→\uf0a7\uf0b7]\ufe0f? ?|[-*+>–—] |\[[ xX]?\] ?"
    r"|\(?#?\d{1,4}(?:\.?\)|[.:](?!\d)| ?[-–—](?= ))\s?|#\d{1,4} |\(?[a-z]\) ){1,3}"
)
# These are bullets only when most lines have one: "50 Cent" and "a. j. lee" keep theirs.
_LOOSE_BULLET = re.compile(r"(?:\d{1,4}[ -]|[-*–]|[a-z]\. |o )(?=[^\W\d])")
# The semicolon of "&amp;" is not a separator.
_ENTITY = r"&(?:amp|nbsp|lt|gt|quot|apos|#\d{1,5});"
_QUOTED = re.compile(r'"((?:[^"]|"")*)"|“([^“”]*)”|\'(.*)\'')
_TRAILING = re.compile(r"(.+?)(?: ?[(\[]([^()\[\]]+)[)\]]|(?: [-–—]|[,:–—]) ?([^,:–—]+)| ([$€£] ?[\d.,]+))")
_PLUS = re.compile(
    r"([\W\d]*[^\W\d].*?)(?: \(?(?:\+ ?|plus |and |& )|\+)"
    r"(\d{1,2}(?: (?:guest|friend)s?)?|one|(?:a )?(?:guest|friend))\)?",
    re.I,
)
_TIMES = re.compile(r"([\W\d]*[^\W\d].*?)(?: [-–]|,)? \(?(?:[x×] ?(\d{1,2})|(\d{1,2}) (?:tickets?|seats?))\)?", re.I)
_PLUS_ONE = r"(?:\+ ?\d|plus[ -]?(?:one|1)|guest(?: ?#?\d)?|friend)"
_COMPANION = re.compile(rf"(.+?)(?:['’]s|(?<=s)['’]) {_PLUS_ONE}|{_PLUS_ONE} (?:of|for) (.+)", re.IGNORECASE)
_AND = re.compile(r" (?:&|and|\+|/) ", re.IGNORECASE)
_MAX_ASIDES = 4


class Style(NamedTuple):
    """The habits of a whole list, which settle what one line leaves open."""

    loose_bullets: bool
    surname_first: bool

    @classmethod
    def of(cls, lines: Sequence[str]) -> "Style":
        bulleted = sum(bool(_LOOSE_BULLET.match(line)) for line in lines)
        lefts = [_unbullet(line[:MAX_ENTRY]).partition(",")[0] for line in lines if line.count(",") == 1]
        surnames = sum(" " not in left and not starts_with_given_name(left) for left in lefts)
        return cls(bulleted > 1 and bulleted * 2 > len(lines), surnames > 0 and surnames * 2 >= len(lefts))

    def unbullet(self, text: str) -> str:
        if self.loose_bullets and (bullet := _LOOSE_BULLET.match(text)):
            return text[bullet.end() :]
        return _unbullet(text)


class Mention(NamedTuple):
    text: str  # what it was read from
    names: tuple[str, ...]
    extra: int = 0
    absent: str = ""
    money: str = ""  # the remarks that may say what was paid


def couple(text: str) -> list[str]:
    """Two guests in "Bob & Sue Ray" and "Mr and Mrs Ray", but one in "Tom & Jerry" and "Ray & Sons Ltd"."""
    *others, last = parts = _AND.split(text)
    if not others or host_of(text) or "(" in text or words.BUSINESS.search(words.fold(text)):
        return [text]
    if not all(map(could_be_name, parts)):
        return [text]
    surname = last.partition(" ")[2]
    if not surname:
        return parts if all(map(starts_with_given_name, parts)) else [text]
    # "Bob & Mary Ann Ray"
    if starts_with_given_name(surname) and " " in surname and not parsed(last).title:
        surname = surname.partition(" ")[2]
    return [*(part if " " in part else f"{part} {surname}" for part in others), last]


def _unbullet(text: str) -> str:
    bullet = _BULLET.match(text)
    return text[bullet.end() :].lstrip() if bullet else text


def split_outside_quotes(text: str, separators: str) -> Iterator[str]:
    piece = rf'(?:"[^"]{{0,200}}"|“[^”]{{0,200}}”|\([^()]{{0,200}}\)|{_ENTITY}|[^{separators}])+'
    return (found for match in re.finditer(piece, text) if (found := match[0].strip()))


def parse(line: str, style: Style, *, one_person: bool = False) -> Mention:
    """`one_person` leans toward "Last, First" where a comma could also separate two guests."""
    text, quoted = _unquote(without_contacts(style.unbullet(line)))
    text = text.strip(" ," if re.search(_ENTITY, text) else " ,;")
    extra, absent, money = 0, "", ""
    for _ in range(_MAX_ASIDES):
        if _COMPANION.fullmatch(text):
            break
        if plus := _PLUS.fullmatch(text):
            text, count = plus[1], plus[2].split()[0]
            extra += int(count) if count.isdecimal() else 1
        elif times := _TIMES.fullmatch(text):
            text = times[1]
            extra += max(int(times[2] or times[3]) - 1, 0)
        elif (trailing := _TRAILING.fullmatch(text)) and _is_aside(trailing):
            text, remark = trailing[1], trailing[2] or trailing[3] or ""
            money = f"{remark or trailing[4]} {money}"
            if says_absent(remark) or words.fold(remark) == "no":
                absent = remark
        elif marked := _marked_absent(text):
            text, absent = marked
        else:
            break
        text = text.strip(" ,-–—")
    if companion := _COMPANION.fullmatch(text):
        return Mention(line, names=(guest_of(companion[1] or companion[2]),), extra=extra, absent=absent, money=money)
    names = [name for each in _names(text, style, one_person or quoted) for name in couple(each)]
    return Mention(line, names=tuple(names), extra=extra, absent=absent, money=money)


def says_absent(text: str) -> bool:
    folded = words.fold(text)
    return bool(words.ABSENT.search(folded)) and not words.NOT_QUITE.search(folded)


def _marked_absent(text: str) -> tuple[str, str] | None:
    """The name and the remark, with no separator: "Ann Lee cancelled" or "CANCELLED Ann Lee"."""
    parts = text.split() if says_absent(text) and "," not in text else []
    for cut in range(1, min(len(parts), 8)):
        head, tail = " ".join(parts[:cut]), " ".join(parts[cut:])
        for name, remark in ((head, tail), (tail, head)):
            is_a_name = all(word[0].isupper() for word in name.split())  # and not "Ann's sister"
            if is_a_name and words.ABSENT.fullmatch(words.fold(remark)):
                return name.strip(":"), remark
    return None


def _is_aside(trailing: re.Match[str]) -> bool:
    remark = trailing[2] or trailing[3] or trailing[4]
    # "Ann Lee (2)" and "Ann Lee (table 3)" tell namesakes apart; in "Lee, N." and "Cash, Van" it is a name.
    if trailing[2] and re.fullmatch(r"(?:table )?\d+|guest|member", words.fold(remark)):
        return False
    if trailing[3] and " " not in trailing[1] and re.fullmatch(r"[A-Z]\.?|Cash|Guest|Ok|No", remark):
        return False
    if trailing[2] and _is_about_another(remark, trailing[1]):
        return False
    return is_remark(remark) or says_absent(remark) or _is_note(remark)


def _is_about_another(remark: str, name: str) -> bool:
    """In "Cy (sub, Di is out of town)" Cy is probably coming. The remark stays in the name, and is pointed out."""
    subject = re.search(rf"(\w+)(?: is| has)? {words.ABSENT.pattern}", words.fold(remark.rpartition(",")[2]))
    return bool(subject and subject[1] in words.GIVEN_NAMES - {"will", "may", *words.fold(name).split()})


def _is_note(remark: str) -> bool:
    """A remark that may mention another guest stays in the name, where the host will see it."""
    folded = words.fold(remark)
    somebody = words.COMPANION.search(folded) or words.GIVEN_NAMES & set(folded.split()) or not remark[1:].islower()
    return bool(words.NOTE.fullmatch(folded)) and not somebody


def _unquote(text: str) -> tuple[str, bool]:
    quoted = False
    # Outlook puts one kind of quote inside another.
    while match := _QUOTED.fullmatch(text):
        text, quoted = (match[1] or match[2] or match[3] or "").replace('""', '"').strip(), True
    return text, quoted


def _names(text: str, style: Style, one_person: bool) -> list[str]:
    parts: list[str] = []
    suffixes: list[str] = []
    for part in split_outside_quotes(text, ","):
        if parts and words.fold(part).replace(" ", "") in words.SUFFIXES:
            suffixes[-1] += f", {part}"
        else:
            parts.append(part)
            suffixes.append("")
    if len(parts) < 2:
        return [text] if text else []
    last_two = re.split(r"(?:^| )(?:and|&) ", parts[-1], maxsplit=1, flags=re.IGNORECASE)
    if len(parts) == 2 and not any(part.startswith('"') for part in parts):
        left, right = parts
        listed = len(last_two) == 2 and (starts_with_given_name(left) or " " in left)
        if not listed and _is_surname_first(left, right, style, one_person):
            return [f"{right} {left}{''.join(suffixes)}"]
        if not listed and " " not in right and not starts_with_given_name(right):
            return [text]
    if last_two[0] and " " not in last_two[0] and " " in last_two[-1] and " " in parts[0]:
        last_two = [parts[-1]]  # a couple
    names = [part + suffix for part, suffix in zip(parts[:-1], suffixes, strict=False)]
    names += [*last_two[:-1], last_two[-1] + suffixes[-1]]
    return [
        _names(inner, style, True)[0] if quoted and inner.strip(", ") else inner
        for inner, quoted in map(_unquote, names)
        if inner
    ]


def _is_surname_first(left: str, right: str, style: Style, one_person: bool) -> bool:
    sure = one_person or style.surname_first
    if starts_with_given_name(left):
        return sure and " " not in left
    if sure or " " not in left or " " not in right or left.split()[0].lower() in words.PARTICLES:
        return True
    # "García López, Ana María", but not "Priya Rao, Wei Chen".
    return all(word in words.GIVEN_NAMES or len(word) == 1 for word in words.fold(right).split())
