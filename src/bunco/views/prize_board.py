"""Tonight's prizes and their winners, as several screens list them."""

from typing import NamedTuple

from bunco.running.prizes.awards import prize_lines
from bunco.running.situation import Situation


class PrizeRow(NamedTuple):
    title: str
    winners: str | None  # None until it is given
    remark: str


def prize_board(now: Situation) -> list[PrizeRow]:
    to_come = "winner not announced yet" if now.night.played_out else ""
    return [
        PrizeRow(
            ": ".join(filter(None, (line.prize.label, line.in_full))),
            winners=(now.names.few(line.winners, 8) if line.winners else "No winner") if line.given else None,
            remark=line.won_with if line.given else to_come,
        )
        for line in prize_lines(now.night)
    ]
