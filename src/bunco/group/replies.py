"""The regulars' replies to a reminder. The night's list says who plays; `Notes.replies` adds who subs for whom."""

from collections.abc import Callable, Mapping
from typing import Literal, NamedTuple

from bunco.game.errors import Refused
from bunco.game.format.commands import Command
from bunco.game.format.guest import Player
from bunco.game.format.reading import command
from bunco.game.money.cash_book import fees_by_guest
from bunco.game.state.night import Night
from bunco.group.members import Member
from bunco.group.next_night import check_not_playing, listing
from bunco.group.overview import Overview

Replies = Mapping[str, str | None]
Answer = Literal["none", "coming", "away", "sub"]


class Reply(NamedTuple):
    regular: Member
    answer: Answer
    sub: str | None  # a name


def is_open(night: Night) -> bool:
    return night.phase == "setup"


def _on_the_list(night: Night, group: Overview, id: str | None) -> Player | None:
    """A guest whom the host typed in is found once she has said which member it is."""
    member = next((each for each in group.members if id in each.ids), None)
    ids = member.ids if member else [id] * bool(id)
    return next((player for player in night.players.values() if player.member in ids), None)


def _expected(night: Night, group: Overview, id: str | None) -> Player | None:
    player = _on_the_list(night, group, id)
    return player if player and not player.left else None


def reply_of(night: Night, replies: Replies, group: Overview, regular: Member) -> Reply:
    """As the list has it now, since the host may have changed that."""
    if _expected(night, group, regular.id):
        return Reply(regular, answer="coming" if regular.id in replies else "none", sub=None)
    if sub := _expected(night, group, replies.get(regular.id)):
        return Reply(regular, answer="sub", sub=sub.name)
    return Reply(regular, answer="away" if regular.id in replies else "none", sub=None)


def changes_for(
    night: Night, replies: Replies, group: Overview, regular: Member, plays: Member | None, new_id: Callable[[], str]
) -> tuple[list[Command], Replies]:
    """`plays` is who takes the regular's seat: the regular, a sub, or nobody."""
    if not is_open(night):
        raise Refused("wrong_phase", "This night has already started. Please call the host.")
    had = [_expected(night, group, id) for id in (regular.id, replies.get(regular.id))]
    stays = _expected(night, group, plays.id if plays else None)
    if plays and plays is not regular and stays not in had:
        check_not_playing(plays, [plays.id] if stays else [])
    commands = [_taken_off(night, player) for player in had if player and player is not stays]
    if plays and not stays:
        commands += _put_on(night, plays, _on_the_list(night, group, plays.id), new_id())
    # Somebody who was away, and subbing for another, gives that seat up by answering for herself.
    others = {id: None if sub in regular.ids else sub for id, sub in replies.items()}
    return commands, others | {regular.id: plays.id if plays and plays is not regular else None}


def _taken_off(night: Night, player: Player) -> Command:
    """One who has paid stays on the list, so that the host still sees the money."""
    if player.here and fees_by_guest(night).get(player.id):
        return command("update_player", player=player.id, here=False)
    return command("remove_player", player=player.id)


def _put_on(night: Night, member: Member, listed: Player | None, id: str) -> list[Command]:
    if listed:
        return [command("update_player", player=listed.id, here=True)]
    return [listing(member, id, here=not night.check_in)]
