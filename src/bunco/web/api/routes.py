"""The documented HTTP API."""

from typing import Any

from fastapi import APIRouter, Request
from starlette.responses import JSONResponse, Response

from bunco.edition import edition
from bunco.game.errors import Refused
from bunco.game.format.reading import header_line, read_command, read_header
from bunco.game.limits import MAX_COMMAND_BYTES, MAX_NIGHT_BYTES
from bunco.game.summary import summarise
from bunco.live.live_night import LiveNight
from bunco.running.setup.when import day_of
from bunco.store.keys import DOOR, JOIN, SCREEN, SPEAKER, Role
from bunco.web.api.models import Created, Error, Health, NightKeys, Saved, Summary
from bunco.web.http import access
from bunco.web.http.bodies import read_body
from bunco.web.http.heavy import heavy_job
from bunco.web.http.render import download, holding

COMMANDS = "/api/nights/{code}/commands"

router = APIRouter(responses={"default": {"description": "Refused", "model": Error}})

_NIGHT_FILE = {"application/x-ndjson": {"schema": {"type": "string"}}}


def _takes(model: str, **others: Any) -> dict[str, Any]:
    """A route reads its own body, to refuse a large one early, so FastAPI has to be told what that is."""
    json = {"application/json": {"schema": {"$ref": f"#/components/schemas/{model}"}}}
    return {"requestBody": {"required": True, "content": json | others}}


@router.post(COMMANDS, response_model=Saved, openapi_extra=_takes("Command"))
async def send_a_command(request: Request) -> Response:
    """Sends one command, and answers once it is on disk. A table's or a player's key may score its own table."""
    live, role, _ = await access.admit(request, request.path_params["code"], access.anyone)
    command = read_command(await read_body(request, MAX_COMMAND_BYTES, "A command"))
    seq, line = await live.send_at_pace(command, role)
    return Response(f'{{"seq":{seq},"command":{line}}}', media_type="application/json")


@router.get("/healthz", response_model=Health)
async def health() -> Response:
    """Answers 200 when the server is ready."""
    return JSONResponse({"ok": True})


@router.post("/api/nights", status_code=201, response_model=Created, openapi_extra=_takes("Header", **_NIGHT_FILE))
async def create_a_night(request: Request) -> Response:
    """Starts a night from a header line, or restores one from a whole night file. Needs the host's key."""
    site = access.admit_host(request)
    file = await read_body(request, MAX_NIGHT_BYTES, "A night file")
    async with heavy_job():
        live = await site.nights.restore(_on_one_line(file))
    return JSONResponse({"code": live.code, "speaker_key": live.keys.key(SPEAKER)}, 201)


def _on_one_line(body: bytes) -> bytes:
    """A header alone may come spread over several lines, as JSON tools write it."""
    try:
        return header_line(read_header(body)).encode()
    except Refused:
        return body


async def _speakers_night(request: Request) -> LiveNight:
    return (await access.admit(request, request.path_params["code"], access.speaker)).live


@router.get("/api/nights/{code}", response_model=Summary)
async def get_the_summary(request: Request) -> Response:
    """Where the night stands: phase, tables, sheets and prizes."""
    return JSONResponse(summarise((await _speakers_night(request)).night))


@router.get("/api/nights/{code}/file", response_class=Response, responses={200: {"content": _NIGHT_FILE}})
async def get_the_night_file(request: Request) -> Response:
    """The night file. It holds no keys."""
    live = await _speakers_night(request)
    return night_file(live, await access.site_of(request).nights.file(live))


def night_file(live: LiveNight, pieces: list[bytes]) -> Response:
    data = b"".join(pieces)
    # Where the file is the only backup, next month's must not be offered the same name.
    day = "" if edition.keeps_backups else f"-{day_of(live.night) or live.row.day}"
    file = download(data, live.night.details.title, f"{day}.bunco.jsonl", "application/x-ndjson")
    commands = data.count(b"\n") - 1  # in the file, since the night may have moved on
    return holding(file, {live.code: live.row.progress(commands)})


@router.get("/api/nights/{code}/keys", response_model=NightKeys)
async def get_the_keys(request: Request) -> Response:
    """The keys of the players, the big screen, the room, the door, and every table that the guest list could fill."""
    live = await _speakers_night(request)
    keys: dict[str, Any] = {
        "tables": {
            str(table): live.keys.key(Role("table", number=table)) for table in range(1, live.roster.most_tables + 1)
        },
        "players": {player: live.keys.key(live.role_of(player)) for player in live.night.players},
        "screen": live.keys.key(SCREEN),
        "room": live.keys.key(JOIN),
        "door": live.keys.key(DOOR),
    }
    return JSONResponse(keys, headers={"Cache-Control": "no-store"})
