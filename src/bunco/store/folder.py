"""The data folder, which one process uses at a time."""

import os
import secrets
from collections.abc import Iterable
from pathlib import Path

from filelock import FileLock, Timeout


class FolderError(Exception):
    """The data folder cannot be used. The message says why, and what to do."""


def write_atomically(path: Path, chunks: Iterable[bytes]) -> None:
    """After a crash the file is the old one or the new one, never a part."""
    draft = path.with_name(f".{path.name}.draft")
    try:
        with open(draft, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            file.writelines(chunks)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


class DataFolder:
    def __init__(self, path: Path) -> None:
        self.path = path = path.absolute()
        self.database = path / "bunco.db"
        self.backups = path / "backups"
        self.log = path / "bunco.log"
        self._host_key = path / "host.key"
        self._address = path / "address"
        self._lock = FileLock(path / "lock", thread_local=False)

    def claim(self) -> bool:
        """False if another Bunco has the folder. The system lets go of the lock if that one dies."""
        try:
            self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
            self.backups.mkdir(exist_ok=True)
            self._lock.acquire(blocking=False)
        except Timeout:
            return False
        except OSError as error:
            raise FolderError(
                f"Bunco cannot use the folder {self.path}: {error.strerror}. Choose another with --data."
            ) from None
        return True

    def release(self) -> None:
        self._lock.release()

    def host_key(self) -> str:
        saved = _read(self._host_key)
        return saved or self.new_host_key()

    def new_host_key(self) -> str:
        key = secrets.token_urlsafe(18)
        write_atomically(self._host_key, [key.encode()])
        return key

    def address(self) -> str:
        """Where the latest server on this folder listened."""
        return _read(self._address)

    def note_address(self, address: str) -> None:
        if address != self.address():
            write_atomically(self._address, [address.encode()])


def _read(path: Path) -> str:
    return path.read_text(encoding="ascii", errors="ignore").strip() if path.is_file() else ""
