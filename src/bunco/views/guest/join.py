"""The page for joining: pick your name, type it, or type the code on your table's sign."""

from collections.abc import Sequence
from typing import NamedTuple

from bunco.game.fields import PlayerId
from bunco.running.online.joining import LISTED
from bunco.running.prizes.claims import takes_claims
from bunco.running.situation import Situation
from bunco.views.guest.claim import HandIn, sheets_by_name
from bunco.views.guest.phone import who_to_ask
from bunco.views.prize_board import PrizeRow, prize_board

_ON_ONE_SCREEN, _WITHOUT_A_SEARCH = 6, 12


class Joined(NamedTuple):
    """A guest's or a table's page that this phone has the key to."""

    address: str
    player: PlayerId | None = None
    table: int = 0


class Visitor(NamedTuple):
    joined: Sequence[Joined] = ()
    asked_for: PlayerId | None = None  # online, a name that was not free
    has_lapsed: bool = False  # its request ran out of time, or another phone has asked for that name since
    phone: str = ""  # tells apart the phones that hand in sheets


class NameButton(NamedTuple):
    label: str
    fields: dict[str, str]
    ask: str | None = None


class NameRequest(NamedTuple):
    id: str  # changes with the answer, so that a screen reader says it
    heading: str
    withdraw: NameButton
    waiting: str | None = None
    enter: NameButton | None = None


class Resume(NamedTuple):
    label: str
    address: str


class NameList(NamedTuple):
    has_lapsed: bool
    resume: list[Resume]
    give_up: list[NameButton]
    heading: str
    skips_to_the_code: bool
    has_a_search: bool
    search: str
    buttons: list[NameButton]
    more: int
    if_missing: str


class NoList(NamedTuple):
    heading: str
    hand_in: HandIn | None = None
    prizes: Sequence[PrizeRow] = ()
    says_to_use_paper: bool = False


class JoinPage(NamedTuple):
    checks_for_news: bool  # it polls: the page has no socket, and totals may be asked for at any time
    # Exactly one of these three is set.
    request: NameRequest | None
    name_list: NameList | None
    no_list: NoList | None
    takes_own_name: bool
    code_is_for: str | None  # "a table" or "the head table", if a table's code is taken


class LinkPage(NamedTuple):
    """Online, where a personal link leads a phone that does not have the name."""

    address: str
    request: NameRequest | None  # fills the page
    has_lapsed: bool
    heading: str
    about: str
    enter: str
    if_not_me: str


def link_page(now: Situation, address: str, player: PlayerId, is_asking: bool, has_lapsed: bool = False) -> LinkPage:
    name, speaker = now.names[player], now.terms.speaker
    page = LinkPage(
        address,
        request=_request(now, player) if is_asking else None,
        has_lapsed=has_lapsed,
        heading=f"Welcome, {name}!",
        about="Tap the button on the phone or tablet that you'll play on.",
        enter=f"Play as {name}",
        if_not_me=f"Not {name}? Ask the {speaker} for your own link.",
    )
    if now.allows.app_throws and player in now.notes.taken:
        return page._replace(
            heading=f"{name} has already joined",
            about=f"Are you {name}, on a different phone or tablet? The {speaker} can let you play here instead.",
            enter=f"Ask to play as {name}",
        )
    return page


def join_page(now: Situation, visitor: Visitor, search: str = "") -> JoinPage:
    night = now.night
    is_in = any(each.player == visitor.asked_for for each in visitor.joined)
    request = _request(now, visitor.asked_for) if visitor.asked_for and not is_in else None
    takes_own_name = now.allows.app_throws and not (visitor.joined or request or night.played_out)
    code_is_for, has_a_list = _code_is_for(now), night.has_guest_list
    return JoinPage(
        checks_for_news=not has_a_list and night.phase != "finished",
        request=request,
        name_list=_name_list(now, visitor, search, takes_own_name, bool(code_is_for))
        if has_a_list and not request
        else None,
        no_list=None if has_a_list or request else _no_list(now, visitor),
        takes_own_name=takes_own_name,
        code_is_for=code_is_for,
    )


def _code_is_for(now: Situation) -> str | None:
    allows = now.allows
    if allows.app_throws or now.night.played_out:
        return None
    if allows.phones_join:
        return "a table"
    return f"the {now.night.terms.head_table}" if allows.scoring == "head_table" else None


def _request(now: Situation, player: PlayerId) -> NameRequest:
    asking, speaker, name = now.notes.asking[player], now.terms.speaker, now.names[player]
    id = f"asked-{asking.allowed}"
    not_me = NameButton(f"I'm not {name}", fields={"token": asking.token})
    enter = NameButton(f"Play as {name}", fields={"player": player, "token": asking.token})
    if asking.allowed:
        return NameRequest(id, heading=f"The {speaker} has let you in", withdraw=not_me, enter=enter)
    if asking.allowed is False:
        return NameRequest(id, heading=f"The {speaker} said no", withdraw=not_me._replace(label="Go back"))
    if player not in now.notes.taken and not asking.has:
        return NameRequest("asked-free", heading=f"You can play as {name} now", withdraw=not_me, enter=enter)
    if player in now.notes.taken:
        why = f"{name} already joined on another phone. If that was you, ask the {speaker} to let this phone in."
    else:
        why = f"This phone already joined under another name. Ask the {speaker} to let it play as {name}."
    waiting = f"{why} Keep this page open."
    return NameRequest(id, heading=f"Waiting for the {speaker}", withdraw=not_me, waiting=waiting)


def _give_up(now: Situation, player: PlayerId) -> NameButton:
    name = now.names[player]
    ask = f"Stop playing as {name} on this phone? Then you can pick your own name."
    return NameButton(f"I'm not {name}", fields={"player": player}, ask=ask)


def _name_list(now: Situation, visitor: Visitor, search: str, takes_own_name: bool, takes_a_code: bool) -> NameList:
    night, names, t = now.night, now.names, now.terms
    found = names.matching(search)
    asks = not now.allows.app_throws  # online, a name that is taken needs the host's approval instead
    resume = {
        each.address: f"Continue as {names[each.player]}" if each.player else f"Continue at {t.table(each.table)}"
        for each in visitor.joined
    }
    held = dict.fromkeys(each.player for each in visitor.joined if each.player)
    advice = "Type your name below." if takes_own_name else f"Ask {who_to_ask(now)} to add you, then reload this page."
    return NameList(
        has_lapsed=visitor.has_lapsed,
        resume=[Resume(label, address=address) for address, label in resume.items()],
        give_up=[_give_up(now, player) for player in held] if now.allows.app_throws else [],
        heading=f"{'Or tap' if resume else 'Tap'} your name{' to send your totals' if takes_claims(night) else ''}",
        skips_to_the_code=takes_a_code and not now.allows.players_run_it and len(night.players) > _ON_ONE_SCREEN,
        has_a_search=len(night.players) > _WITHOUT_A_SEARCH,
        search=search,
        buttons=[
            NameButton(names[player], fields={"player": player}, ask=f"Is this you? {names[player]}" if asks else None)
            for player in found[:LISTED]
        ],
        more=max(0, len(found) - LISTED),
        if_missing=f"{'' if found else 'No name matches that. '}Not on the list? {advice}",
    )


def _no_list(now: Situation, visitor: Visitor) -> NoList:
    if hand_in := sheets_by_name(now, visitor.phone):
        return NoList("That was the last round!", hand_in=hand_in)
    if now.night.played_out:
        return NoList("Thanks for playing!", prizes=prize_board(now))
    return NoList("Welcome!", says_to_use_paper=not now.allows.app_throws)
