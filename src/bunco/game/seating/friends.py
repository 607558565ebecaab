"""Who has asked to start together: a party, or a guest and a friend."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from bunco.game.fields import PlayerId
from bunco.game.state.night import Night

Group = list[PlayerId]


def circles(night: Night, players: Iterable[PlayerId]) -> list[Group]:
    """Of two or more. A party may be of any size, but a friend does not make a table's worth into five."""
    named: dict[str, Group] = {}
    circle_of: dict[PlayerId, Group] = {}
    for player in players:
        party = night.players[player].party
        circle_of[player] = named.setdefault(party, []) if party else []
        circle_of[player].append(player)
    for player in list(circle_of):
        mine, theirs = circle_of[player], circle_of.get(night.players[player].sits_with or "")
        if theirs and theirs is not mine and len(mine) + len(theirs) <= 4:
            mine.extend(theirs)
            circle_of.update(dict.fromkeys(theirs, mine))
    return [circle for player, circle in circle_of.items() if len(circle) > 1 and circle[0] == player]


def tablefuls(circle: Sequence[PlayerId]) -> list[Group]:
    """Evenly, so that five are three and two, and nobody is left alone."""
    tables = -(-len(circle) // 4)
    return [list(circle[start::tables]) for start in range(tables)]


def parted(circle: Group, table_of: Mapping[PlayerId, int]) -> Iterator[Group]:
    """Those who should share a table and do not. In a large party, it is enough that nobody is alone."""
    at: dict[int, Group] = {}
    for player in circle:
        at.setdefault(table_of[player], []).append(player)
    if len(circle) <= 4:
        yield from [circle] if len(at) > 1 else []
        return
    huddles = sorted(at.values(), key=len)
    while len(huddles) > 1 and len(huddles[0]) == 1 and len(huddles[1]) < 4:
        alone, mates = huddles.pop(0), huddles.pop(0)
        while huddles and len(huddles[0]) == 1 and len(alone) + len(mates) < 4:
            alone += huddles.pop(0)
        yield [*mates, *alone]
