"""The strip along the bottom of the big screen."""

from itertools import takewhile
from typing import NamedTuple

from bunco.game.fields import PlayerId
from bunco.game.rounds.bunco_list import unnamed
from bunco.game.state.credits import in_order
from bunco.game.state.night import Night
from bunco.running.prizes.awards import prize_lines
from bunco.running.prizes.leaders import leaders
from bunco.running.roll_order import last_holder
from bunco.running.situation import Situation
from bunco.views.guest.big_screen.prizes import who_won
from bunco.views.guest.big_screen.rounds import is_an_interval
from bunco.views.guest.big_screen.slides import Entry, raised_so_far, wifi_for_arrivals
from bunco.words.money import dollars

_PRIZES = 5


class Footer(NamedTuple):
    id: str
    entries: list[Entry]
    smallest: float = 0.6  # how far a long value may shrink before it is cut off


def round_footer(now: Situation) -> Footer | None:
    night, names = now.night, now.names
    if wifi := wifi_for_arrivals(now):
        entries = [Entry("Join the Wi-Fi first", value=wifi.name), Entry("Wi-Fi password", value=wifi.password)]
        # A password is no use unless all of it shows.
        return Footer("leaders", entries=[entry for entry in entries if entry.value], smallest=0.3)
    entries = []
    if holder := last_holder(night).player:
        entries.append(Entry(f"Has the {night.terms.foam_die}", value=names[holder]))
    elif (night.on_paper or not night.playing) and (caller := last_called(night)):
        entries.append(Entry(f"Most recent {night.terms.bunco}", value=names[caller]))
    # Before play and during a break, the amount raised has its own slide.
    if raised := 0 if is_an_interval(now) else raised_so_far(night):
        entries.append(Entry("Raised so far", value=dollars(raised)))
    for lead in leaders(night)[: 3 if raised else 4]:
        who = f"{len(lead.players)} players tied" if lead.players[1:] else names[lead.players[0]]
        entries.append(Entry(f"{lead.prize.label} so far: {lead.total}", value=who))
    return Footer("leaders", entries=entries) if entries else None


def last_called(night: Night) -> PlayerId | None:
    """Who called the latest recorded Bunco in the rounds on paper. None if that is not certain."""
    if night.playing and unnamed(night.playing):
        return None
    for called in (
        night.called,
        *(ended.called for ended in takewhile(lambda e: not e.tables, night.past.rounds[::-1])),
    ):
        if called:
            last = in_order(called)[-1]
            return None if last.or_since and len({credit.player for credit in called}) > 1 else last.player
    return None


def prize_footer(now: Situation) -> Footer | None:
    """The last few prizes that were given, and the next."""
    lines = prize_lines(now.night)
    first = max(0, min(len(now.night.ceremony.awards) - 3, len(lines) - _PRIZES))
    entries = [
        Entry(line.prize.label, value=who_won(now, line, 1) if line.given else "?")
        for line in lines[first : first + _PRIZES]
    ]
    return Footer("awards", entries=entries) if entries else None
