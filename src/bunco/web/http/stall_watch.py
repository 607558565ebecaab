"""Notices a send that never ends. A timer for each message would slow every tap, which sends four."""

import asyncio


class StallWatch:
    """Expires the deadline if a `with` block lasts a whole period. It may take two periods to notice."""

    def __init__(self, deadline: asyncio.Timeout, period: float) -> None:
        self._deadline, self._period = deadline, period
        self._is_busy = self._was_busy = False
        self._look()

    def __enter__(self) -> None:
        self._is_busy = True

    def __exit__(self, *raised: object) -> None:
        self._is_busy = self._was_busy = False

    def _look(self) -> None:
        if self._was_busy:
            self._deadline.reschedule(0)
        else:
            self._was_busy = self._is_busy
            self._timer = asyncio.get_running_loop().call_later(self._period, self._look)

    def close(self) -> None:
        self._timer.cancel()
