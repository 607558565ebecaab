"""Pauses Python's cycle collector during imports and replays, where it would run often and free little."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

_pauses = 0  # replays overlap, since each lets other nights have a turn


@contextmanager
def gc_paused() -> Iterator[None]:
    global _pauses
    _pauses += 1
    gc.disable()
    try:
        yield
    finally:
        _pauses -= 1
        if not _pauses:
            gc.enable()
