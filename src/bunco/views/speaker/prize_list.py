"""The list of prizes, and one prize's form."""

from typing import NamedTuple
from urllib.parse import urlencode

from bunco.game.money.pot import to_share
from bunco.game.rules.prize_list import Measure, Prize, Ties, key_of, usual_name
from bunco.game.rules.terms import Terms
from bunco.game.state.night import Night
from bunco.running.actions import Action
from bunco.running.money.prize_cash import share_now, working
from bunco.running.prizes.awards import PrizeLine, prize_lines
from bunco.running.setup import own_prizes
from bunco.words.counts import what_for
from bunco.words.money import dollars

_TIES = {"split": " If there's a tie, they split it.", "draw": " A tie is settled at random."}


class ListedPrize(NamedTuple):
    key: str
    label: str
    about: str
    gift: str
    gift_label: str
    cash: float  # a sum or a share
    move_up: Action | None
    edit: Action
    remove: Action | None


class PrizeListView(NamedTuple):
    lead: str
    can_add: bool
    working: str
    warnings: list[str]
    prizes: list[ListedPrize]


def prize_list_view(night: Night) -> PrizeListView:
    is_open = not (night.playing or night.ceremony.awards)
    return PrizeListView(
        lead="Prizes are given in this order. For a second-place prize, add the same prize again."
        if is_open
        else "You can change this list between rounds, until the first prize is given.",
        can_add=is_open,
        working=" ".join(working(night)),
        warnings=own_prizes.prize_warnings(night),
        prizes=[_listed(night, line, place == 0, is_open) for place, line in enumerate(prize_lines(night))],
    )


def _listed(night: Night, line: PrizeLine, is_first: bool, is_open: bool) -> ListedPrize:
    prize, ask = line.prize, f"Take {line.prize.label} off the list?"
    move_up = Action("↑", post="prize/move", fields={"id": prize.key, "to": "up"})
    return ListedPrize(
        prize.key,
        label=prize.label,
        about=_about(night, line),
        gift=line.gift or "",
        gift_label=f"{'A gift to go with the cash' if prize.cents or prize.share else 'The prize'} for {prize.label}",
        cash=float(prize.cents or prize.share or 0),
        move_up=move_up if is_open and not is_first else None,
        edit=Action("Edit", page=f"prize?{urlencode({'id': prize.key})}"),
        remove=Action("Remove", post="prize/move", fields={"id": prize.key, "to": "off"}, ask=ask) if is_open else None,
    )


def _about(night: Night, line: PrizeLine) -> str:
    """Everything about a prize except its gift, which has its own box."""
    prize, rest = line.prize, line._replace(gift=None).in_full
    meaning = _meaning(prize, night.terms)
    rules = _TIES.get(prize.ties, "") + " Winners of other prizes can win this too." * prize.extra
    share = share_now(night, prize) if prize.share and not line.given else ""
    reward = ": ".join(filter(None, (share, rest)))
    reward = f" {reward[0].upper()}{reward[1:]}." if reward else ""
    return f"For {what_for(prize, night.terms)}{meaning}.{reward}{rules}"


def _meaning(prize: Prize, t: Terms) -> str:
    """Explains a word that a new host may meet here first."""
    if prize.column == "minis":
        return f" (three of a kind that isn't {t.bunco.a})"
    return f" (the {t.speaker} runs the night)" if prize.direction == "choice" else ""


class PrizeView(NamedTuple):
    heading: str
    measures: dict[Measure, str]
    about_the_pot: str
    id: str = ""
    measure: Measure | None = None
    name: str = ""  # blank while it has the usual one
    name_hint: str = "Leave this blank for the usual name"
    cash: str = ""
    gift: str = ""
    donor: str = ""
    ties: Ties = "roll_off"
    is_extra: bool = False
    has_own_tie_rule: bool = False


def prize_view(night: Night, id: str) -> PrizeView | None:
    """With no id, it is a new prize."""
    so_far = f" So far, there's {dollars(cents)} to share." if (cents := to_share(night)) else ""
    blank = PrizeView(
        "A new prize",
        measures=own_prizes.measures(night.terms),
        about_the_pot=f"The pot is the prize money from entry fees.{so_far}",
        has_own_tie_rule=night.rules.rewords("prize_ties"),
    )
    if id not in map(key_of, night.rules.prizes):
        return None if id else blank
    prize = own_prizes.listed_prize(night, id)
    is_usual = prize.name == usual_name(prize.measure, night.terms)
    return blank._replace(
        heading=prize.name,
        id=id,
        measure=prize.measure,
        name="" if is_usual else prize.name,
        name_hint=prize.name if is_usual else blank.name_hint,
        cash=dollars(prize.cents) if prize.cents else f"{prize.share:g}%" if prize.share else "",
        gift=night.details.gifts.get(id, ""),
        donor=night.details.donors.get(id, ""),
        ties=prize.ties,
        is_extra=prize.extra,
    )
