"""Slow work that a request asks for. On a shared server it is rationed, and waits its turn."""

from collections.abc import Callable
from contextlib import AbstractAsyncContextManager, nullcontext
from contextvars import ContextVar

from bunco.edition import edition
from bunco.edition.interface import P, T

Turn = AbstractAsyncContextManager[None]

ration: ContextVar[Callable[[bool], Turn]] = ContextVar("ration", default=lambda _: nullcontext())


def heavy_job(needs_a_worker: bool = True) -> Turn:
    """Refuses at once if the ration is used up. One job must not start another."""
    return ration.get()(needs_a_worker)


async def aside(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    async with heavy_job():
        return await edition.aside(work, *args, **kwargs)
