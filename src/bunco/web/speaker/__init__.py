"""The Speaker's pages. Each takes a SpeakerVisit, which checks the key."""

from fastapi import APIRouter

from bunco.edition import edition
from bunco.web.speaker import (
    buncos,
    cause,
    console,
    downloads,
    guests,
    history,
    invite,
    money,
    own_rules,
    phones,
    prize_list,
    prizes,
    raffles,
    results,
    seats,
    settings,
    sheets,
)

_BEFORE = (settings, own_rules, prize_list, cause, guests, seats, *((phones,) if edition.has_phones else ()))
_ON_THE_NIGHT = (console, buncos, results, sheets, history, invite, prizes, money, raffles, downloads)

router = APIRouter()
for part in (*_ON_THE_NIGHT, *_BEFORE):
    router.include_router(part.router, prefix="/n/{code}/speaker")
