"""The edition that runs on Pyodide, in one worker with no threads. `browser/engine.js` gives it `bunco_browser`."""

import asyncio
import hashlib
from collections.abc import Awaitable, Callable
from concurrent.futures import Executor
from importlib import import_module
from typing import Any

from bunco.edition.interface import Failed, Job, NotStored, P, Picture, T, Unavailable

_KEPT = 4  # answers, so that a workbook is not opened again at each change to its preview
_TROUBLES = {"slow": TimeoutError, "large": OverflowError, "unavailable": Unavailable, "failed": Failed}


class _MustWait(BaseException):
    """Blocking is not possible here. So the work stops, and is begun again once the browser has answered."""

    def __init__(self, question: bytes, answer: Awaitable[Any]) -> None:
        self.question, self.answer = question, answer


class BrowserEdition:
    has_phones = keeps_backups = False
    is_slow = is_in_a_browser = True
    journal = "MEMORY"  # the file is in memory too; `store` makes each commit atomic and durable

    def __init__(self) -> None:
        self._browser: Any = import_module("bunco_browser")
        self._to_js: Any = import_module("pyodide.ffi").to_js
        self.root: str = self._browser.root
        self._disk = asyncio.Lock()
        self._answers: dict[bytes, dict[str, Any]] = {}

    async def on_disk(self, thread: Executor, work: Callable[[], T]) -> T:
        # A request that is given up must not leave its writes half stored.
        return await asyncio.shield(self._stored(work))

    async def _stored(self, work: Callable[[], T]) -> T:
        async with self._disk:
            try:
                return work()
            finally:
                if trouble := await self._browser.store():
                    raise NotStored(trouble)

    async def aside(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        answers = dict(self._answers)
        while True:
            self._answers = answers
            try:
                return work(*args, **kwargs)
            except _MustWait as stop:
                waiting = stop
            finally:
                sound = [(question, answer) for question, answer in answers.items() if "trouble" not in answer]
                self._answers = dict(sound[-_KEPT:])
            answers[waiting.question] = (await waiting.answer).to_py()

    def _ask(self, what: str, **fields: Any) -> dict[str, Any]:
        question = hashlib.sha256(repr((what, fields)).encode()).digest()
        if question not in self._answers:
            raise _MustWait(question, getattr(self._browser, what)(self._to_js(fields)))
        answer = self._answers[question]
        if "trouble" in answer:
            raise _TROUBLES[answer["trouble"]](answer["message"])
        return answer

    def run_apart(self, job: Job) -> bytes:
        answer = self._ask(
            "runApart",
            script=job.script.read_text(encoding="utf-8"),
            library=job.library,
            seconds=job.seconds,
            arguments=list(job.arguments),
            given=job.given,
            files=[[path.name, path.read_bytes()] for path in sorted(job.folder.iterdir())] if job.folder else [],
        )
        for name, data in answer["files"]:
            assert job.folder
            (job.folder / name).write_bytes(data)
        return bytes(answer["output"])

    def shrunk(self, picture: bytes, longest_side: int, most_bytes: int, most_pixels: int) -> Picture:
        answer = self._ask("shrink", picture=picture, side=longest_side, mostBytes=most_bytes, mostPixels=most_pixels)
        return Picture(answer["kind"], data=bytes(answer["data"]))
