"""The cash book."""

from typing import Any

from fastapi import APIRouter
from starlette.responses import RedirectResponse, Response

from bunco.game.errors import malformed
from bunco.game.format.reading import command
from bunco.game.limits import MAX_PLAYERS
from bunco.game.state.night import Night
from bunco.running.actions import Edit
from bunco.running.money import entries, fees, prize_cash
from bunco.running.setup.house_rules import change_rules
from bunco.views.speaker.money import money_view, payment_view, payout_view
from bunco.web.http.bodies import read_form
from bunco.web.http.visit import SpeakerVisit
from bunco.words.money import cents_in

router = APIRouter()


@router.get("/money")
async def money_page(visit: SpeakerVisit) -> Response:
    return visit.show("speaker/money.html", money_view(visit.now))


@router.post("/money/fee")
async def set_the_fee(visit: SpeakerVisit) -> Response:
    form = await read_form(visit.request)
    fee = form.cents("fee", "The fee")
    wanted = {"fee": fee, "pot_percent": prize_cash.pot_percent(fee, form["to_prizes"])}

    def build(night: Night) -> Edit:
        stays = " Guests who have paid stay paid." if night.payments and fee != night.rules.fee else ""
        return change_rules(night, wanted)._replace(say=f"The fee is saved.{stays}")

    return await visit.send(form, build)


@router.post("/money/record")
async def record_money(visit: SpeakerVisit) -> Response:
    form = await read_form(visit.request)
    what, cents = form.name("what", "what it's for"), form.signed_cents()
    return await visit.send(form, lambda night: entries.record(night, what, cents, form.method(), form.raw("raffle")))


@router.post("/money/all-paid")
async def all_have_paid(visit: SpeakerVisit) -> Response:
    form = await read_form(visit.request)
    seen = form.number("due", "The amount due", 0, 10**9 - 1) if "due" in form else None
    return await visit.send(form, lambda night: fees.all_have_paid(night, seen))


@router.post("/money/paid-ahead")
async def say_what_they_paid(visit: SpeakerVisit) -> Response:
    form = await read_form(visit.request)
    if not (cents := form.cents("amount", "The amount")):
        raise malformed("Type how much each of them paid.")
    seen = form.number("guests", "The number of guests", 0, MAX_PLAYERS)
    return await visit.send(form, lambda night: fees.say_what_they_paid(night, cents, form.method(), seen))


@router.post("/money/price")
async def set_a_guests_price(visit: SpeakerVisit) -> Response:
    form = await read_form(visit.request)
    price = (0 if form["price"].lower() == "free" else form.cents("price", "The price")) if form["price"] else None
    change = command("update_player", player=form.raw("player"), price=price)
    return await visit.send(form, lambda night: Edit([change], say="The price is saved."))


@router.post("/money/not-prepaid")
async def has_not_paid_ahead(visit: SpeakerVisit) -> Response:
    form = await read_form(visit.request)
    change = command("update_player", player=form.raw("player"), prepaid=False)
    return await visit.send(form, lambda night: Edit([change]))


@router.post("/money/guest")
async def record_a_fee(visit: SpeakerVisit) -> Response:
    form = await read_form(visit.request)
    player, cents, seen = form.raw("player"), form.signed_cents(), cents_in(form["paid"]) or 0
    return await visit.send(
        form, lambda night: fees.record_a_fee(night, player, cents, form.method(), seen, form["rest"])
    )


@router.get("/payment")
async def payment_page(visit: SpeakerVisit, id: str = "") -> Response:
    if view := payment_view(visit.night, id):
        return visit.show("speaker/payment.html", view)
    return RedirectResponse(f"{visit.base}/speaker/money", 303)


@router.post("/payment")
async def correct_a_payment(visit: SpeakerVisit) -> Response:
    form = await read_form(visit.request)
    if "remove" in form:
        removal = command("update_payment", payment=form.raw("payment"), removed=True)
        return await visit.send(
            form, lambda night: Edit([removal], say="Removed. You can undo that under History."), go="/money"
        )
    wanted: dict[str, Any] = {"cents": form.signed_cents(), "method": form.method() if form["method"] else None}
    if "what" in form:
        wanted["what"] = form.name("what", "what it's for")
    if "raffle" in form:
        wanted["raffle"] = form.raw("raffle") or None
    id, seen = form.raw("payment"), form.raw("was")
    return await visit.send(form, lambda night: entries.correct(night, id, wanted, seen), go="/money")


@router.get("/payout")
async def payout_page(visit: SpeakerVisit, id: str = "") -> Response:
    if view := payout_view(visit.now, id):
        return visit.show("speaker/payout.html", view)
    return RedirectResponse(f"{visit.base}/speaker/money", 303)


@router.post("/payout")
async def correct_a_payout(visit: SpeakerVisit) -> Response:
    form = await read_form(visit.request)
    change = command("update_payout", of=form.raw("payout"), cents=form.cents("amount", "The amount"))
    return await visit.send(form, lambda night: Edit([change], say="Saved."), go="/money")
