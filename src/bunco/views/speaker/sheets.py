"""The score sheets: everyone's standing, and the page for typing in paper ones."""

from collections.abc import Mapping
from typing import NamedTuple

from bunco.game.fields import PlayerId
from bunco.game.rounds.known import Known
from bunco.game.rules.terms import Column
from bunco.game.state.sheets import Sheet
from bunco.running.actions import Action
from bunco.running.prizes.claims import accept, open_claims, rankings
from bunco.running.prizes.sheets import imbalance, paper_script, rounds_to_add_up_to, sheet_columns
from bunco.running.prizes.standings import standings
from bunco.running.situation import Situation

_LISTED = 250  # more than this are found by search
_READ_AT_A_GLANCE = 24  # more than this get a search box


class Heading(NamedTuple):
    column: Column
    label: str
    is_minor: bool  # a narrow screen leaves it out
    is_sorted: bool


class StandingRow(NamedTuple):
    place: int | None
    name: str
    totals: Mapping[Column, str]


class Standings(NamedTuple):
    takes_paper: bool
    search: str | None  # None if the list needs no search box
    is_unranked: bool
    headings: list[Heading]
    rows: list[StandingRow]
    more: int


class TotalBox(NamedTuple):
    column: Column
    label: str
    total: int | None


class OneSheet(NamedTuple):
    """The form for a sheet that is typed under a name."""

    heading: str
    questions: list[str]  # to ask the room
    name: str
    guests: list[str]
    boxes: list[TotalBox]
    hidden: Mapping[str, str]
    button: str


class Leader(NamedTuple):
    figure: str
    name: str
    accept: Action | None  # None if the sheet is on record


class Ranking(NamedTuple):
    prize: str
    leaders: list[Leader]


class SheetRow(NamedTuple):
    number: int
    player: PlayerId
    name: str
    doubt: str | None
    boxes: list[TotalBox]


class EverySheet(NamedTuple):
    search: str | None
    headings: list[str]
    rows: list[SheetRow]
    more: int


class PaperSheets(NamedTuple):
    done: Action
    one: OneSheet
    by_phone: int  # sheets that are waiting to be accepted
    rankings: list[Ranking]
    every: EverySheet | None
    imbalance: str | None


def _search_box(now: Situation, search: str) -> str | None:
    return search if len(now.night.players) > _READ_AT_A_GLANCE else None


def standings_page(now: Situation, by: Column = "wins", search: str = "") -> Standings:
    night, known = now.night, Known(now.night)
    wanted, main = set(now.names.matching(search)), {by, *sheet_columns(night)}
    found = [row for row in standings(night, by) if row.player in wanted]
    return Standings(
        takes_paper=now.allows.prints or not all(map(known.column, night.columns)),
        search=_search_box(now, search),
        is_unranked=not known.column(by),
        headings=[
            Heading(column, label=night.terms.heading(column), is_minor=column not in main, is_sorted=column == by)
            for column in night.columns
        ],
        rows=[
            StandingRow(
                row.place,
                name=now.names[row.player] + ("" if night.players[row.player].here else " (went home)"),
                totals={column: known.shown(row.player, column) for column in night.columns},
            )
            for row in found[:_LISTED]
        ],
        more=len(found[_LISTED:]),
    )


def paper_sheets(now: Situation, search: str = "", claim: str = "") -> PaperSheets | None:
    """None while a round is under way. `claim` is the key of a sheet that came by phone and is to be corrected."""
    night = now.night
    if night.playing:
        return None
    sheets = night.sheets()
    return PaperSheets(
        Action("I'm done, go to the prizes" if night.played_out else "I'm done, back to the round", post="paper/done"),
        one=_one_sheet(now, claim),
        by_phone=len(open_claims(now)),
        rankings=_rankings(now) if night.played_out else [],
        every=_every_sheet(now, sheets, search),
        imbalance=imbalance(night, sheets),
    )


def _one_sheet(now: Situation, key: str) -> OneSheet:
    night, names, claims = now.night, now.names, open_claims(now)
    blank = OneSheet(
        "Add top scorers who didn't send their totals" if claims else "The quick way: just the top scorers",
        questions=paper_script(night),
        name="",
        guests=[names[player] for player in names.by_surname()],
        boxes=[TotalBox(column, label=night.terms.heading(column), total=None) for column in sheet_columns(night)],
        hidden={},
        button="Save these totals",
    )
    if (claim := claims.get(key)) is None:
        return blank
    return blank._replace(
        heading="Type the totals from the paper score sheet",
        questions=[],
        name=names[claim.player] if claim.player else claim.name,
        boxes=[box._replace(total=claim.totals.get(box.column)) for box in blank.boxes],
        hidden={"claim": key, "checked": "yes"},
        button="Save these totals",
    )


def _rankings(now: Situation) -> list[Ranking]:
    return [
        Ranking(
            prize,
            leaders=[
                Leader(each.figure, name=each.name, accept=accept(now, each.claim) if each.claim else None)
                for each in ranked
            ],
        )
        for prize, ranked in rankings(now).items()
        if ranked
    ]


def _every_sheet(now: Situation, sheets: Mapping[PlayerId, Sheet], search: str) -> EverySheet | None:
    night, t = now.night, now.night.terms
    known, columns = Known(night), sheet_columns(night)
    came = {row.player for row in standings(night)}
    found = [player for player in now.names.matching(search) if player in came]

    def row(player: PlayerId) -> SheetRow:
        name, sheet = now.names[player], sheets[player]
        played, rounds = sheet.wins + sheet.losses, rounds_to_add_up_to(night, player)
        is_off = played not in (0, *rounds) and known.box(player, "wins") and known.box(player, "losses")
        return SheetRow(
            now.roster.numbers[player],
            player=player,
            name=name,
            doubt=f"Wins and losses add up to {played}, not {rounds[-1]}" if is_off else None,
            boxes=[
                TotalBox(c, label=f"{name}: {t.mark(c).many}", total=sheet.of(c) if known.box(player, c) else None)
                for c in columns
            ],
        )

    if not (found or search):
        return None
    return EverySheet(
        _search_box(now, search),
        headings=[t.heading(column) for column in columns],
        rows=[row(player) for player in found[:_LISTED]],
        more=len(found[_LISTED:]),
    )
