"""What the list of names and a personal link share: letting a phone in, and its one request for a name."""

from starlette.requests import Request
from starlette.responses import Response

from bunco.game.fields import PlayerId
from bunco.live import chance
from bunco.live.draft import Draft
from bunco.live.errors import Denied
from bunco.live.live_night import LiveNight
from bunco.running.notes import Notes
from bunco.running.online import joining
from bunco.store.keys import Role, same_key
from bunco.web.http import access
from bunco.web.http.visit import Visit, done, home_of

_ASKED = "asked"  # a cookie, so that a request outlasts opening the link again


def names_held(request: Request, live: LiveNight) -> list[PlayerId]:
    try:
        return list(filter(None, map(live.player_of, access.roles_held(request, live))))
    except Denied:  # the phone has no key at all
        return []


def asked_for(request: Request, notes: Notes, token: str = "") -> PlayerId | None:
    """The name that this phone has a request for. `token` is the one that its page carries."""
    for mine in (request.cookies.get(_ASKED, ""), token):
        for player, asking in notes.asking.items():
            if same_key(asking.token, mine):
                return player
    return None


def has_lapsed(request: Request, notes: Notes, token: str) -> bool:
    """Its page was waiting on a request that has ended, and not by this phone's own doing."""
    return bool(token) and token == request.cookies.get(_ASKED) and not asked_for(request, notes)


def pick(
    draft: Draft, player: PlayerId, held: list[PlayerId], earlier: PlayerId | None, by_link: bool = False
) -> str | None:
    """Returns the token to wait on, if the phone cannot have the name yet."""
    token = chance.new_id()
    draft.notes = joining.with_pick(draft.notes, player, held, earlier, token, by_link)
    return token if player in draft.notes.asking and draft.notes.asking[player].token == token else None


def wait(visit: Visit, page: str, token: str) -> Response:
    response = done(f"{page}?asked={token}")
    response.set_cookie(_ASKED, token, max_age=3600, path=visit.base, httponly=True, samesite="lax")
    return response


async def withdraw(visit: Visit, response: Response, token: str = "") -> Response:
    def edit(draft: Draft) -> None:
        draft.notes = joining.without_request(draft.notes, asked_for(visit.request, draft.notes, token))

    await visit.live.edit(edit)
    return _done_asking(visit, response)


def let_in(visit: Visit, role: Role) -> Response:
    response = done(home_of(visit.live, role))
    access.remember(response, visit.request, role, visit.live.keys.key(role), visit.live.code)
    return _done_asking(visit, response)


def _done_asking(visit: Visit, response: Response) -> Response:
    if _ASKED in visit.request.cookies:
        response.delete_cookie(_ASKED, path=visit.base)
    return response
