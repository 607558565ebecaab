"""The regulars' replies to a reminder. The night's list says who plays; `Notes.replies` adds who subs for whom."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from bunco.game.errors import Refused
from bunco.game.format.commands import Command
from bunco.game.format.guest import Player
from bunco.game.format.reading import command
from bunco.game.state.night import Night
from bunco.group.members import Member
from bunco.group.next_night import check_not_playing, listing
from bunco.group.overview import Overview
from bunco.running.actions import Choice, Question
from bunco.running.names.same_person import same_person

Answer = Literal["none", "coming", "away", "sub"]


class Reply(NamedTuple):
    regular: Member
    answer: Answer
    sub: str | None  # a name


def is_open(night: Night) -> bool:
    return night.phase == "setup"


class Replies:
    def __init__(self, night: Night, code: str, said: Mapping[str, str | None], group: Overview) -> None:
        self._night, self._code, self._group = night, code, group
        # Under each member's own id, since two entries may have been joined since.
        own = {id: member.id for member in group.members for id in member.ids}
        self._said = {own.get(id, id): sub and own.get(sub, sub) for id, sub in said.items()}

    def _ids(self, id: str | None) -> tuple[list[str], list[str]]:
        """A member's ids in the group, and on this night."""
        for member in (member for member in self._group.members if id == member.id):
            return member.ids, [line.player for night, line in member.visits if night.code == self._code]
        return [id] if id else [], []

    def _expected(self, id: str | None) -> Player | None:
        ids, here = self._ids(id)
        coming = (player for player in self._night.players.values() if not player.left)
        return next((player for player in coming if player.member in ids or player.id in here), None)

    def of(self, regular: Member) -> Reply:
        """The reply according to the current guest list, which the host may have changed."""
        has_said = regular.id in self._said
        if self._expected(regular.id):
            return Reply(regular, answer="coming" if has_said else "none", sub=None)
        if sub := self._expected(self._said.get(regular.id)):
            return Reply(regular, answer="sub", sub=sub.name)
        return Reply(regular, answer="away" if has_said else "none", sub=None)

    def after(self, regular: Member, plays: Member | None) -> dict[str, str | None]:
        """`plays` takes the regular's seat: the regular, a sub, or nobody. Nobody holds two seats."""
        freed = (regular.id, plays.id if plays else None)
        others = {id: None if sub in freed else sub for id, sub in self._said.items()}
        return others | {regular.id: plays.id if plays and plays is not regular else None}

    def changes(self, regular: Member, plays: Member | None, new_id: str, same: str) -> list[Command]:
        """`same` answers whether a guest whom the host typed in is the one who plays."""
        if not is_open(self._night):
            raise Refused("wrong_phase", "This night has already started. Please call the host.")
        had = [self._expected(id) for id in (regular.id, self._said.get(regular.id))]
        stays = self._expected(plays.id if plays else None)
        if plays and stays and stays not in had and (plays.footing == "regular" or plays.id in self._said.values()):
            check_not_playing(plays, [plays.id])
        # A payment stays with its guest's id, so Money offers a refund, and one who comes back has still paid.
        commands = [command("remove_player", player=player.id) for player in had if player and player is not stays]
        return commands + (self._put_on(plays, new_id, same) if plays and not stays else [])

    def _put_on(self, member: Member, new_id: str, same: str) -> list[Command]:
        night, (ids, here) = self._night, self._ids(member.id)
        typed_in = (each for each in night.players.values() if not (each.member or each.left))
        if (alike := next((each for each in typed_in if same_person(each.name, member.name)), None)) and same != "no":
            if not same:
                choices = [Choice("Yes, the same person", fields={"same": "yes"})]
                choices.append(Choice("No, it's someone else", fields={"same": "no"}))
                raise Question(f"The host has put {alike.name} on the list already. Is that the same person?", choices)
            return [command("update_player", player=alike.id, member=member.id)]
        known = (*night.players.values(), *reversed(night.removed))
        id = next((each.id for each in known if each.member in ids or each.id in here), new_id)
        checked_out = [command("remove_player", player=id)] * (id in night.players)
        return [*checked_out, listing(member, id, here=not night.check_in)]
