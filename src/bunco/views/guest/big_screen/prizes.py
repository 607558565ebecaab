"""The big screen while a raffle is drawn, and once the rounds are over."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from bunco.game.prizes import Contest
from bunco.running.big_screen import roll_off_board
from bunco.running.money.drawing import latest_winners
from bunco.running.prizes.awards import PrizeLine, prize_lines
from bunco.running.prizes.claims import open_claims, takes_claims
from bunco.running.prizes.prize_doubts import announced_contest, prize_stage
from bunco.running.situation import Situation
from bunco.views.guest.big_screen.slides import Slide, WiFi, interval_slides, wifi_of, winner_slides
from bunco.views.guest.big_screen.timing import lingers


class RaffleDrawn(NamedTuple):
    number: int  # of the night's drawings
    title: str
    winner: str
    gift: str
    kind: Literal["raffle"] = "raffle"


class HandIn(NamedTuple):
    link: str
    wifi: WiFi | None
    sheets_in: int
    kind: Literal["hand_in"] = "hand_in"


class Drumroll(NamedTuple):
    words: str
    kind: Literal["drumroll"] = "drumroll"


class Thrown(NamedTuple):
    name: str
    dice: Sequence[int]  # none if only the total was typed in
    total: int


class RollOff(NamedTuple):
    heading: str
    throws: list[Thrown]
    to_roll: list[str]
    are_many: bool
    more: int
    kind: Literal["roll_off"] = "roll_off"


class PrizeGiven(NamedTuple):
    number: int  # of the night's prizes
    cheer: str | None  # the page cheers once for each
    prize: str
    winner: str
    won_with: str
    gift: str
    afterword: str
    kind: Literal["prize_given"] = "prize_given"


class Finale(NamedTuple):
    slides: list[Slide]
    kind: Literal["finale"] = "finale"


PrizeStage = HandIn | Drumroll | RollOff | PrizeGiven | Finale


def raffle_drawn(now: Situation) -> RaffleDrawn:
    line = latest_winners(now.night, now.names)[0]
    gift = f"wins {line.about}" if line.drawn.cents else line.about
    return RaffleDrawn(len(now.night.draws), title=line.title, winner=line.winner, gift=gift)


def latest_prize(now: Situation) -> PrizeLine | None:
    given = len(now.night.ceremony.awards)
    return prize_lines(now.night)[given - 1] if given else None


def ceremony_stage(now: Situation, time: float, join: str) -> PrizeStage:
    night, contest, latest = now.night, announced_contest(now), latest_prize(now)
    is_finished = night.phase == "finished"
    if contest and (night.ceremony.throws or not latest) and (board := roll_off(now, contest)):
        return board
    if is_finished and not lingers(night, time) and (winners := winner_slides(now)):
        return Finale([*winners, *interval_slides(now)])
    if now.allows.other_devices and takes_claims(night) and prize_stage(now) in ("caught", "sheets"):
        return HandIn(join, wifi=wifi_of(now), sheets_in=len(open_claims(now)))
    if latest and (latest.winners or not is_finished):
        return prize_given(now, latest, contest)
    return Drumroll("Thank you!" if is_finished else "Prize time!")


def roll_off(now: Situation, contest: Contest) -> RollOff | None:
    if (board := roll_off_board(contest)) is None:
        return None
    return RollOff(
        f"{contest.prize.label}: {'tied again!' if board.again and contest.to_roll else 'a roll-off!'}",
        throws=[Thrown(now.names[throw.player], dice=throw.dice or (), total=throw.total) for throw in board.throws],
        to_roll=[now.names[player] for player in board.to_roll],
        are_many=len(board.throws) + len(board.to_roll) > 4,
        more=board.more,
    )


def prize_given(now: Situation, line: PrizeLine, coming: Contest | None) -> PrizeGiven:
    if coming and coming.to_roll:
        afterword = f"Next, a roll-off for {coming.prize.label}: {now.names.few(coming.to_roll, 4)}"
    else:
        afterword = "Thank you for playing!" if now.night.phase == "finished" else ""
    verb = "" if not line.reward else "win " if line.winners[1:] else "wins "
    return PrizeGiven(
        len(now.night.ceremony.awards),
        cheer=f"{line.prize.key} {''.join(line.winners)}" if line.winners else None,
        prize=line.prize.label,
        winner=who_won(now, line, 5),
        won_with=line.won_with,
        gift=verb + line.in_full if line.winners else "",
        afterword=afterword,
    )


def who_won(now: Situation, line: PrizeLine, most: int) -> str:
    return now.names.few(line.winners, most) if line.winners else "No winner"
