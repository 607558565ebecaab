"""Guests' names as the room sees them: namesakes told apart, and in order of surname."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from difflib import get_close_matches
from functools import cached_property
from itertools import count

from bunco.game.fields import Occupant, PlayerId
from bunco.game.format.guest import Player
from bunco.running.names.same_person import People, as_written, fits, folded, parsed
from bunco.words.counts import GHOST, listed

_TOLD_APART = re.compile(r" (?:[^\W\d]\.?|\(\d+\))$")  # "Mary K" and "Mary (2)" have a namesake at some table


class Names:
    def __init__(self, players: Mapping[PlayerId, Player]) -> None:
        self.players = players
        written = {player.id: as_written(player.name) for player in players.values()}
        namesakes, so_far = Counter(written.values()), Counter[str]()
        self._shown: dict[Occupant, str] = {None: GHOST}
        for player in players.values():
            who = written[player.id]
            so_far[who] += 1
            self._shown[player.id] = player.name + (f" ({so_far[who]})" if namesakes[who] > 1 else "")

    def __getitem__(self, player: Occupant) -> str:
        return self._shown[player]

    def pair(self, players: Iterable[Occupant]) -> str:
        return " & ".join(self[player] for player in players)

    def listed(self, players: Iterable[Occupant]) -> str:
        return listed(self[player] for player in players)

    def few(self, players: Sequence[Occupant], most: int) -> str:
        """By name, or by number if they are too many. Naming only some would slight the rest."""
        return self.listed(players) if len(players) <= most else f"{len(players):,} players"

    def surname(self, player: PlayerId) -> str:
        return parsed(self.players[player].name).surname

    @cached_property
    def _places(self) -> Mapping[PlayerId, int]:
        def order(player: PlayerId) -> tuple[str, str]:
            return folded(self.surname(player)), " ".join(parsed(self.players[player].name).keys)

        return {player: place for place, player in enumerate(sorted(self.players, key=order))}

    def by_surname(self, players: Iterable[PlayerId] | None = None) -> list[PlayerId]:
        return list(self._places) if players is None else sorted(players, key=self._places.__getitem__)

    def matching(self, search: str) -> list[PlayerId]:
        return [player for player in self._places if not search or fits(search, self[player])]

    def spelled_like(self, name: str) -> list[PlayerId]:
        """For a name that was mistyped, the nearest few."""
        by_key = {parsed(self[player]).key: player for player in self.players}
        return [by_key[key] for key in get_close_matches(parsed(name).key, by_key, 5, 0.8)]

    def called(self, name: str) -> list[PlayerId]:
        """The guests who are that person. A namesake's number picks out one."""
        shown = People((self[player], player) for player in self.players)
        return shown.called(name) or People((p.name, p.id) for p in self.players.values()).called(name)

    def short(self, seats: Sequence[Occupant]) -> list[str]:
        """First names, wherever they tell the people at one table apart. Ghosts are numbered if there are several."""
        ghosts = count(1)
        full = [self[p] if p or seats.count(None) == 1 else f"{GHOST} {next(ghosts)}" for p in seats]
        first = [parsed(self.players[p].name if p else GHOST).first_name or "" for p in seats]
        alike = Counter(map(folded, first))
        return [
            part if part not in ("", "Guest") and alike[folded(part)] == 1 and not _TOLD_APART.search(whole) else whole
            for whole, part in zip(full, first, strict=True)
        ]
