"""Who is asking, and whether they may. Programs send a key in a header; browsers keep it in a cookie."""

from collections.abc import Callable, Iterator
from typing import NamedTuple
from urllib.parse import quote, unquote

from starlette.requests import HTTPConnection
from starlette.responses import Response

from bunco.edition import edition
from bunco.live.errors import Denied
from bunco.live.live_night import LiveNight
from bunco.running.setup.practice import LEARNER
from bunco.store.keys import HOST, Role
from bunco.web.http.site import Site

COOKIE = "bunco-"
_A_DAY = 24 * 3600
_KEPT_FOR = 400 * _A_DAY  # the longest that browsers allow

May = Callable[[Role], bool]


class Pass(NamedTuple):
    live: LiveNight
    role: Role
    key: str


def site_of(connection: HTTPConnection) -> Site:
    site: Site | Denied = connection.scope["site"]
    if isinstance(site, Denied):
        raise site
    return site


def keys_sent(connection: HTTPConnection) -> list[str]:
    scheme, _, key = connection.headers.get("authorization", "").partition(" ")
    if scheme.lower() == "bearer" and key.strip():
        return [key.strip()]
    if connection.scope["path"].startswith("/api/"):
        raise Denied("no_key", "This needs a key, sent as “Authorization: Bearer KEY”.")
    # The guest who joined last comes first.
    cookies = sorted(connection.cookies.items(), key=lambda cookie: cookie[0] != f"{COOKIE}player")
    keys = list(dict.fromkeys(unquote(value) for name, value in cookies if name.startswith(COOKIE)))
    if not keys:
        raise Denied("no_key", "To open this page, use the link or the QR code that the host gave you.")
    return keys


def _roles(site: Site, live: LiveNight, keys: list[str]) -> Iterator[Pass]:
    for key in keys:
        if role := live.role_with(key) or (HOST if site.keys.is_hosts(key) else None):
            yield Pass(live=live, role=role, key=key)
        # The browser edition's cookies last only until a reload, and its host is the one who is practicing.
        if role == HOST and edition.is_in_a_browser and live.row.is_practice:
            learner = live.role_of(LEARNER)
            yield Pass(live=live, role=learner, key=live.keys.key(learner))


def roles_held(connection: HTTPConnection, live: LiveNight) -> list[Role]:
    return [found.role for found in _roles(site_of(connection), live, keys_sent(connection))]


async def _keys_of_its_group(site: Site, code: str, keys: list[str]) -> list[str]:
    opened = {site.keys.group_opened_by(key): key for key in keys}
    if not opened.keys() - {None}:
        return []
    group = (await site.nights.row(code)).group
    return [opened[group]] if group and group in opened else []


async def admit(connection: HTTPConnection, code: str, may: May) -> Pass:
    site, keys = site_of(connection), keys_sent(connection)
    live = await site.nights.open(code)
    passes = list(_roles(site, live, keys))
    passes += [Pass(live=live, role=HOST, key=key) for key in await _keys_of_its_group(site, code, keys)]
    if not passes:
        if any(key.startswith("player") for key in keys):
            why = "This link no longer works. Your name may have moved to another phone."
        else:
            why = "This link no longer works. If you replaced it on another device, scan the new code there."
        raise Denied("bad_key", f"{why} If you need a new link, ask the host.")
    for found in passes:
        if may(found.role):
            return found
    raise Denied("forbidden", "Your link doesn't open this page. Ask the host for the right link.")


async def also_speaks(connection: HTTPConnection, code: str) -> bool:
    """Whether a device, whichever key it came in with, could open the Speaker's pages too."""
    try:
        return bool(await admit(connection, code, speaker))
    except Denied:
        return False


async def admit_to_the_room(connection: HTTPConnection, code: str) -> Pass:
    """The Speaker; and where the players run the night, any guest's or table's phone."""
    try:
        return await admit(connection, code, speaker)
    except Denied as denial:
        if denial.code != "forbidden" or not (await site_of(connection).nights.open(code)).now.allows.players_run_it:
            raise
    return await admit(connection, code, lambda role: role.kind in ("player", "table"))


def admit_host(connection: HTTPConnection) -> Site:
    site = site_of(connection)
    if not hosts_key(connection):
        raise Denied("bad_key", "Only the host can do that. If that's you, open your host's link first.")
    return site


def hosts_key(connection: HTTPConnection) -> str | None:
    return next(filter(site_of(connection).keys.is_hosts, keys_sent(connection)), None)


async def admit_to_the_group(connection: HTTPConnection) -> None:
    """Admits the host, or a holder of the group's link. The address names the group or one of its nights."""
    site, keys, named = site_of(connection), keys_sent(connection), connection.path_params
    if "code" in named:
        has_its_link = bool(await _keys_of_its_group(site, named["code"], keys))
    else:
        has_its_link = named["id"] in map(site.keys.group_opened_by, keys)
    if not has_its_link:
        admit_host(connection)


def anyone(role: Role) -> bool:
    return True


def speaker(role: Role) -> bool:
    return role.speaks


def player(connection: HTTPConnection) -> May:
    """Two guests may share a browser, so a guest's pages say in their address whose they are."""
    guest = connection.query_params.get("guest")
    return lambda role: role.kind == "player" and guest in (None, str(role.number))


def whose(role: Role) -> str:
    return f"?guest={role.number}" if role.kind == "player" else ""


def speaker_or(other: Role) -> May:
    return lambda role: role.speaks or role == other


def remember(response: Response, connection: HTTPConnection, role: Role, key: str, code: str | None) -> None:
    """One cookie for each role, so a laptop can be the Speaker, the big screen and a pad at once."""
    ages = {role.tag: _A_DAY, "player": _KEPT_FOR} if role.kind == "player" else {role.tag: _KEPT_FOR}
    for name, age in ages.items():
        keep_cookie(response, connection, COOKIE + name, key, f"/n/{code}" if code else "/", age)


def keep_cookie(
    response: Response, connection: HTTPConnection, name: str, key: str, path: str = "/", age: int = _KEPT_FOR
) -> None:
    is_secure = connection.url.scheme == "https"
    response.set_cookie(name, quote(key, safe=""), age, path=path, secure=is_secure, httponly=True, samesite="lax")
