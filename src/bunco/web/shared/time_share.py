"""One host's share of the server's thread, so that a busy host cannot hold up other hosts' taps."""

import asyncio
import time
import types
from collections.abc import Coroutine, Generator
from contextlib import closing
from typing import Any

from bunco.web.http.budget import Budget

_AT_A_STRETCH = 0.02  # seconds of work
_SHARE = 0.5


@types.coroutine
def _wait_for(awaited: Any) -> Generator[Any, None, BaseException | None]:
    """Waits for what a coroutine has just yielded. Gives what is to be raised in it."""
    try:
        yield awaited
    except (Exception, asyncio.CancelledError) as error:
        return error
    return None


class TimeShare:
    def __init__(self) -> None:
        self.waiting = 0
        self._time = Budget(_AT_A_STRETCH, _AT_A_STRETCH / _SHARE)
        self._line = asyncio.Lock()

    async def run(self, work: Coroutine[Any, Any, None]) -> None:
        """As `await work`, but each step is timed, and waits while the share is overdrawn."""
        error: BaseException | None = None
        with closing(work):
            while True:
                if self.waiting or self._time.left < 0:
                    error = await self._turn() or error
                began = time.thread_time()
                try:
                    awaited = work.throw(error) if error else work.send(None)
                except StopIteration:
                    return
                finally:
                    self._time.spend(time.thread_time() - began)
                error = await _wait_for(awaited)

    async def _turn(self) -> asyncio.CancelledError | None:
        self.waiting += 1
        try:
            async with self._line:
                await asyncio.sleep(self._time.seconds_overdrawn)
        except asyncio.CancelledError as cancelled:
            return cancelled
        finally:
            self.waiting -= 1
        return None
