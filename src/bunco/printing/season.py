"""A group's season and kitty as a spreadsheet."""

from bunco.game.state.sheets import ALWAYS_KEPT
from bunco.group.overview import Overview
from bunco.printing.spreadsheet import workbook

Row = list[str | int | float]


def season_xlsx(group: Overview) -> bytes:
    buncos = group.terms.heading("buncos")
    totals: list[Row] = [
        ["Name", "Nights", "Rounds", "Wins", "Losses", buncos, "Prizes", "Wins per round", f"{buncos} per round"]
    ]
    for m in group.standings:
        counts = [m.total("wins"), m.total("losses"), m.total("buncos"), m.prizes]
        rates: Row = ["" if rate is None else round(rate, 3) for rate in (m.rate("wins"), m.rate("buncos"))]
        totals.append([m.shown, len(m.nights), m.rounds, *counts, *rates])
    by_night: list[Row] = [["Date", "Night", "Name", *map(group.terms.heading, ALWAYS_KEPT)]]
    lines = ((night, m.shown, line) for m in group.standings for night, line in m.visits if line.came)
    for night, name, line in sorted(lines, key=lambda each: (each[0].day, each[0].uid)):
        known: Row = [line.counts[c].total if line.counts[c].rounds else "" for c in ALWAYS_KEPT]
        note = ["Rounds scored on paper aren't included"] if {"wins", "buncos"} & set(night.digest.on_paper) else []
        by_night.append([night.day.isoformat(), night.digest.title, name, *known, *note])
    kitty: list[Row] = [["Date", "What", "Dollars"]]
    kitty += ([line.day.isoformat(), line.what, line.cents / 100] for line in reversed(group.kitty))
    kitty.append(["", "In the kitty", group.in_the_kitty / 100])
    return workbook({"Season": totals, "Nights": by_night, "Kitty": kitty})
