"""The game's terms, which every screen and page takes from here, and the words that a group puts in their place."""

import re
from functools import cached_property, lru_cache
from typing import Annotated, Literal, NamedTuple, Self

from pydantic import Field

from bunco.game.fields import Strict, Word
from bunco.game.limits import MAX_TABLES

Rolled = Literal["buncos", "minis", "wipeouts"]
Column = Literal["wins", "losses", "buncos", "minis", "wipeouts", "points"]


class Term(str):
    """A word as it stands in mid-sentence, which knows its other forms."""

    _plural: str | None

    def __new__(cls, word: str, plural: str | None = None) -> Self:
        term = super().__new__(cls, word)
        term._plural = plural
        return term

    @cached_property
    def many(self) -> "Term":
        return Term(self._plural or _plural_of(str(self)))

    @cached_property
    def a(self) -> "Term":
        """Nobody rolls "a Snake Eyes". Where spelling does not tell "a" from "an", "one" fits either."""
        if self == self.many:
            return self
        unsure = re.match("u|eu|one|ho[nu]|[^a-z]", self, re.IGNORECASE)
        return Term(f"{'one' if unsure else 'an' if self[0].lower() in 'aeio' else 'a'} {self}")

    @cached_property
    def cap(self) -> "Term":
        """To open a sentence or a heading."""
        return Term(self[0].upper() + self[1:])


def _plural_of(word: str) -> str:
    if re.search(r"\b[Dd]ie$", word):
        return f"{word[:-1]}ce"
    if re.search("(?:ss|ch|sh|x|z)$", word):
        return f"{word}es"
    return word if word.endswith("s") else re.sub("(?<=[^aeiou])y$", "ie", word) + "s"


class Words(Strict):
    """A group's own words. Write "goose/geese" for an irregular plural."""

    bunco: Word = "Bunco"
    bell: Word = "bell"
    mini: Word = "mini"
    wipeout: Word = "wipeout"
    foam_die: Word = "foam die"
    game: Word = "game"
    speaker: Word = "Speaker"
    head_table: Word = "head table"
    tables: Annotated[tuple[Word, ...], Field(max_length=MAX_TABLES)] = ()  # from the head table down


class Terms(NamedTuple):
    bunco: Term
    bell: Term
    mini: Term
    wipeout: Term
    foam_die: Term
    game: Term
    speaker: Term
    head_table: Term
    tables: tuple[str, ...]

    @property
    def _verb(self) -> tuple[str, str, str]:
        """Bells and chimes are rung. A gong, a horn or anything else is sounded."""
        is_rung = re.search("(?:bell|chime|triangle)s?$", self.bell, re.IGNORECASE)
        return ("ring", "rang", "rung") if is_rung else ("sound", "sounded", "sounded")

    @property
    def ring(self) -> Term:
        """As in "ring the bell" or "sound the gong". The next three are its other forms."""
        return Term(f"{self._verb[0]} the {self.bell}")

    @property
    def rang(self) -> Term:
        return Term(f"{self._verb[1]} the {self.bell}")

    @property
    def bell_rings(self) -> Term:
        return Term(f"the {self.bell} {self._verb[0]}{'' if self.bell == self.bell.many else 's'}")

    @property
    def bell_has_rung(self) -> Term:
        return Term(f"the {self.bell} {'have' if self.bell == self.bell.many else 'has'} {self._verb[2]}")

    @property
    def mini_bunco(self) -> Term:
        """For sentences, where "a mini" alone would puzzle a newcomer. A group's own word is used as it is."""
        return Term(f"mini {self.bunco}") if self.mini == "mini" else self.mini

    @property
    def first_table(self) -> str:
        """For labels that go through `fill`, which can't call a method."""
        return self.the_table(1)

    def table(self, number: int) -> Term:
        return _as_a_table(self.tables[number - 1]) if number <= len(self.tables) else Term(f"table {number}")

    def the_table(self, number: int) -> str:
        """As in "go to the High table", but "go to table 2"."""
        name = self.table(number)
        return name if name.lower().startswith("table ") else f"the {name}"

    def short(self, number: int) -> str:
        """A table's name or number, where it is plain that a table is meant."""
        return self.tables[number - 1] if number <= len(self.tables) else str(number)

    def several(self, numbers: list[int]) -> str:
        return self.table(numbers[0]) if len(numbers) == 1 else f"tables {', '.join(map(self.short, numbers))}"

    def when(self, game: int, round: int) -> Term:
        return Term(f"{self.game} {game}, round {round}")

    def mark(self, column: Column) -> Term:
        """What one mark in that column of a score sheet is."""
        return _MARKS.get(column) or {"buncos": self.bunco, "minis": self.mini, "wipeouts": self.wipeout}[column]

    def heading(self, column: Column) -> Term:
        return self.mark(column).many.cap

    def fill(self, text: str) -> str:
        """Puts the terms into a label that is declared before any night exists, as in "Points for {t.mini.a}"."""
        return text.format(t=self)


_MARKS = {"wins": Term("win"), "losses": Term("loss"), "points": Term("point")}


def _without_the(name: str) -> str:
    """Our sentences bring their own "the", so a table named "The Queens" is "the Queens table" in them."""
    return re.sub(r"^the\s+(?=\S)", "", name, flags=re.IGNORECASE)


def _as_a_table(name: str) -> Term:
    name = _without_the(name)
    return Term(name if "table" in name.lower() else f"{name} table")


def _term(word: str) -> Term:
    one, _, many = (_without_the(part.strip()) for part in word.partition("/"))
    return Term(one, many) if one else Term(word)


@lru_cache(64)
def terms_of(words: Words) -> Terms:
    terms = {field: _term(getattr(words, field)) for field in Terms._fields if field != "tables"}
    if words.tables and words.head_table == Words().head_table:
        terms["head_table"] = _as_a_table(words.tables[0])
    return Terms(**terms, tables=words.tables)


USUAL = terms_of(Words())
