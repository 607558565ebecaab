"""The list of the night's Buncos, and the page that adds or changes one."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple
from urllib.parse import quote

from bunco.game.rounds.bunco_list import rounds_begun
from bunco.game.state.night import Night
from bunco.running.actions import Action
from bunco.running.prizes.awards import undercut_prizes
from bunco.running.prizes.prize_step import say_all_were_caught
from bunco.running.roll_order import last_holder
from bunco.running.rounds.buncos import UNSURE, BuncoLine, lines_of, may_have_missed_some, places
from bunco.running.situation import Situation
from bunco.words.counts import FACES


class BuncoRow(NamedTuple):
    name: str | None  # None until somebody says who rolled it
    where: str
    is_unsure: bool  # of its order in the round
    page: str  # under /speaker


class RoundOfBuncos(NamedTuple):
    at: int  # from 0 through the whole night
    heading: str
    rows: list[BuncoRow]


class BuncoList(NamedTuple):
    warnings: list[str]
    add: Action | None
    all_caught: Action | None
    die_holder: str | None
    rounds: list[RoundOfBuncos]  # those that had any


class BuncoForm(NamedTuple):
    heading: str
    hidden: Mapping[str, str]
    guests: Mapping[str, str]  # empty if there is nobody to choose from
    guest: str | None
    name_label: str | None  # of the box for a new name, if one may be typed
    rounds: Mapping[int, str]  # empty if it cannot be moved
    round: int
    when: str
    spots: Mapping[str, str]  # in its round's order. Empty if there is no choice.
    spot: str
    button: str
    remove: Action | None


def _when(night: Night, index: int) -> str:
    return night.terms.when(*night.rules.game_and_round(index))


def _when_heading(night: Night, index: int) -> str:
    return night.terms.when(*night.rules.game_and_round(index)).cap


def bunco_rows(now: Situation, lines: Iterable[BuncoLine]) -> list[BuncoRow]:
    t = now.night.terms
    return [
        BuncoRow(
            now.names[line.player] if line.player else None,
            where=t.table(line.table).cap if line.table else t.head_table.cap if line.of else "",
            is_unsure=line.unsure,
            page=f"bunco?at={line.at}&line={quote(line.key)}",
        )
        for line in lines
    ]


def bunco_list(now: Situation) -> BuncoList:
    night = now.night
    begun, holder = len(rounds_begun(night)), last_holder(night).player
    return BuncoList(
        warnings=undercut_prizes(now),
        add=Action(f"Add {night.terms.bunco.a}", page=f"bunco?at={begun - 1}") if begun else None,
        all_caught=say_all_were_caught(night) if night.played_out and may_have_missed_some(night) else None,
        die_holder=now.names[holder] if holder else None,
        rounds=[
            RoundOfBuncos(index, heading=_when_heading(night, index), rows=bunco_rows(now, lines))
            for index in range(begun)
            if (lines := lines_of(night, index))
        ],
    )


def bunco_form(now: Situation, line: BuncoLine, back: str = "") -> BuncoForm:
    """`back` is set if the Speaker came from This round, and should return there."""
    night, names, when = now.night, now.names, _when(now.night, line.at)
    if line.player:
        heading = f"{names[line.player]}'s {night.terms.bunco}"
    else:
        heading = f"The {night.terms.head_table}'s {night.terms.bunco}" if line.of else f"Add {night.terms.bunco.a}"
    guests = {player: names[player] for player in names.by_surname()}
    name_label = "Or type a new name" if guests else "Who rolled it?"
    spots, spot = _spots(night, line), UNSURE if line.unsure else str(line.number)
    which = {"round": str(line.at), "line": line.key}
    ask = f"Take {heading} off the list for {when}?"
    return BuncoForm(
        heading,
        hidden=which | {"late": "yes", "back": back} | ({"spot-was": spot} if spots else {}),
        guests={"": "Choose a guest", **guests} if guests else {},
        guest=line.player,
        name_label=None if guests and night.has_guest_list else name_label,
        rounds={} if line.of and not line.player else _rounds(night),
        round=line.at,
        when=when,
        spots=spots,
        spot=spot,
        button="Save" if line.key else f"Add this {night.terms.bunco}",
        remove=Action(f"Remove this {night.terms.bunco}", post="bunco", fields=which | {"remove": "yes"}, ask=ask)
        if line.key
        else None,
    )


def _rounds(night: Night) -> dict[int, str]:
    begun = range(len(rounds_begun(night)))
    return {index: f"{_when_heading(night, index)} ({FACES[night.rules.target(index)]})" for index in begun}


def _spots(night: Night, line: BuncoLine) -> dict[str, str]:
    spots = {str(place): words for place, words in places(night, line).items()} if line.player else {}
    return spots | {UNSURE: "I'm not sure"} if len(spots) > 1 else {}
