"""The backups folder: a night file for each night, whose header also holds its keys and notes. All of this blocks."""

import contextlib
import hashlib
import json
import math
import re
import secrets
import unicodedata
from collections.abc import Container, Iterable
from datetime import UTC, date, datetime
from pathlib import Path
from typing import NamedTuple

from bunco.game.errors import Refused
from bunco.game.format.reading import Header, read_header
from bunco.game.state.clock import instant
from bunco.group.group_file import ENDING
from bunco.running.notes import Notes
from bunco.store.folder import write_atomically
from bunco.store.records import CarryOn

_NAME = re.compile(r".*-(?P<code>[A-Z]{6})(?P<aside>-fuller-\w+)?\.bunco\.jsonl")


class Backup(NamedTuple):
    path: Path
    code: str
    title: str
    commands: int
    rounds: int
    saved_at: str
    is_kept_aside: bool  # it held more than the database did


def first_line(header: str, carry_on: CarryOn) -> bytes:
    return f"{json.dumps(json.loads(header) | {'carry_on': carry_on.model_dump(mode='json')})}\n".encode()


def carry_on_in(header: Header) -> CarryOn | None:
    """The night is worth having without it, so one that cannot be read is passed over."""
    try:
        return CarryOn.model_validate_json(json.dumps(header.carry_on))
    except ValueError:
        return None


def plain_name(title: str) -> str:
    words = re.findall(r"[^\W_]+", re.sub("['’]", "", unicodedata.normalize("NFC", title)))
    return "-".join(words)[:40] or "Bunco"


def dated_name(day: date, title: str, code: str) -> str:
    return f"{day:%Y-%m-%d}-{plain_name(title)}-{code}.bunco.jsonl"


def file_name(title: str, created_at: str, code: str) -> str:
    return dated_name((instant(created_at) or datetime.now(UTC)).astimezone(), title, code)


def _named_files(folder: Path, code: str = "") -> list[tuple[Path, re.Match[str]]]:
    paths = sorted(folder.glob(f"*-{code}*.bunco.jsonl"))
    return [(path, named) for path in paths if (named := _NAME.fullmatch(path.name))]


def backups_in(folder: Path, code: str) -> list[Backup]:
    return [backup for path, named in _named_files(folder, code) if (backup := _looked_at(path, named))]


def lengths_claimed(folder: Path, code: str = "") -> dict[str, float]:
    """By code, the most commands that a backup may hold. Only first lines are read, so it is quick."""
    claimed: dict[str, float] = {}
    for path, named in _named_files(folder, code):
        with contextlib.suppress(OSError, Refused), path.open("rb") as file:
            was = carry_on_in(read_header(file.readline().rstrip(b"\n")))
            # One that was kept aside is offered however long the night has grown since.
            length = was.commands if was and not named["aside"] else math.inf
            claimed[named["code"]] = max(claimed.get(named["code"], 0), length)
    return claimed


def with_keys_as_backed_up(folder: Path, code: str, notes: Notes) -> Notes:
    """An older database, or an older file, must not bring back a key that has been replaced since."""
    with contextlib.suppress(OSError):
        for path, _ in (*_named_files(folder, code), *_named_files(folder / "earlier", code)):
            with contextlib.suppress(OSError, Refused), path.open("rb") as file:
                if was := carry_on_in(read_header(file.readline().rstrip(b"\n"))):
                    notes = notes.with_keys_replaced(was.notes.key_turns)
    return notes


def _looked_at(path: Path, named: re.Match[str]) -> Backup | None:
    try:
        first, _, rest = path.read_bytes().partition(b"\n")
        header = read_header(first)
        saved_at = datetime.fromtimestamp(path.stat().st_mtime, UTC).isoformat(timespec="seconds")
    except (OSError, Refused):
        return None
    return Backup(
        path,
        code=named["code"],
        title=header.title,
        commands=rest.count(b"\n"),
        rounds=rest.count(b'"do":"end_round"') - rest.count(b'"what":"end_round"'),
        saved_at=saved_at,
        is_kept_aside=bool(named["aside"]),
    )


def keep_aside_the_fuller(folder: Path, code: str, commands: int) -> Backup | None:
    """Puts a backup that holds more than the database out of the way of the next one. Gives the fullest there is."""
    if lengths_claimed(folder, code).get(code, 0) <= commands:
        return None
    for backup in backups_in(folder, code):
        if backup.commands > commands and not backup.is_kept_aside:
            stem = backup.path.name.removesuffix(".bunco.jsonl")
            backup.path.replace(backup.path.with_name(f"{stem}-fuller-{secrets.token_hex(2)}.bunco.jsonl"))
    aside = [backup for backup in backups_in(folder, code) if backup.is_kept_aside]
    return max(aside, key=lambda backup: backup.commands, default=None)


def retire(path: Path) -> None:
    """It is offered no more, but is not deleted."""
    (earlier := path.with_name("earlier")).mkdir(exist_ok=True)
    path.replace(earlier / f"{secrets.token_hex(2)}-{path.name}")


def group_backup(folder: Path, uid: str) -> Path:
    return folder / f"group-{hashlib.blake2b(uid.encode(), digest_size=4).hexdigest()}{ENDING}"


def write_group_backup(folder: Path, uid: str, data: bytes) -> None:
    folder.mkdir(exist_ok=True)
    write_atomically(group_backup(folder, uid), [data])


def write_backup(folder: Path, name: str, code: str, chunks: Iterable[bytes]) -> None:
    folder.mkdir(exist_ok=True)
    write_atomically(folder / name, chunks)
    # It had another name before the night was renamed. Whether it did is for the file system to say.
    for other in folder.glob(f"*-{code}.bunco.jsonl"):
        if not other.samefile(folder / name):
            other.unlink()


def group_backups(folder: Path) -> list[Path]:
    return sorted(folder.glob(f"group-*{ENDING}"))


def codes_backed_up(folder: Path) -> set[str]:
    return {named["code"] for _, named in _named_files(folder)}


def erase_backups(folder: Path, kept: Container[str]) -> None:
    """Deletes the backups in "earlier", except those whose night's code is in `kept`."""
    for path, named in _named_files(folder / "earlier"):
        if named["code"] not in kept:
            path.unlink()


def retire_all(folder: Path, code: str, only_aside: bool = False) -> None:
    for backup in backups_in(folder, code):
        if backup.is_kept_aside or not only_aside:
            retire(backup.path)
