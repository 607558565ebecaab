"""The groups' part of the database. Every method blocks."""

import json
import sqlite3
from collections.abc import Callable, Sequence
from contextlib import suppress

from bunco.game.errors import Refused
from bunco.group.facts import Fact, History, fact_line, read_fact
from bunco.group.old_books import OldBook


class GroupTables:
    def __init__(
        self, connection: Callable[[], sqlite3.Connection], new_id: Callable[[str | None], int | None]
    ) -> None:
        self._connection, self._new_id = connection, new_id

    def facts(self) -> dict[int, list[Fact]]:
        """By group. One that cannot be read is left out, and comes back from the group's backup."""
        sql = self._connection()
        found: dict[int, list[Fact]] = {id: [] for (id,) in sql.execute("SELECT id FROM groups")}
        for group, line in sql.execute("SELECT group_id, CAST(fact AS TEXT) FROM facts"):
            with suppress(Refused, KeyError):
                found[group].append(read_fact(line))
        return found

    def add(self, group: int | None, facts: Sequence[Fact], absorbed: Sequence[int] = ()) -> int:
        """Adds facts to `group`, or to a new group if it is None. The `absorbed` groups are merged into it."""
        sql = self._connection()
        with sql:
            sql.execute("BEGIN IMMEDIATE")
            begin = "INSERT OR REPLACE INTO groups (id, name) VALUES (?, '')"
            id = group or int(
                sql.execute(begin, (self._new_id(min(History(facts).uids, default=None)),)).lastrowid or 0
            )
            sql.executemany("INSERT OR REPLACE INTO facts VALUES (?, ?, ?)", [(id, f.id, fact_line(f)) for f in facts])
            for other in absorbed:
                sql.execute("UPDATE nights SET group_id = ? WHERE group_id = ?", (id, other))
                sql.execute("DELETE FROM facts WHERE group_id = ?", (other,))
                sql.execute("DELETE FROM groups WHERE id = ?", (other,))
        return id

    def old_books(self) -> dict[int, OldBook | None]:
        """Of the groups that an earlier Bunco kept. None for one that cannot be read."""
        found: dict[int, OldBook | None] = {}
        for id, text in self._connection().execute("SELECT id, CAST(book AS TEXT) FROM groups WHERE book NOT NULL"):
            found[id] = None
            with suppress(ValueError):
                found[id] = OldBook.model_validate_json(text)
        return found

    def forget_old_book(self, group: int) -> None:
        self._connection().execute("UPDATE groups SET book = NULL WHERE id = ?", (group,))

    def news(self, group: int) -> list[list[str]]:
        """What each of the latest files changed, latest first."""
        for (text,) in self._connection().execute("SELECT news FROM groups WHERE id = ?", (group,)):
            with suppress(ValueError, TypeError):
                return [list(map(str, report)) for report in json.loads(text)]
        return []

    def set_news(self, group: int, reports: Sequence[Sequence[str]]) -> None:
        self._connection().execute("UPDATE groups SET news = ? WHERE id = ?", (json.dumps(reports), group))

    def rivals(self) -> list[tuple[int, str, bytes]]:
        """Other laptops' versions of nights, which wait for the host's choice: an id, the night's uid, and a file."""
        return list(self._connection().execute("SELECT id, night, CAST(file AS BLOB) FROM rivals ORDER BY id"))

    def add_rival(self, night: str, file: bytes) -> None:
        self._connection().execute("INSERT INTO rivals (night, file) VALUES (?, ?)", (night, file))

    def drop_rival(self, id: int) -> None:
        self._connection().execute("DELETE FROM rivals WHERE id = ?", (id,))
