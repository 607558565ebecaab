"""The SQLite file. Every method blocks, and one thread at a time may call them."""

import json
import secrets
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from functools import lru_cache
from typing import Any, TypeVar

from pydantic import BaseModel

from bunco.edition import edition
from bunco.group import pictures
from bunco.group.digest import FORMAT, Digest
from bunco.running.notes import Notes, RefusedTaps
from bunco.store.folder import DamagedDatabase, DataFolder, FolderError
from bunco.store.group_tables import GroupTables
from bunco.store.keys import random_code
from bunco.store.migrations import migrate
from bunco.store.records import CarryOn, Change, Listing, NightRow

M = TypeVar("M", bound=BaseModel)

_NIGHT = "SELECT id, code, header, secret, created_at, notes, blurb, deleted, group_id, uid FROM nights"
# One statement for any number of commands: each step of a statement must win the GIL back from the server.
_APPEND = """
    INSERT INTO commands
    SELECT json_extract(value, '$[0]'), json_extract(value, '$[1]'), json_extract(value, '$[2]') FROM json_each(?)
"""


def damaged(folder: DataFolder, cause: object) -> FolderError:
    if folder.is_shared:
        return DamagedDatabase("Some of what you've saved here is damaged. Please tell whoever runs this server.")
    return DamagedDatabase(
        f"The database {folder.database} is damaged ({cause}). The backups are in {folder.backups}. Quit Bunco, move "
        f"the files whose names start with bunco.db out of {folder.path}, and start Bunco again. The host's page will "
        "then offer each night from its backup."
    )


def cannot_write(folder: DataFolder, error: Exception) -> str:
    name = getattr(error, "sqlite_errorname", "")
    if folder.is_shared:
        return "The server can't save anything just now. Please tell whoever runs it."
    if name == "SQLITE_FULL":
        return "The laptop's disk is full, so nothing can be saved. Free up some space on it."
    if name.startswith(("SQLITE_READONLY", "SQLITE_CANTOPEN")):
        return f"{folder.database} is read-only, or can't be opened. Let Bunco write to it and to its folder."
    if name.startswith("SQLITE_BUSY"):
        return f"Another program has {folder.database} open. Close that program."
    return f"The laptop's disk is full or failing ({error}), so nothing can be saved. Free up some space on it."


class Database:
    def __init__(self, folder: DataFolder) -> None:
        self._folder = folder
        self.groups = GroupTables(lambda: self._sql, folder.new_group_id)
        try:
            self._connect()
            self.nights()
        except sqlite3.Error as error:
            with suppress(AttributeError):  # it may not even have opened
                self.close()
            if getattr(error, "sqlite_errorname", "").startswith(_NOT_DAMAGE):
                raise FolderError(f"{cannot_write(folder, error)} Or choose another folder with --data.") from None
            raise damaged(folder, error) from None

    def _connect(self) -> None:
        self._sql = sqlite3.connect(self._folder.database, isolation_level=None, check_same_thread=False)
        self._sql.text_factory = lambda text: text.decode(errors="replace")
        for pragma in (f"journal_mode = {edition.journal}", "synchronous = FULL", "fullfsync = ON"):
            self._sql.execute(f"PRAGMA {pragma}")
        migrate(self._sql)
        self._files = self._on_the_disk()

    def _on_the_disk(self) -> list[int | None]:
        paths = (self._folder.database, self._folder.database.with_suffix(".db-wal"))
        return [path.stat().st_ino if path.exists() else None for path in paths]

    def is_in_place(self) -> bool:
        """A file that has been deleted goes on taking writes, which are gone after a restart."""
        return self._on_the_disk() == self._files

    def write_anew(self) -> None:
        """Recreates a deleted database from the connection that is still open. Raises OSError or sqlite3.Error."""
        database = self._folder.database
        draft = database.with_name(".bunco.db.draft")
        self._folder.make_anew()
        draft.unlink(missing_ok=True)
        with closing(sqlite3.connect(draft)) as copy:
            self._sql.backup(copy)
        self._sql.close()
        for stale in database.parent.glob("bunco.db-*"):
            stale.unlink()
        if database.exists() and database.stat().st_ino != self._files[0]:
            database.replace(database.with_name(f"found-{secrets.token_hex(3)}.db"))
        draft.replace(database)
        self._connect()

    def close(self) -> None:
        self._sql.close()

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        with self._sql:
            self._sql.execute("BEGIN IMMEDIATE")
            yield

    def try_a_write(self) -> None:
        """Reaches the disk, and changes no night."""
        (version,) = self._sql.execute("PRAGMA user_version").fetchone()
        self._sql.execute(f"PRAGMA user_version = {version}")

    def commit(self, changes: Sequence[Change]) -> None:
        """All of them or none, and on the disk itself before this returns."""
        if not any(change.notes or change.listing or change.refused_taps for change in changes):  # only taps
            self._append(changes)
            return
        with self._transaction():
            self._append(changes)
            for change in changes:
                for column, value in (("notes", change.notes), ("blurb", change.listing)):
                    if value:
                        update = f"UPDATE nights SET {column} = ? WHERE id = ?"
                        self._sql.execute(update, (value.model_dump_json(), change.night))
                self._sql.executemany(
                    "INSERT OR REPLACE INTO set_aside VALUES (?, ?, ?)",
                    [(change.night, r.id, r.model_dump_json(exclude_unset=True)) for r in change.refused_taps],
                )

    def _append(self, changes: Sequence[Change]) -> None:
        rows = [
            (change.night, seq, self._packed(change.night, line.encode()).decode() if change.listing else line)
            for change in changes
            for seq, line in enumerate(change.lines, change.first_seq)
        ]
        self._sql.execute(_APPEND, (json.dumps(rows, ensure_ascii=False),))

    def _packed(self, night: int, line: bytes) -> bytes:
        """Each picture is stored once, however many nights show it."""
        found: dict[str, bytes] = {}
        line = pictures.taken_out(line, found)
        for name, data in found.items():
            self._sql.execute("INSERT OR REPLACE INTO pictures VALUES (?, ?)", (name, data))
            self._sql.execute("INSERT OR IGNORE INTO picture_uses VALUES (?, ?)", (night, name))
        return line

    def create(
        self,
        header: str,
        lines: list[bytes],
        notes: Notes,
        listing: Listing,
        group: int | None,
        was: CarryOn | None,
        displaces: bool = False,
        uid: str | None = None,
    ) -> NightRow:
        """With `was`, it has that backup's code and keys, unless it is a second copy and displaces nothing."""
        now = was.created_at if was else datetime.now(UTC).isoformat(timespec="seconds")
        with self._transaction():
            self.check_room(sum(map(len, lines)))
            if was and displaces:
                self._set_aside(was.code)
            elif was and any(row.identity == was.identity for row in self.nights()):
                was = None
            code, secret = (was.code, bytes.fromhex(was.secret)) if was else (random_code(), secrets.token_bytes(32))
            uid = was.uid if was else uid
            code = self._free_code(code)
            (night,) = self._sql.execute(
                "INSERT INTO nights (code, header, secret, created_at, notes, blurb, group_id, uid) "
                "VALUES (?, ?, ?, ?, ?, ?, ?, ?) RETURNING id",
                (code, header, secret, now, notes.model_dump_json(), listing.model_dump_json(), group, uid),
            ).fetchone()
            packed = [self._packed(night, line) if b"data:" in line else line for line in lines]
            rows = ((night, seq, line.decode()) for seq, line in enumerate(packed, 1))
            self._sql.executemany("INSERT INTO commands VALUES (?, ?, ?)", rows)
        return NightRow(
            id=night,
            code=code,
            header=header,
            secret=secret,
            created_at=now,
            notes=notes,
            listing=listing,
            deleted=False,
            group=group,
            uid=uid,
        )

    def check_room(self, size: int) -> None:
        real = "SELECT count(*), total(deleted) FROM nights WHERE NOT instr(notes, '\"practice\":true')"
        nights, deleted = map(int, self._sql.execute(real).fetchone())
        self._folder.check_room(nights - deleted, deleted, size)

    def _free_code(self, code: str) -> str:
        while self.night(code) or not self._folder.claim_code(code):
            code = random_code()
        return code

    def night(self, code: str) -> NightRow | None:
        found = self._sql.execute(f"{_NIGHT} WHERE code = ?", (code,)).fetchone()
        return _night_row(*found) if found else None

    def nights(self) -> list[NightRow]:
        """Newest first."""
        found = self._sql.execute(f"{_NIGHT} ORDER BY id DESC")
        return [_night_row(*each) for each in found]

    def lines(self, night: int, first: int, last: int) -> bytes:
        """Those commands, as lines of a night file."""
        (text,) = self._sql.execute(
            "SELECT CAST(group_concat(line || char(10), '') AS BLOB) "
            "FROM (SELECT line FROM commands WHERE night = ? AND seq BETWEEN ? AND ? ORDER BY seq)",
            (night, first, last),
        ).fetchone()
        lines = bytes(text or b"")
        if not (names := pictures.names_in(lines)):
            return lines
        wanted = "SELECT name, CAST(data AS BLOB) FROM pictures WHERE name IN (SELECT value FROM json_each(?))"
        return pictures.put_back(lines, dict(self._sql.execute(wanted, (json.dumps(names),))))

    def progress(self, rows: Sequence[NightRow]) -> dict[str, str]:
        """By code."""
        return {row.code: row.progress(self.length(row.id)) for row in rows}

    def length(self, night: int) -> int:
        return int(self._sql.execute("SELECT max(seq) FROM commands WHERE night = ?", (night,)).fetchone()[0] or 0)

    def refused_taps(self, night: int) -> list[RefusedTaps]:
        found = self._sql.execute("SELECT report FROM set_aside WHERE night = ? ORDER BY rowid", (night,))
        return list(filter(None, (_readable(RefusedTaps, report) for (report,) in found)))

    def _set_aside(self, code: str) -> None:
        """Marks the night deleted and gives it another code, so that a backup can take its place."""
        other = self._free_code(random_code())
        self._sql.execute(
            "UPDATE nights SET deleted = 1, group_id = NULL, uid = NULL, code = ?, secret = ? WHERE code = ?",
            (other, secrets.token_bytes(32), code),
        )
        self._sql.execute(
            "UPDATE nights SET blurb = json_set(blurb, '$.was_replaced', json('true')) "
            "WHERE code = ? AND json_valid(blurb)",
            (other,),
        )

    def erase(self, night: int) -> None:
        codes = self._sql.execute("SELECT code FROM nights WHERE id = ?", (night,)).fetchall()
        with self._transaction():
            for statement in (
                "commands WHERE night",
                "set_aside WHERE night",
                "digests WHERE night",
                "picture_uses WHERE night",
                "nights WHERE id",
            ):
                self._sql.execute(f"DELETE FROM {statement} = ?", (night,))
            self._sql.execute("DELETE FROM pictures WHERE name NOT IN (SELECT name FROM picture_uses)")
        for (code,) in codes:
            self._folder.release_code(code)

    def shrink(self) -> None:
        """Gives back the space of what was erased, and leaves no trace of that in the file."""
        self._sql.execute("VACUUM")
        self._sql.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def save_notes(self, code: str, notes: Notes) -> None:
        """Of a night that is not open."""
        self._sql.execute("UPDATE nights SET notes = ? WHERE code = ?", (notes.model_dump_json(), code))

    def set_deleted(self, code: str, deleted: bool) -> None:
        self._sql.execute("UPDATE nights SET deleted = ? WHERE code = ?", (deleted, code))

    def set_group(self, code: str, group: int | None) -> None:
        self._sql.execute("UPDATE nights SET group_id = ? WHERE code = ?", (group, code))

    def digests(self, group: int) -> dict[int, Digest]:
        """By the night's id. Only those that are up to date."""
        found = self._sql.execute(
            "SELECT night, digest, (SELECT max(seq) FROM commands WHERE night = digests.night) "
            "FROM digests JOIN nights ON nights.id = night WHERE group_id = ?",
            (group,),
        )
        read = ((night, _readable(Digest, text), length or 0) for night, text, length in found)
        return {
            night: each for night, each, length in read if each and (each.format, each.commands) == (FORMAT, length)
        }

    def save_digest(self, night: int, digest: Digest) -> None:
        with self._transaction():
            self._sql.execute("INSERT OR REPLACE INTO digests VALUES (?, ?)", (night, digest.model_dump_json()))
            # Format 1 listed a night with no day.
            self._sql.execute(
                "UPDATE nights SET blurb = json_insert(blurb, '$.day', ?) WHERE id = ? AND json_valid(blurb)",
                (digest.day and digest.day.isoformat(), night),
            )


_NOT_DAMAGE = ("SQLITE_FULL", "SQLITE_CANTOPEN", "SQLITE_READONLY", "SQLITE_IOERR", "SQLITE_BUSY")


_UNLISTED = Listing(title="Unnamed night", phase="setup", guests=0, rounds=0)


@lru_cache(maxsize=1)
def _readable(model: type[M], text: Any) -> M | None:
    """One unreadable row must not take any other with it."""
    try:
        return model.model_validate_json(text)
    except ValueError:
        return None


def _night_row(
    id: int, code: Any, header: Any, secret: Any, at: Any, notes: Any, listing: Any, deleted: Any, group: Any, uid: Any
) -> NightRow:
    noted, has_a_secret = _readable(Notes, notes), isinstance(secret, bytes) and len(secret) == 32
    return NightRow(
        id=id,
        code=str(code),
        header=str(header),
        secret=secret if has_a_secret else secrets.token_bytes(32),
        created_at=str(at),
        notes=noted or Notes(),
        listing=_readable(Listing, listing) or _UNLISTED,
        deleted=bool(deleted),
        group=group if isinstance(group, int) else None,
        uid=uid if isinstance(uid, str) else None,
        is_damaged=not (noted and has_a_secret),
    )
