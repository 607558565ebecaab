"""Commands as they arrive: filled in, judged, and followed up."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol

from bunco.game.errors import Refused
from bunco.game.fields import Seating
from bunco.game.format import commands as c
from bunco.game.money.pot import cash_each
from bunco.game.money.raffles import cash_of, drawn_before, in_the_drum, number_of, raffle_of
from bunco.game.play import apply
from bunco.game.prizes import contest_for, in_the_draw
from bunco.game.seating import proposals
from bunco.game.state.night import BEFORE_A_ROUND, Night
from bunco.running.follow_ups import follow_ups
from bunco.running.notes import Notes
from bunco.words.story import Event, tell


class Chance(Protocol):
    def throw(self) -> list[int]: ...

    def shuffled(self, players: Sequence[str]) -> list[str]: ...

    def new_id(self) -> str: ...


class Taken(NamedTuple):
    command: c.Command
    event: Event | None
    proposed: bool = False  # it is a seating that the app worked out afresh


def take(
    night: Night, requests: Sequence[c.Command], by: str, at: str, chance: Chance, notes: Notes
) -> tuple[Night, list[Taken]]:
    """The night after these and all that follows from them. Raises, and so takes none, if any is refused."""
    steps: list[Taken] = []
    while requests:
        before = night
        for request in requests:
            stamp = {"id": request.id or chance.new_id(), "at": at, "by": by}
            whole = request.model_copy(update=stamp | _filled_in(night, request, chance))
            after = apply(night, whole)
            steps.append(
                Taken(
                    command=whole,
                    event=tell(night, whole),
                    proposed=isinstance(request, c.Seat) and request.tables is None,
                )
            )
            night = after
        requests, by = follow_ups(before, night, requests, notes), "server"
    return night, steps


def _filled_in(night: Night, request: c.Command, chance: Chance) -> dict[str, Any]:
    """The fields to add."""
    match request:
        case c.Roll(dice=None, outcome=None) | c.RollOff(dice=None, total=None):
            return {"dice": chance.throw()}
        case c.Seat(tables=None, expected=True):
            lots = chance.shuffled(list(night.players))
            if not lots:
                raise Refused("bad_seating", "The guest list is empty, so there is nobody to seat.")
            return {"tables": [list(seats) for seats in proposals.draw(night, lots)]}
        case c.Seat(tables=None):
            night.require(*BEFORE_A_ROUND)
            if not night.present:
                raise Refused("bad_seating", "Nobody is here yet, so there is nobody to seat.")
            return {"tables": [list(seats) for seats in _proposal(night, chance)]}
        case c.CallBunco(late=True, game=int(), round=int()):
            return {"rolled_then": True}
        case c.Draw():
            return _drawn(night, request, chance)
        case c.Award():
            return _awarded(night, request, chance)
    return {}


def _drawn(night: Night, draw: c.Draw, chance: Chance) -> dict[str, Any]:
    raffle = raffle_of(night, draw.raffle)
    fields: dict[str, Any] = {"number": number_of(night, draw)}
    if not (draw.player or draw.ticket):
        if not (drum := in_the_drum(night, raffle.id)):
            raise Refused("no_winner_yet", "Nobody is left to draw from. Type a ticket or a name instead.")
        fields["player"] = chance.shuffled(drum)[0]
    # A winner who is drawn again gets what was announced for the first.
    gone = drawn_before(night, raffle.id, fields["number"])
    return fields if draw.gives("cents") else fields | {"cents": gone.cents if gone else cash_of(night, raffle)}


def _awarded(night: Night, award: c.Award, chance: Chance) -> dict[str, Any]:
    prize = contest_for(night, award.prize).prize
    fields = (
        {}
        if award.gives("player")
        else {"player": award.players[0]}
        if award.players
        else _winner(night, award, chance)
    )
    whole = award.model_copy(update=fields)
    winners = len(whole.players) if whole.players else int(whole.player is not None)
    return fields if award.gives("cents") else fields | {"cents": cash_each(night, prize.key, winners)}


def _proposal(night: Night, chance: Chance) -> Seating:
    if proposals.needs_a_draw(night):
        return proposals.draw(night, chance.shuffled([player.id for player in night.present]))
    return proposals.propose(night)


def _winner(night: Night, award: c.Award, chance: Chance) -> dict[str, Any]:
    contest = contest_for(night, award.prize)
    if contest.winner:
        return {"player": contest.winner}
    if contest.splits:
        return {"player": contest.left[0], "players": list(contest.left)}
    if contest.by_lot and (hat := in_the_draw(night, contest)):
        return {"player": chance.shuffled(hat)[0], "drawn": True}
    reason = "the roll-off is not over" if contest.tied else "nobody is in the running"
    if "choice" in (contest.prize.direction, contest.prize.ties):
        reason = "you need to choose one"
    raise Refused("no_winner_yet", f"This prize has no winner yet: {reason}.")
