"""When two ways of writing a name mean the same person. Every list, search and form asks here."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import Generic, NamedTuple, TypeVar

T = TypeVar("T")

_LONGEST = 400  # more than any name, and quick to normalize
_MENS = {"mr", "sir", "lord", "fr", "father", "uncle", "grandpa"}
_WOMENS = {"mrs", "ms", "miss", "mme", "mlle", "dame", "lady", "sister", "aunt", "auntie", "grandma"}
_TITLES = {*_MENS, *_WOMENS, "mx", "dr", "doctor", "prof", "professor", "rev", "revd", "reverend", "pastor", "rabbi"}
_PARTICLES = {"van", "von", "de", "del", "della", "di", "da", "du", "la", "le", "st", "o", "mc", "mac"}
_SUFFIXES = {"jr", "sr", "ii", "iii", "iv", "md", "phd", "rn", "esq"}
# Accents, and the apostrophes that Unicode does not class as punctuation.
_UNSAID = re.compile("[\u0300-\u036f`\u02b9-\u02bf]")
# Letters such as ø, ł and æ have no accent to take off, but Unicode's names for them give the plain ones.
_PLAIN = re.compile(r"LATIN SMALL (?:LETTER|LIGATURE) (?:DOTLESS )?([A-Z]{1,2})(?: WITH .*)?")
_SPELLED_OUT = {"ð": "d", "þ": "th"}


@lru_cache(4096)
def _plain(letter: str) -> str:
    if _UNSAID.match(letter) or unicodedata.category(letter)[0] in "PZ" or unicodedata.category(letter) in ("Cc", "Cf"):
        return ""
    named = _PLAIN.fullmatch(unicodedata.name(letter, ""))
    return named[1].lower() if named else _SPELLED_OUT.get(letter, letter)


def folded(text: str) -> str:
    """Without case, accents, punctuation or spaces."""
    return "".join(map(_plain, unicodedata.normalize("NFKD", text[:_LONGEST]).casefold()))


class ParsedName(NamedTuple):
    title: str  # folded; empty if there is none
    words: tuple[str, ...]  # as written, in the order in which they are said
    keys: tuple[str, ...]  # the same, folded
    suffixes: int  # how many of them came after a comma, as Jr. does

    @property
    def key(self) -> str:
        """A title tells people apart only where there is just a surname: Miss Kemp is not Mr Kemp."""
        # Spaces do not count, but an initial does: Jan E. is not Jane.
        letters = "".join(f"{key}." if len(key) == 1 and key != "o" else key for key in self.keys)
        if not any(map(str.isalpha, letters)):
            return " ".join(self.words)
        return self.title + letters if len(self.words) == 1 else letters

    @property
    def surname(self) -> str:
        named = self.words[: len(self.words) - self.suffixes]
        proper = [word for word in named if folded(word) not in _SUFFIXES]
        return (proper or self.words or [""])[-1]

    @property
    def first_name(self) -> str | None:
        """None if it is not given, or is only an initial."""
        first = self.words[0] if self.words else ""
        only_a_surname = self.title and (len(self.words) == 1 or self.keys[0] in _PARTICLES)
        return None if only_a_surname or len(first) < 2 or first.endswith(".") else first


@lru_cache(20_000)
def parsed(name: str) -> ParsedName:
    """Reads "Mrs Nell Ashby", "Ashby, Nell" and "Nell Ashby, Jr." alike."""
    parts = [part.split() for part in name.split(",") if part.strip()]
    # In "Lee, ANN" the capitals are a first name, since no other has been given.
    is_complete = len(parts) > 2 or any(folded(word) not in _PARTICLES for word in (parts or [[]])[0][:-1])
    suffixes = [word for part in parts[1:] for word in part if _is_suffix(word, is_complete and not name.isupper())]
    parts[1:] = filter(None, ([word for word in part if word not in suffixes] for part in parts[1:]))
    words = [*(word for part in (parts[::-1] if len(parts) == 2 else parts) for word in part), *suffixes]
    title = ""
    while len(words) > 1 and (folded(words[0]) in _TITLES or (title and words[0] in ("and", "&"))):
        title += folded(words.pop(0))
    return ParsedName(title=title, words=tuple(words), keys=tuple(map(folded, words)), suffixes=len(suffixes))


def _is_suffix(word: str, by_capitals: bool) -> bool:
    """Letters after a name, such as DDS, are told from a first name by their capitals."""
    return folded(word) in _SUFFIXES or (word.isupper() and len(folded(word)) > 2 and by_capitals)


def as_written(name: str) -> str:
    """Names that are alike even in this cannot be told apart by eye."""
    return " ".join(name.split()).casefold()


def _titles_clash(one: ParsedName, other: ParsedName) -> bool:
    titles = {one.title, other.title}
    return bool(titles & _MENS and titles & _WOMENS)


def same_person(one: str, other: str) -> bool:
    """A title may be left off, but Mr Pat Jones is not Mrs Pat Jones."""
    a, b = parsed(one), parsed(other)
    return a.key == b.key and not _titles_clash(a, b)


def fits(search: str, name: str) -> bool:
    """Whether somebody who has typed this much may be looking for that name."""
    wanted, found = parsed(search), parsed(name)
    said = " ".join((found.title, *found.keys))
    run_together = "".join(wanted.keys)
    if _titles_clash(wanted, found):
        return False
    if not run_together:
        return search.strip() in name
    return all(key in said for key in wanted.keys) or any(
        "".join(found.keys[start:]).startswith(run_together) for start in range(len(found.keys))
    )


class People(Generic[T]):
    """Anything filed under people's names."""

    def __init__(self, entries: Iterable[tuple[str, T]] = ()) -> None:
        self._filed: dict[str, list[tuple[str, T]]] = {}
        for name, value in entries:
            self.add(name, value)

    def add(self, name: str, value: T) -> None:
        self._filed.setdefault(parsed(name).key, []).append((name, value))

    def called(self, name: str) -> list[T]:
        """Those who are that person. If there are several, those whose names are written most like it."""
        found = [entry for entry in self._filed.get(parsed(name).key, ()) if same_person(name, entry[0])]
        exact = [entry for entry in found if as_written(entry[0]) == as_written(name)]
        titled_alike = [entry for entry in found if parsed(entry[0]).title == parsed(name).title]
        return [value for _, value in exact or titled_alike or found]
