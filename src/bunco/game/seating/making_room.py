"""Making room at a table for a guest who must sit there, without parting anybody's party."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, product

from bunco.game.fields import PlayerId
from bunco.game.seating.friends import Group


def with_room_made(
    plan: Mapping[PlayerId, int], fixed: Mapping[PlayerId, int], circles: Sequence[Group]
) -> dict[PlayerId, int]:
    """The two tables trade whole parties, with as few moves as will do."""
    at, circle_of = dict(plan), {player: circle for circle in circles for player in circle}

    def groups(table: int) -> list[Group]:
        there = [player for player in at if at[player] == table]
        found = {tuple(p for p in there if p in circle_of.get(player, [player])) for player in there}
        return sorted(map(list, found))

    def may_go(group: Group, table: int) -> bool:
        return all(fixed.get(player, table) == table for player in group)

    for player, table in fixed.items():
        if (home := at.get(player, table)) == table:
            continue
        ours, theirs = groups(home), groups(table)
        seated_here, seated_there = sum(map(len, ours)), sum(map(len, theirs))
        trades = [
            (going, coming)
            for going, coming in product(_some(ours), _some(theirs))
            if player in going and may_go(going, table) and may_go(coming, home)
            if seated_here - 4 <= len(going) - len(coming) <= 4 - seated_there
        ]
        if trades:
            going, coming = min(trades, key=lambda trade: len(trade[0]) + len(trade[1]))
            at |= dict.fromkeys(going, table) | dict.fromkeys(coming, home)
    return at


def _some(groups: Sequence[Group]) -> Iterator[Group]:
    for count in range(len(groups) + 1):
        for chosen in combinations(groups, count):
            yield [player for group in chosen for player in group]
