"""Score sheets: what they show, typing in paper ones, and the sums that cannot be right."""

from collections.abc import Mapping
from fractions import Fraction
from functools import reduce
from math import ceil
from typing import NamedTuple

from bunco.game.fields import PlayerId
from bunco.game.format.reading import Fields, command
from bunco.game.play import apply
from bunco.game.rounds.known import Known
from bunco.game.rules.prize_list import Prize
from bunco.game.rules.terms import Column
from bunco.game.seating.turns import left_over
from bunco.game.state.night import Night
from bunco.game.state.sheets import COLUMNS, Sheet
from bunco.running.actions import Edit
from bunco.running.guests.typed_names import Named
from bunco.running.situation import Situation
from bunco.words.counts import counted, marks

_ON_EVERY_SHEET: tuple[Column, ...] = ("wins", "losses", "buncos")
# High and low totals per round played. Few guests reach them, so the Speaker starts asking the room there.
_HIGH: Mapping[Column, float] = {
    "wins": 2 / 3,
    "losses": 2 / 3,
    "buncos": 0.22,
    "minis": 0.65,
    "wipeouts": 0.2,
    "points": 20,
}
_LOW: Mapping[Column, float] = {"wins": 1 / 3, "losses": 1 / 3, "points": 10}


def sheet_columns(night: Night) -> tuple[Column, ...]:
    """The columns on tonight's score sheets."""
    needed = {*_ON_EVERY_SHEET, *(column for prize in night.prizes for column in prize.columns)}
    return tuple(column for column in COLUMNS if column in needed)


def paper_script(night: Night) -> list[str]:
    """For each prize that the sheets decide, what to ask the room first."""
    known, t, asked = Known(night), night.terms, []
    for prize in (prize for prize in night.prizes if not known.decides(prize)):
        some = marks(t, opening_figure(night, prize), prize.columns[0])
        asked.append(
            "Who has about as many wins as losses?"
            if prize.direction == "even"
            else f"Who has {some} or {'more' if prize.direction == 'most' else 'fewer'}?"
        )
    return list(dict.fromkeys(asked))


def opening_figure(night: Night, prize: Prize) -> int:
    """A total that a few guests will have reached. For the most even sheet, it is the gap between wins and losses."""
    rounds, column = len(night.past.rounds), prize.columns[0]
    if prize.direction == "even":
        return rounds % 2
    return max(1, round(rounds * _HIGH[column])) if prize.direction == "most" else round(rounds * _LOW.get(column, 0))


def type_a_sheet(night: Night, guest: Named, typed: Mapping[Column, int | None]) -> Edit:
    """None forgets a total that was typed."""
    player = guest.player
    had = {column: night.count_of(player, column) for column in COLUMNS if (player, column) in night.past.typed}
    totals = {str(column): total for column, total in typed.items() if total not in (None, had.get(column))}
    forget = [column for column, total in typed.items() if total is None and (player, column) in night.past.typed]
    fields: Fields = {**totals, **({"forget": forget} if forget else {})}
    commands = [*guest.adding, command("sheet", player=player, **fields)] if fields else guest.adding
    return Edit(commands, say=too_many_rounds(reduce(apply, commands, night), player) if commands else None)


def has_a_sheet(night: Night, player: PlayerId) -> bool:
    return any((player, column) in night.past.typed for column in COLUMNS)


def would_overwrite(night: Night, player: PlayerId, typed: Mapping[Column, int | None]) -> bool:
    """A second contender of the same name must not be mistaken for the first, even one with other totals."""
    has = {column: night.count_of(player, column) for column in COLUMNS if (player, column) in night.past.typed}
    return bool(has) and not typed.items() <= has.items()


def rounds_to_add_up_to(night: Night, player: PlayerId) -> range:
    """What a guest's wins and losses may come to. On paper, the app knows only a fair share of sitting out."""
    rounds = night.past.rounds
    most = sum(player not in ended.sat_out for ended in rounds)
    crowds = (len(ended.present) for ended in rounds if ended.present and not ended.tables)
    return range(most - ceil(sum(Fraction(left_over(night.rules, here), here) for here in crowds)), most + 1)


def imbalance(night: Night, sheets: Mapping[PlayerId, Sheet]) -> str | None:
    """Once every sheet is complete, wins must equal losses, but for the rounds that ghosts won or lost."""
    here = night.present
    if (
        len(here) < 4
        or not night.has_guest_list
        or any(sheets[p.id].wins + sheets[p.id].losses not in rounds_to_add_up_to(night, p.id) for p in here)
    ):
        return None
    wins, losses = sum(sheet.wins for sheet in sheets.values()), sum(sheet.losses for sheet in sheets.values())
    on_paper = 0 if left_over(night.rules, len(here)) else -len(here) % 4
    ghosts = (4 * len(each.tables) - len(each.table_of) if each.tables else on_paper for each in night.past.rounds)
    if abs(wins - losses) <= sum(ghosts):
        return None
    return (
        f"The score sheets add up to {counted(wins, 'win')} and {marks(night.terms, losses, 'losses')}, "
        "but those should match. If you've typed in everyone's, look for a mistake."
    )


def too_many_rounds(night: Night, player: PlayerId) -> str | None:
    played, rounds = night.count_of(player, "wins") + night.count_of(player, "losses"), len(night.past.rounds)
    if played <= rounds:
        return None
    name = night.players[player].name
    return f"{name}'s wins and losses add up to {played}, but you've played only {counted(rounds, 'round')}."


class Box(NamedTuple):
    """One round on a score sheet."""

    mark: str = ""
    buncos: int = 0


def sheet_boxes(now: Situation, player: PlayerId) -> list[Box]:
    night, table, boxes = now.night, now.roster.table_of.get(player), []
    for ended in night.past.rounds:
        counts = ended.counts
        missed = (
            "–" if ended.is_complete or (ended.tables and player not in ended.unscored) or player in ended.away else "?"
        )
        mark = "W" if player in counts["wins"] else "L" if player in counts["losses"] else missed
        boxes.append(Box(mark=mark, buncos=counts["buncos"].get(player, 0)))
    if night.playing and table:
        boxes.append(Box(buncos=sum(credit.player == player for credit in night.tables[table - 1].score.buncos)))
    elif night.on_paper:
        boxes.append(Box(buncos=sum(credit.player == player for credit in night.called)))
    return boxes + [Box()] * (night.rules.rounds - len(boxes))
