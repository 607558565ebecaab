"""Makes sure that a form creates only one night, however often it is sent."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import TypeVar

from starlette.requests import Request

from bunco.web.http.access import site_of
from bunco.web.http.bodies import Form

T = TypeVar("T")

_SAME_PAGE, _NO_PAGE = 600, 2  # seconds for which the same form gets the same night


async def once(request: Request, form: Form, make: Callable[[], Awaitable[T]]) -> T:
    """The host's pages say how many nights they saw, so a second night that is really wanted is a different form."""
    made: dict[str, asyncio.Future[T]] = site_of(request).nights_made
    key = form.digest(request.url.path)

    def forget(task: asyncio.Future[T]) -> None:
        failed = task.cancelled() or task.exception()
        asyncio.get_running_loop().call_later(
            0 if failed else _SAME_PAGE if "seen" in form else _NO_PAGE, made.pop, key
        )

    if key not in made:
        made[key] = asyncio.ensure_future(make())
        made[key].add_done_callback(forget)
    return await asyncio.shield(made[key])
