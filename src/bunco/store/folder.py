"""The data folder, which one process uses at a time."""

import os
import secrets
import time
from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from bunco.game.limits import MAX_PLAYERS

if TYPE_CHECKING:
    from filelock import BaseFileLock

RESTORING = ".restoring"  # a folder within, until `server_backup.restore` has finished


class FolderError(Exception):
    """The data folder cannot be used. The message says why, and what to do."""


class DamagedDatabase(FolderError):
    pass


def refuse_if_half_restored(path: Path) -> None:
    if os.path.lexists(path / RESTORING):
        raise FolderError(f"A restore into {path} has not finished. If it was cut short, empty it and restore again.")


def write_atomically(path: Path, chunks: Iterable[bytes]) -> None:
    """After a crash the file is the old one or the new one, never a part."""
    draft = path.with_name(f".{path.name}.draft")
    try:
        with open(draft, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            file.writelines(chunks)
            file.flush()
            os.fsync(file.fileno())
        _replace(draft, path)
    finally:
        draft.unlink(missing_ok=True)


def _replace(draft: Path, path: Path) -> None:
    """On Windows a virus scanner or a sync program may hold a file for a moment."""
    for pause in (0.05, 0.2, 0.5):
        with suppress(PermissionError):
            draft.replace(path)
            return
        time.sleep(pause)
    draft.replace(path)


class DataFolder:
    """`host_folder.HostFolder` is the subclass for a shared server."""

    is_shared = False  # if true, messages must not show paths or ask the host to repair files
    salt = b""  # for its nights' keys
    most_guests = MAX_PLAYERS

    def __init__(self, path: Path) -> None:
        self.path = path = path.absolute()
        self.database = path / "bunco.db"
        self.backups = path / "backups"
        self.log = path / "bunco.log"
        self._host_key = path / "host.key"
        self._address = path / "address"
        self._small_files: dict[Path, str] = {}

    @cached_property
    def _lock(self) -> "BaseFileLock":
        from filelock import FileLock  # a browser has a lock of its own

        return FileLock(self.path / "lock", thread_local=False)

    def claim(self, with_backups: bool = True) -> bool:
        """False if another Bunco has the folder. The system lets go of the lock if that one dies."""
        refuse_if_half_restored(self.path)
        try:
            self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
            if with_backups:
                self.backups.mkdir(exist_ok=True)
            self._lock.acquire(blocking=False)
        except TimeoutError:
            return False
        except OSError as error:
            raise FolderError(
                f"Bunco cannot use the folder {self.path}: {error.strerror}. Choose another with --data."
            ) from None
        return True

    def make_anew(self) -> None:
        """After it has been deleted under a running Bunco."""
        self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
        self.backups.mkdir(exist_ok=True)
        if not Path(self._lock.lock_file).exists():
            self._lock.release(force=True)
            self._lock.acquire(blocking=False)
        for path, text in self._small_files.items():
            write_atomically(path, [text.encode()])

    def release(self) -> None:
        self._lock.release()

    def claim_code(self, code: str) -> bool:
        """Whether a night here may have that code in its address."""
        return True

    def release_code(self, code: str) -> None:
        """Its night has been erased."""

    def new_group_id(self, uid: str | None) -> int | None:
        """None leaves it to the database."""
        return None

    def check_room(self, nights: int, deleted: int, size: int) -> None:
        """Refuses a further night of that many bytes, if there is no room for it."""

    def host_key(self) -> str:
        saved = _read(self._host_key)
        self._small_files[self._host_key] = saved or self.new_host_key()
        return self._small_files[self._host_key]

    def new_host_key(self) -> str:
        key = secrets.token_urlsafe(18)
        write_atomically(self._host_key, [key.encode()])
        self._small_files[self._host_key] = key
        return key

    def address(self) -> str:
        """Where the latest server on this folder listened. Blank if the note of it is garbled."""
        address = _read(self._address)
        with suppress(ValueError):
            if urlsplit(address).port != 0 and urlsplit(address).hostname and address.isprintable():
                return address
        return ""

    def note_address(self, address: str) -> None:
        self._small_files[self._address] = address
        if address != self.address():
            write_atomically(self._address, [address.encode()])


def _read(path: Path) -> str:
    return path.read_text(encoding="ascii", errors="ignore").strip() if path.is_file() else ""
