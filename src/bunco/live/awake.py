"""Keeps the laptop and its screen awake, since a sleeping laptop stops the whole room."""

import logging
import threading

from bunco.edition import edition

log = logging.getLogger(__name__)


class KeepAwake:
    def __init__(self) -> None:
        self.failed = False
        self._let_go: threading.Event | None = None

    def want(self, awake: bool) -> None:
        if awake and self._let_go is None and not edition.is_in_a_browser:  # there, the page does it
            self._let_go = threading.Event()
            # Its own thread: the system may be slow to answer, and Windows ties the request to a thread.
            threading.Thread(target=self._hold, args=(self._let_go,), name="awake", daemon=True).start()
        elif not awake and self._let_go:
            self._let_go.set()
            self._let_go = None

    def _hold(self, let_go: threading.Event) -> None:
        from wakepy import keep

        with keep.presenting(on_fail="pass") as mode:
            self.failed = not mode.active
            if self.failed:
                log.warning("This system offers no way to keep the laptop awake.")
            let_go.wait()
