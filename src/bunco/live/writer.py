"""The one write loop. Nothing is answered or shown until it is on disk, and a failed commit changes nothing."""

import asyncio
import logging
import sqlite3
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, NamedTuple, ParamSpec, Protocol, TypeVar

from bunco.edition import edition
from bunco.edition.interface import NotStored
from bunco.live.audience import Audience
from bunco.live.draft import Draft
from bunco.live.errors import Denied
from bunco.store.database import Database, cannot_write, damaged
from bunco.store.folder import DataFolder

T = TypeVar("T")
P = ParamSpec("P")
log = logging.getLogger(__name__)


class Writable(Protocol):
    """An open night, as the writer sees it."""

    audience: Audience
    closed: bool

    def draft(self) -> Draft: ...

    def adopt(self, draft: Draft) -> None: ...


class _Job(NamedTuple):
    live: Writable
    edit: Callable[[Draft], Any]
    answer: asyncio.Future[Any]


class Writer:
    def __init__(self, folder: DataFolder) -> None:
        self.folder = folder
        self.database = Database(folder)
        self.trouble: str | None = None  # why the latest commit failed
        self._is_homeless = False  # the data folder has gone, and could not be written anew
        self._thread = ThreadPoolExecutor(1, "disk")
        self._waiting: list[_Job] = []
        self._loop: asyncio.Task[None] | None = None

    async def on_disk(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Calls one of the database's methods, on the one thread that may."""
        try:
            return await edition.on_disk(self._thread, lambda: work(*args, **kwargs))
        except NotStored as error:
            raise Denied("not_saved", str(error)) from None
        except sqlite3.Error as error:
            log.error("The database failed: %s", error)
            raise self._explained(error) from None

    async def save(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """As `on_disk`, for work that somebody will be told is saved."""
        if self._is_homeless and self.trouble:
            raise Denied("not_saved", self.trouble)
        return await self.on_disk(work, *args, **kwargs)

    def _explained(self, error: sqlite3.Error) -> Denied:
        name = getattr(error, "sqlite_errorname", "")
        if name.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
            return Denied("damaged", str(damaged(self.folder, error)))
        return Denied("not_saved", cannot_write(self.folder, error))

    async def mind_the_folder(self) -> bool:
        """Recreates the data folder if it is missing, and returns whether it did."""

        def mind() -> bool:
            if self.database.is_in_place():
                return False
            self._is_homeless = True
            self.database.write_anew()
            self._is_homeless = False
            return True

        try:
            is_new = await asyncio.get_running_loop().run_in_executor(self._thread, mind)
        except (OSError, sqlite3.Error) as error:
            gone = f"The folder {self.folder.path} is missing, and can't be made again ({error}). Please put it back."
            self.trouble = cannot_write(self.folder, error) if self.folder.is_shared else gone
            return False
        self.trouble = None if is_new else self.trouble
        return is_new

    async def mind_the_storage(self) -> None:
        """Forgets the trouble once a write works again. In a browser no phone is retrying, so nothing else would."""
        if self.trouble and edition.is_in_a_browser:
            with suppress(Denied):
                await self.save(self.database.try_a_write)
                self.trouble = None

    def write(self, live: Writable, edit: Callable[[Draft], T]) -> asyncio.Future[T]:
        """Runs `edit` on the night's draft, and returns its result once the draft is saved."""
        answer: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._waiting.append(_Job(live=live, edit=edit, answer=answer))
        if self._loop is None or self._loop.done():
            self._loop = asyncio.create_task(self._drain())
        return answer

    async def close(self) -> None:
        if self._loop:
            await self._loop
        await self.on_disk(self.database.close)
        self._thread.shutdown()

    async def _drain(self) -> None:
        while self._waiting:
            jobs, self._waiting = self._waiting, []
            try:
                outcomes = await self._run(jobs)
            except Exception as error:
                # A refusal may have rested on a command in the same failed commit, so all get this answer.
                outcomes = [error] * len(jobs)
            for job, outcome in zip(jobs, outcomes, strict=True):
                if job.answer.cancelled():
                    continue
                if isinstance(outcome, Exception):
                    job.answer.set_exception(outcome)
                else:
                    job.answer.set_result(outcome)

    async def _run(self, jobs: list[_Job]) -> list[Any]:
        drafts = {live: live.draft() for live in {job.live for job in jobs}}
        outcomes = []
        for job in jobs:
            try:
                if job.live.closed:
                    raise Denied("not_found", "This night has just been deleted, or replaced by its backup.")
                outcomes.append(job.edit(drafts[job.live]))
            except Exception as refusal:
                outcomes.append(refusal)
        changes = {live: change for live, draft in drafts.items() if (change := draft.change())}
        if not changes:
            return outcomes
        try:
            await self.save(self.database.commit, list(changes.values()))
        except Denied as failure:
            self.trouble = failure.message
            for live in drafts:
                live.audience.tell_the_front()
            raise
        self.trouble = None
        for live in changes:
            live.adopt(drafts[live])
        return outcomes
