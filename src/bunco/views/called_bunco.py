"""The dialog that asks who has just called "Bunco!" in a round on paper."""

from collections.abc import Mapping
from typing import NamedTuple

from bunco.running.rounds.callers import callers
from bunco.running.situation import Situation


class Caller(NamedTuple):
    id: str  # of its button
    label: str
    fields: Mapping[str, str]
    is_the_match: bool  # Enter picks it


class CalledBunco(NamedTuple):
    title: str
    search: str
    callers: list[Caller]
    more: int
    somebody_new: Caller | None


def called_bunco(now: Situation, search: str) -> CalledBunco | None:
    if (found := callers(now, search)) is None:
        return None
    fields = {"round": str(found.at)}
    listed = [
        Caller(
            f"caller-{now.roster.numbers[player]}",
            label=now.names[player],
            fields=fields | {"player": player},
            is_the_match=bool(search) and len(found.players) == 1,
        )
        for player in found.players
    ]
    new = Caller(
        "new-caller",
        label=f"Add “{search}” as a new guest",
        fields=fields | {"name": search, "answer": "new"},
        is_the_match=not (found.players or now.night.has_guest_list),
    )
    return CalledBunco(
        f"{now.night.terms.bunco.cap}! Who rolled it?",
        search=search,
        callers=listed,
        more=found.more,
        somebody_new=new if found.can_add else None,
    )
