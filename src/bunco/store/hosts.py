"""A shared server's list of hosts, and of which one each address belongs to. It holds nothing of their nights."""

import hashlib
import secrets
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from bunco.store.folder import FolderError, refuse_if_half_restored
from bunco.store.migrations import migrate

FILE = "hosts.db"
GROUP_KEY = "group-"  # the prefix of a group's key

# An id is never used twice, so an old link or folder cannot come to mean another host.
_STEPS = (
    """
    CREATE TABLE hosts (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        key_digest BLOB UNIQUE, -- NULL once removed, until the folder has gone
        salt BLOB NOT NULL,
        name TEXT NOT NULL,
        created_at REAL NOT NULL,
        used_at REAL NOT NULL
    );
    CREATE TABLE codes (code TEXT PRIMARY KEY, host INTEGER NOT NULL) WITHOUT ROWID;
    CREATE INDEX codes_by_host ON codes (host);
    CREATE TABLE groups (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        host INTEGER NOT NULL,
        key TEXT NOT NULL UNIQUE,
        name TEXT NOT NULL DEFAULT '',
        uid TEXT
    );
    CREATE INDEX groups_by_host ON groups (host);
    CREATE TABLE expiry (days INTEGER NOT NULL, since REAL NOT NULL, running_at REAL NOT NULL);
    """,
)
_A_DAY = 24 * 3600


class Host(NamedTuple):
    id: int
    salt: bytes
    name: str  # the operator's own note
    created_at: float
    used_at: float


class SharedGroup(NamedTuple):
    id: int
    host: int
    key: str
    name: str


def _digest(key: str) -> bytes:
    return hashlib.sha256(key.encode(errors="replace")).digest()


def _new_key() -> str:
    return secrets.token_hex(16)


class Hosts:
    """Nothing is cached, so the server sees at once what the operator's commands do. Reads never wait; writes block."""

    def __init__(self, path: Path) -> None:
        self.path = path = path.absolute()
        refuse_if_half_restored(path)
        if (path / "bunco.db").exists():
            raise FolderError(f"{path} holds one host's nights. A shared server needs a folder of its own.")
        try:
            path.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._reader = self._connect()
            self._reader.execute("PRAGMA journal_mode = WAL")
            migrate(self._reader, _STEPS)
        except (OSError, sqlite3.Error) as error:
            raise FolderError(f"Bunco cannot use {path / FILE}: {error}.") from None

    def _connect(self) -> sqlite3.Connection:
        return sqlite3.connect(self.path / FILE, timeout=30, check_same_thread=False)

    def close(self) -> None:
        self._reader.close()

    @contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        with closing(self._connect()) as sql, sql:
            sql.execute("PRAGMA synchronous = FULL")
            yield sql

    def _rows(self, query: str, *values: object) -> list[Any]:
        return self._reader.execute(query, values).fetchall()

    def _id(self, query: str, *values: object) -> int | None:
        return next((int(id) for (id,) in self._rows(query, *values)), None)

    def _hosts(self, where: str, *values: object) -> list[Host]:
        query = f"SELECT id, salt, name, created_at, used_at FROM hosts WHERE {where} ORDER BY id"
        return [Host._make(row) for row in self._rows(query, *values)]

    def all(self) -> list[Host]:
        return self._hosts("key_digest NOT NULL")

    def host(self, id: int) -> Host | None:
        return next(iter(self._hosts("id = ? AND key_digest NOT NULL", id)), None)

    def removed(self) -> list[Host]:
        return self._hosts("key_digest IS NULL")

    def with_key(self, key: str) -> int | None:
        return self._id("SELECT id FROM hosts WHERE key_digest = ?", _digest(key))

    def with_code(self, code: str) -> int | None:
        return self._id("SELECT host FROM codes WHERE code = ?", code)

    def group(self, id: int) -> SharedGroup | None:
        return next(map(SharedGroup._make, self._rows("SELECT id, host, key, name FROM groups WHERE id = ?", id)), None)

    def group_with_key(self, key: str) -> SharedGroup | None:
        if not (key.startswith(GROUP_KEY) and key.isascii()):
            return None
        return next(
            map(SharedGroup._make, self._rows("SELECT id, host, key, name FROM groups WHERE key = ?", key)), None
        )

    def nights_of(self, id: int) -> int:
        """With the deleted ones and the practice games."""
        return self._id("SELECT count(*) FROM codes WHERE host = ?", id) or 0

    def add(self, name: str = "") -> str:
        """Gives the new host's key, which is not kept."""
        key, now = _new_key(), time.time()
        with self._writing() as sql:
            row = (_digest(key), secrets.token_bytes(16), name, now, now)
            sql.execute("INSERT INTO hosts (key_digest, salt, name, created_at, used_at) VALUES (?, ?, ?, ?, ?)", row)
        return key

    def new_key(self, id: int) -> str:
        key = _new_key()
        with self._writing() as sql:
            sql.execute("UPDATE hosts SET key_digest = ? WHERE id = ? AND key_digest NOT NULL", (_digest(key), id))
        return key

    def note_use(self, id: int) -> None:
        with self._writing() as sql:
            sql.execute("UPDATE hosts SET used_at = ? WHERE id = ?", (time.time(), id))

    def remove(self, id: int) -> None:
        """Every link of that host's stops at once. `HostFolder.wipe` does the rest."""
        with self._writing() as sql:
            sql.execute("UPDATE hosts SET key_digest = NULL, name = '' WHERE id = ?", (id,))
            for table in ("codes", "groups"):
                sql.execute(f"DELETE FROM {table} WHERE host = ?", (id,))

    def forget(self, id: int) -> None:
        with self._writing() as sql:
            for table in ("codes WHERE host", "groups WHERE host", "hosts WHERE id"):
                sql.execute(f"DELETE FROM {table} = ?", (id,))

    def claim_code(self, id: int, code: str) -> bool:
        with self._writing() as sql:
            sql.execute("INSERT OR IGNORE INTO codes VALUES (?, ?)", (code, id))
            return bool(sql.execute("SELECT host = ? FROM codes WHERE code = ?", (id, code)).fetchone()[0])

    def release_code(self, id: int, code: str) -> None:
        with self._writing() as sql:
            sql.execute("DELETE FROM codes WHERE code = ? AND host = ?", (code, id))

    def add_group(self, id: int, uid: str | None) -> int:
        """One that comes back from its backup keeps its number and its link."""
        with self._writing() as sql:
            if known := sql.execute("SELECT id FROM groups WHERE host = ? AND uid = ?", (id, uid)).fetchone():
                return int(known[0])
            row = (id, GROUP_KEY + _new_key(), uid)
            return sql.execute("INSERT INTO groups (host, key, uid) VALUES (?, ?, ?)", row).lastrowid or 0

    def new_group_key(self, group: int) -> None:
        with self._writing() as sql:
            sql.execute("UPDATE groups SET key = ? WHERE id = ?", (GROUP_KEY + _new_key(), group))

    def name_group(self, group: int, name: str) -> None:
        """For the first page of somebody with whom it is shared."""
        with self._writing() as sql:
            sql.execute("UPDATE groups SET name = ? WHERE id = ?", (name, group))

    def set_expiry(self, days: int | None) -> None:
        """It counts from now if no page has stated it yet, or if the server was down and nobody could visit."""
        with self._writing() as sql:
            sql.execute("DELETE FROM expiry WHERE days IS NOT ? OR running_at < ?", (days, time.time() - _A_DAY))
            if days:
                begin = "INSERT INTO expiry SELECT :days, :now, :now WHERE NOT EXISTS (SELECT * FROM expiry)"
                sql.execute(begin, {"days": days, "now": time.time()})

    def note_running(self) -> None:
        with self._writing() as sql:
            sql.execute("UPDATE expiry SET running_at = ?", (time.time(),))

    def expired(self) -> list[Host]:
        is_unused = "EXISTS (SELECT * FROM expiry WHERE max(since, used_at) + days * ? < ?)"
        return self._hosts(f"key_digest NOT NULL AND {is_unused}", _A_DAY, time.time())
