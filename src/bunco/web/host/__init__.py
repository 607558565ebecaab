"""The host's pages."""

from fastapi import APIRouter, Depends, Request

from bunco.web.host import again, device_check, front, groups, laptop, new_night, nights, own_link, people
from bunco.web.http.access import admit_host, admit_to_the_group


async def _host_only(request: Request) -> None:
    admit_host(request)


HOST_ONLY = [Depends(_host_only)]

router = APIRouter()
for part in (nights, new_night, own_link, device_check):
    router.include_router(part.router, dependencies=HOST_ONLY)
for part in (again, groups, people):
    router.include_router(part.router, dependencies=[Depends(admit_to_the_group)])

on_a_laptop = APIRouter()
on_a_laptop.include_router(front.router)
on_a_laptop.include_router(laptop.router, dependencies=HOST_ONLY)
