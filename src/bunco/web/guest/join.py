"""The room's QR code leads here: pick your name, or type the code on your table's sign."""

from fastapi import APIRouter, Request
from starlette.responses import Response

from bunco.game.errors import malformed
from bunco.game.fields import PlayerId
from bunco.game.format.reading import command
from bunco.live import chance
from bunco.live.draft import Draft
from bunco.live.errors import Denied
from bunco.running.online import joining
from bunco.store.keys import JOIN, SERVER, Role
from bunco.views.guest.join import Joined, Visitor, join_page
from bunco.web.guest import personal_link, picking
from bunco.web.guest.claim import phone_of
from bunco.web.http import access
from bunco.web.http.bodies import Form, read_form
from bunco.web.http.budget import Budget, Budgets
from bunco.web.http.visit import Visit, done, home_of

router = APIRouter(prefix="/n/{code}/join")
router.include_router(personal_link.router)


def wrong_codes() -> Budgets:
    """Only wrong codes use up tries, and generously, since a whole hall may share one address."""
    return Budgets(60, seconds=120)


@router.get("")
async def join(request: Request, q: str = "", asked: str = "") -> Response:
    visit = await Visit.of(request, access.speaker_or(JOIN))
    live = visit.live
    asked_for = picking.asked_for(request, live.notes, asked)
    live.name_requests.saw_the_page(asked_for)
    visitor = Visitor(
        joined=[
            Joined(home_of(live, role) + access.whose(role), player=live.player_of(role), table=role.number)
            for role in access.roles_held(request, live)
            if role.kind in ("player", "table")
        ],
        asked_for=asked_for,
        has_lapsed=picking.has_lapsed(request, live.notes, asked),
        phone=phone_of(request),
    )
    return visit.show("guest/join.html", join_page(visit.now, visitor, q))


@router.post("/name")
async def pick_a_name(request: Request) -> Response:
    visit, form = await Visit.of(request, access.speaker_or(JOIN)), await read_form(request)
    if not visit.now.allows.app_throws:
        return picking.let_in(visit, visit.live.role_of(form.raw("player")))
    held = picking.names_held(request, visit.live)

    def edit(draft: Draft) -> tuple[PlayerId, str | None]:
        player = draft.night.player(form.raw("player")).id if "player" in form else _typed(draft, form, held)
        earlier = picking.asked_for(request, draft.notes, form["token"])
        if "instead_of" not in form and "shares" not in form:
            joining.check_second_name(draft.now, player, held, earlier)
        return player, picking.pick(draft, player, _give_up(draft, form.raw("instead_of"), held), earlier)

    player, token = await visit.live.edit(edit)
    if token:
        return picking.wait(visit, f"{visit.base}/join", token)
    return picking.let_in(visit, visit.live.role_of(player))


def _give_up(draft: Draft, player: PlayerId, held: list[PlayerId]) -> list[PlayerId]:
    """Returns the names that the phone still has."""
    if player in held and draft.now.allows.app_throws:
        draft.notes = joining.with_name_given_up(draft.night, draft.notes, player, chance.key_step())
    return [other for other in held if other != player]


@router.post("/give-up")
async def give_up_a_name(request: Request) -> Response:
    visit, form = await Visit.of(request, access.speaker_or(JOIN)), await read_form(request)
    held = picking.names_held(request, visit.live)
    await visit.live.edit(lambda draft: _give_up(draft, form.raw("player"), held))
    return done(f"{visit.base}/join")


@router.post("/withdraw")
async def withdraw_the_request(request: Request) -> Response:
    visit, form = await Visit.of(request, access.speaker_or(JOIN)), await read_form(request)
    return await picking.withdraw(visit, done(f"{visit.base}/join"), form["token"])


def _typed(draft: Draft, form: Form, held: list[PlayerId]) -> PlayerId:
    """A friend who is not on the list adds themselves, once."""
    name = form.name("name", "your name")
    if found := joining.guest_who_typed(
        draft.night, name, "new" in form, on_other_phones=set(draft.notes.taken) - set(held)
    ):
        return found
    if not joining.may_add_themselves(draft.night, held):
        raise Denied("forbidden", f"Ask the {draft.now.terms.speaker} to add that name.")
    player = chance.new_id()
    draft.take([command("add_player", player=player, name=name, walk_in=True)], SERVER)
    return player


@router.post("/table")
async def type_a_code(request: Request) -> Response:
    visit = await Visit.of(request, access.speaker_or(JOIN))
    form = await read_form(request)
    joining.check_table_codes(visit.now.allows)
    tries: Budget = request.app.state.wrong_codes[visit.live.code, request.client.host if request.client else ""]
    if tries.left < 1:
        raise Denied("too_many_tries", "Too many wrong codes have been typed. Wait a minute, then try again.")
    table = visit.live.keys.table_with(form["code"], visit.now.roster.most_tables)
    if table is None:
        tries.spend(1)
        raise malformed("No table has that code. Check the four letters on your table's sign and try again.")
    return picking.let_in(visit, Role("table", number=table))
