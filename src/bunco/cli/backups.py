"""`bunco backup` and `bunco restore`, for a shared server's folder or a laptop's."""

import sqlite3
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from bunco.cli.exits import fail, printable

Zip = Annotated[Path, typer.Argument(metavar="FILE", help="The backup, a zip file.")]


@contextmanager
def _or_fail(outcome: str) -> Iterator[None]:
    from bunco.store.folder import FolderError

    try:
        yield
    except FolderError as error:
        fail(f"{outcome}. {error}")
    except (OSError, sqlite3.Error) as error:
        fail(f"{outcome}: {error}.")


def backup(file: Zip, data: Annotated[Path, typer.Option(metavar="DIR", help="The data folder.")]) -> None:
    """Copy a whole data folder to one file, even while Bunco runs."""
    from bunco.store.server_backup import back_up
    from bunco.words.counts import counted

    with _or_fail("No backup was made"):
        copied = back_up(data, file)
    for trouble in copied.troubles:
        print(printable(trouble), file=sys.stderr)
    print(f"Backed up {counted(copied.hosts, 'host')} to {file}. It holds their keys, so keep it private.")


def restore(file: Zip, data: Annotated[Path, typer.Option(metavar="DIR", help="A new or empty folder.")]) -> None:
    """Put a backup into a new or empty data folder."""
    from bunco.store import server_backup
    from bunco.words.counts import counted

    with _or_fail("Nothing was restored"):
        hosts = server_backup.restore(file, data)
    print(f"Restored {counted(hosts, 'host')} to {data}. Every link works as it did when the backup was made.")
