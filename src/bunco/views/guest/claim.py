"""The card on which a guest hands in a paper sheet's totals."""

from typing import NamedTuple

from bunco.game.fields import PlayerId
from bunco.game.rules.terms import Column
from bunco.running.notes import Claim
from bunco.running.prizes.claims import how_it_stands, is_open, takes_claims
from bunco.running.prizes.sheets import sheet_columns
from bunco.running.situation import Situation


class Receipt(NamedTuple):
    text: str
    stands: bool
    withdraws: str | None  # the name that was typed, while it can still be withdrawn


class TotalBox(NamedTuple):
    label: str
    column: Column


class TotalsForm(NamedTuple):
    prompt: str
    asks_for_a_name: bool
    boxes: list[TotalBox]


class HandIn(NamedTuple):
    receipts: list[Receipt]
    form: TotalsForm | None


def guests_key(me: PlayerId) -> str:
    """Where the notes keep a guest's own sheet."""
    return f"player {me}"


def phones_key(phone: str, name_key: str = "") -> str:
    """Where the notes keep a sheet that came with a typed name."""
    return f"phone {phone} {name_key}"


def own_sheet(now: Situation, me: PlayerId) -> HandIn | None:
    night = now.night
    if not takes_claims(night):
        return None
    claim = now.notes.claims.get(guests_key(me))
    if claim is None or claim.rounds != len(night.past.rounds):
        return HandIn([], form=_form(now))
    may_change = claim.dropped or is_open(night, claim)
    return HandIn(
        [_receipt(now, claim)], form=_form(now, "Made a mistake? Type your totals again.") if may_change else None
    )


def sheets_by_name(now: Situation, phone: str) -> HandIn | None:
    """With no guest list, one phone may hand in the sheets of several friends."""
    if not takes_claims(now.night):
        return None
    prefix, rounds = phones_key(phone), len(now.night.past.rounds)
    sent = [claim for key, claim in now.notes.claims.items() if key.startswith(prefix) and claim.rounds == rounds]
    return HandIn([_receipt(now, claim, by_name=True) for claim in sent], form=_form(now, by_name=True))


def _receipt(now: Situation, claim: Claim, by_name: bool = False) -> Receipt:
    whose = f"{now.names[claim.player] if claim.player else claim.name}: " if by_name else ""
    return Receipt(
        f"{'' if claim.dropped else '✓ '}{whose}{how_it_stands(now.night, claim)}",
        stands=not claim.dropped,
        withdraws=claim.name if by_name and is_open(now.night, claim) else None,
    )


def _form(now: Situation, prompt: str = "Type your totals for the whole night.", by_name: bool = False) -> TotalsForm:
    boxes = [TotalBox(now.night.terms.heading(column), column=column) for column in sheet_columns(now.night)]
    return TotalsForm(prompt, asks_for_a_name=by_name, boxes=boxes)
