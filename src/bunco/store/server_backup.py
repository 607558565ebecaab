"""A whole data folder as one zip, made while its server runs, and put back. All of this blocks."""

import calendar
import os
import shutil
import sqlite3
import sys
import tempfile
import time
import zlib
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile, ZipInfo

from bunco.store.folder import RESTORING, DataFolder, FolderError
from bunco.store.hosts import FILE, Hosts

_DATABASE = "bunco.db"
_NOT_KEPT = (".", "lock", "bunco.log", _DATABASE)  # how their names begin. A dot begins a draft's.
_IN_1980 = 315_532_800  # a zip has no earlier date


class Copied(NamedTuple):
    hosts: int
    troubles: list[str]


def back_up(data: Path, file: Path) -> Copied:
    """Replaces `file` only with a whole backup. Raises FolderError, OSError or sqlite3.Error."""
    data = data.resolve()
    if not ((data / FILE).exists() or (data / _DATABASE).exists()):
        raise FolderError(f"{data} is not one of Bunco's data folders.")
    if file.resolve().is_relative_to(data):
        raise FolderError(f"Put the backup outside {data}.")
    if not os.access(file.parent, os.W_OK):
        raise FolderError(f"{file.parent.absolute()} is not a folder that Bunco can write to.")
    if file.exists() and not file.is_file():
        raise FolderError(f"{file} is not a file. Give the backup a name, such as bunco.zip.")
    with tempfile.TemporaryDirectory(prefix=".bunco-backup-", dir=file.parent) as scratch:
        draft = Path(scratch) / "draft.zip"
        with open(draft, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as output:
            with ZipFile(output, "w") as archive:
                copied = _Copier(data, archive, Path(scratch)).copy()
            output.flush()
            os.fsync(output.fileno())
        draft.replace(file)
    return copied


class _Copier:
    def __init__(self, data: Path, archive: ZipFile, scratch: Path) -> None:
        self._data, self._archive, self._snapshot = data, archive, scratch / "snapshot.db"
        self._troubles: list[str] = []

    def copy(self) -> Copied:
        if not (self._data / FILE).exists():
            self._one_host(self._data)
            return Copied(hosts=1, troubles=self._troubles)
        with closing(Hosts(self._data)) as hosts:
            ids = [host.id for host in hosts.all()]
        codes = [(code, id) for id in ids for code in self._one_host(self._data / "hosts" / str(id))]
        self._put(self._data / "address")
        # Last, since a code or a group is listed here before its host has it. A host who is newer keeps only her link.
        self._take_snapshot(self._data / FILE)
        with closing(sqlite3.connect(self._snapshot)) as sql, sql:
            if not _is_sound(sql):
                raise FolderError(f"{self._data / FILE} is damaged. Keep the last backup.")
            # A night may have been erased since its host was copied.
            claim = "INSERT OR IGNORE INTO codes SELECT ?, id FROM hosts WHERE id = ? AND key_digest NOT NULL"
            sql.executemany(claim, codes)
            (count,) = sql.execute("SELECT count(key_digest) FROM hosts").fetchone()
        self._put(self._snapshot, self._data / FILE)
        return Copied(hosts=count, troubles=self._troubles)

    def _one_host(self, folder: Path) -> list[str]:
        """Gives her nights' codes. Her database comes last, or her backups could hold more and be offered instead."""
        for parent, _, names in os.walk(folder, onerror=self._unreadable):
            for name in sorted(names):
                if not name.startswith(_NOT_KEPT if Path(parent) == folder else "."):
                    self._put(Path(parent, name))
        database = folder / _DATABASE
        try:
            self._take_snapshot(database)
        except sqlite3.Error as error:
            if error.sqlite_errorname in ("SQLITE_FULL", "SQLITE_IOERR_WRITE"):  # the backup's own disk
                raise
            if self._put(database):  # or she has none yet, or has just been erased
                self._put(database.with_suffix(".db-wal"))
                self._troubles.append(f"{database} is damaged or in use ({error}), and was copied as it is.")
            return []
        codes, is_sound = [], False
        with closing(sqlite3.connect(self._snapshot)) as sql, suppress(sqlite3.Error):
            is_sound = _is_sound(sql)
            codes = [code for (code,) in sql.execute("SELECT code FROM nights")]
        if not is_sound:
            self._troubles.append(f"{database} is damaged, and was copied as it is.")
        self._put(self._snapshot, database)
        return codes

    def _take_snapshot(self, database: Path) -> None:
        self._snapshot.unlink(missing_ok=True)
        # A writer that closes would fold a log into a damaged file. A reader would leave a new log behind.
        mode = "ro" if os.path.lexists(database.with_suffix(".db-wal")) else "rw"
        with (
            closing(sqlite3.connect(f"{database.as_uri()}?mode={mode}", uri=True, timeout=10)) as source,
            closing(sqlite3.connect(self._snapshot)) as copy,
        ):
            # `backup` would wait for a lock for ever, so it is taken here.
            source.execute("BEGIN")
            source.execute("PRAGMA user_version").fetchall()
            copy.execute("PRAGMA synchronous = OFF")
            source.backup(copy)

    def _put(self, path: Path, in_place_of: Path | None = None) -> bool:
        try:
            source = path.open("rb")
        except OSError as error:
            self._unreadable(error)
            return False
        with source:
            found, name = os.fstat(source.fileno()), (in_place_of or path).relative_to(self._data).as_posix()
            entry = ZipInfo(name, time.gmtime(max(found.st_mtime, _IN_1980))[:6])
            entry.compress_type, entry.file_size = ZIP_DEFLATED, found.st_size
            with self._archive.open(entry, "w") as target:
                shutil.copyfileobj(source, target)
        return True

    def _unreadable(self, error: OSError) -> None:
        if not isinstance(error, FileNotFoundError):  # the server has renamed or erased it
            self._troubles.append(f"{error.filename} was left out: {error.strerror}.")


def _is_sound(sql: sqlite3.Connection) -> bool:
    with suppress(sqlite3.DatabaseError):
        return sql.execute("PRAGMA quick_check(1)").fetchall() == [("ok",)]
    return False


def restore(file: Path, data: Path) -> int:
    """All of it or none. Gives the number of hosts. Raises FolderError or OSError."""
    is_new = not data.exists()
    if not is_new and _contents(data):
        raise FolderError(f"{data} is not empty. Stop Bunco and move that folder aside, or name a new one.")
    with file.open("rb") as source:
        data.mkdir(parents=True, exist_ok=True)
        data.chmod(0o700)
        # Inside, since the service's user cannot write beside its folder. No Bunco uses a folder that holds this.
        (draft := data / RESTORING).mkdir()
        try:
            try:
                with ZipFile(source) as archive:
                    count = _unpack(archive, draft)
            except (BadZipFile, EOFError, RuntimeError, ValueError, sqlite3.Error, zlib.error) as error:
                raise FolderError(f"{file} is damaged, or was not made by “bunco backup” ({error}).") from None
            for path in list(draft.iterdir()):
                path.replace(data / path.name)
            if sys.platform != "win32":
                os.sync()
            draft.rmdir()
        except BaseException:
            for path in sorted(_contents(data), key=lambda path: path == draft):
                if path.is_dir():
                    shutil.rmtree(path)
                else:
                    path.unlink()
            if is_new:
                data.rmdir()
            raise
    return count


def _contents(folder: Path) -> list[Path]:
    return [path for path in folder.iterdir() if path.name != "lost+found"]  # it may be a disk of its own


def _unpack(archive: ZipFile, folder: Path) -> int:
    if len({FILE, _DATABASE} & set(archive.namelist())) != 1:
        raise BadZipFile("it holds no data folder")
    for entry in archive.infolist():
        # A host is shown when each backup of hers was saved.
        saved_at = calendar.timegm(entry.date_time)
        os.utime(archive.extract(entry, folder), (saved_at, saved_at))
    if DataFolder(folder).database.exists():
        return 1
    with closing(sqlite3.connect(folder / FILE)) as sql:
        if not _is_sound(sql):
            raise BadZipFile("its list of hosts cannot be read")
    with closing(Hosts(folder)) as hosts:
        hosts.set_expiry(None)  # nobody could visit while it was a backup. The server starts the clock again.
        kept = {str(host.id) for host in hosts.all()}
    for path in list(folder.glob("hosts/*")):
        if path.name not in kept:  # she was erased while the backup was being made
            shutil.rmtree(path)
    return len(kept)
