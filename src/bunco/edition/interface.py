"""What each edition must provide."""

from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from pathlib import Path
from typing import NamedTuple, ParamSpec, Protocol, TypeVar

T = TypeVar("T")
P = ParamSpec("P")


class Job(NamedTuple):
    """A script to run apart from the app, since its library may crash, hang or keep its memory."""

    script: Path
    library: str
    seconds: float
    arguments: Sequence[str] = ()
    given: bytes = b""  # on standard input
    folder: Path | None = None  # to work in


class Failed(Exception):
    """The job crashed, or the picture could not be read."""


class Unavailable(Exception):
    """The job's library is not here. The message says what to do."""


class NotStored(Exception):
    """The database is as it was before. The message says why."""


class Picture(NamedTuple):
    kind: str  # "png" or "jpeg"
    data: bytes


class Edition(Protocol):
    has_phones: bool  # other devices can join
    keeps_backups: bool  # in a data folder
    is_slow: bool  # its processor is slow, so long calculations are cut short
    is_in_a_browser: bool  # in a frame of its own page, with no sockets and no operating system to ask
    root: str  # what the app's addresses begin with
    journal: str  # SQLite's journal mode

    async def on_disk(self, thread: Executor, work: Callable[[], T]) -> T:
        """Work on the database, one piece at a time. What it wrote is stored before this returns."""

    async def aside(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Runs slow work. Only that work may call `run_apart` or `shrunk`."""

    def run_apart(self, job: Job) -> bytes:
        """Its standard output. Raises Failed, Unavailable or TimeoutError."""

    def shrunk(self, picture: bytes, longest_side: int, most_bytes: int, most_pixels: int) -> Picture:
        """Upright, and without its camera metadata. Raises Failed, or OverflowError for too many pixels."""
