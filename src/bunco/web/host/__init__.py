"""The host's pages."""

from fastapi import APIRouter, Depends, Request

from ..access import admit_host
from . import groups, laptop, nights


async def _host_only(request: Request) -> None:
    admit_host(request)


router = APIRouter(dependencies=[Depends(_host_only)])
for part in (nights, groups, laptop):
    router.include_router(part.router)
