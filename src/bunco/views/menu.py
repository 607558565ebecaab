"""The places of a night, of which there are five at most, and the pages in each."""

from collections.abc import Sequence
from typing import NamedTuple

from bunco.running.online.joining import somebody_waits
from bunco.running.setup.choosing import extras_of
from bunco.running.situation import Situation
from bunco.views.help import help_for


class Section(NamedTuple):
    label: str
    page: str  # under /speaker
    inner: Sequence[str] = ()  # the pages that it leads on to
    is_used: bool = True


class MenuLink(NamedTuple):
    label: str
    page: str
    is_current: bool = False


class Menu(NamedTuple):
    places: Sequence[MenuLink] = ()
    sections: Sequence[MenuLink] = ()  # of the current place, if it has several
    back: MenuLink | None = None  # from an inner page, if no section's link leads there
    help: str = "at-home"  # under /handbook
    calls: Sequence[str] = ()  # why the round needs the Speaker, who is on another page
    announcement: str = ""


def _places(now: Situation) -> dict[str, list[Section]]:
    night, extras, is_over = now.night, extras_of(now), now.night.played_out
    has_begun = night.phase != "setup"
    return {
        "Get ready": [
            Section(
                "Get ready",
                page="prepare",
                inner=("kind", "invite", "house-rules", "wording", "printouts", "phones", "links"),
            )
        ],
        "Guests": [
            Section("Guest list", page="door", inner=("guest", "guests")),
            Section("Seats", page="seats", inner=("parties",), is_used=bool(night.players) and not is_over),
        ],
        "Play": [
            *([] if is_over else [Section("This round", page="", inner=("fix",))]),
            Section("Score sheets", page="sheets", inner=("paper",), is_used=has_begun),
            Section(night.terms.bunco.many, page="buncos", inner=("bunco",), is_used=has_begun),
            Section("History", page="history", inner=("result",)),
        ],
        "Prizes": [
            *([Section("Give the prizes", page="", inner=("fix",))] if is_over else []),
            Section("Prize list", page="prize-list", inner=("prize",)),
            Section("Raffles", page="raffles", inner=("raffle",), is_used="raffles" in extras),
            Section("Results", page="results", is_used=has_begun),
        ],
        "Money": [
            Section("Cash book", page="money", inner=("payment", "payout"), is_used=bool(extras)),
            Section("Fundraising", page="cause", is_used="sponsors" in extras),
        ],
    }


def menu(now: Situation, page: str) -> Menu:
    """A section that this night doesn't use is shown only while it is open."""
    # A table's result belongs with the round while one is being played.
    page = "" if page == "result" and now.night.playing else page
    places, sections, back, help = [], [], None, help_for(now, page)
    for label, every in _places(now).items():
        here = next((section for section in every if page in (section.page, *section.inner)), None)
        shown = [section for section in every if section.is_used or section is here]
        if shown:
            places.append(MenuLink(label, page=shown[0].page, is_current=here is not None))
        if here:
            if shown[1:]:
                sections = [MenuLink(each.label, page=each.page, is_current=each is here) for each in shown]
            elif page != here.page:
                back = MenuLink(here.label, page=here.page)
    calls = _calls(now) if page else []
    return Menu(places, sections=sections, back=back, help=help, calls=calls, announcement=now.notes.announcement)


def _calls(now: Situation) -> list[str]:
    reasons = {
        f"{now.night.terms.bell_has_rung.cap}.": now.night.bell,
        "Somebody needs help.": now.notes.hands,
        "Somebody is waiting to be let in.": somebody_waits(now.notes),
    }
    return [text for text, holds in reasons.items() if holds]
