"""Who goes to which table, while that is being worked out (rule 15)."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence

from bunco.game.fields import PlayerId
from bunco.game.format.guest import Player
from bunco.game.seating.friends import Group, parted
from bunco.game.seating.making_room import with_room_made


class Placement:
    def __init__(
        self, present: Sequence[Player], tables: int, was_at: Mapping[PlayerId, int], circles: Sequence[Group] = ()
    ) -> None:
        self.was_at, self.circles = was_at, circles
        self.with_friends = {player for circle in circles for player in circle}
        self.everyone = [player.id for player in present]
        self.tables: dict[int, list[PlayerId]] = {n + 1: [] for n in range(tables)}
        self.fixed: dict[PlayerId, int] = {}
        # If five cannot leave one table, those who sit there already keep it.
        stayers = sorted((p for p in present if p.stays_at), key=lambda p: was_at.get(p.id) != p.fixed_table)
        for player in stayers:
            self._fix(player.id, player.fixed_table)
        # One whose table is closed or full has had to move once, and is spared a second move.
        for player in stayers:
            self._fix(player.id, was_at.get(player.id))

    def _fix(self, player: PlayerId, table: int | None) -> None:
        if table and player not in self.fixed and self._has_room(table):
            self.fixed[player] = table
            self.tables[table].append(player)

    def _has_room(self, table: int) -> bool:
        return table in self.tables and len(self.tables[table]) < 4

    def send(
        self, plan: Mapping[PlayerId, int], promised: Mapping[PlayerId, int] | None = None, may_sit_alone: bool = False
    ) -> None:
        """Follows the plan for as many as can, and finds seats for the rest."""
        if self.circles and self.fixed:
            plan = with_room_made({p: plan[p] for p in self.everyone if p in plan}, self.fixed, self.circles)
        # Those who would stay put come last, so one of them moves in a fixed player's place. Friends move last.
        free = sorted(
            (player for player in self.everyone if player not in self.fixed),
            key=lambda player: (player not in self.with_friends, plan.get(player) == self.was_at.get(player)),
        )
        unseated = []
        for player in free:
            if self._has_room(plan.get(player, 0)):
                self.tables[plan[player]].append(player)
            else:
                unseated.append(player)
        for player in list(unseated):
            if promised and player not in plan and self._has_room(promised.get(player, 0)):
                self.tables[promised[player]].append(player)
                unseated.remove(player)
        self._seat_together(unseated)
        if not may_sit_alone:
            self._keep_company(unseated, plan)
        vacated: dict[int | None, list[int]] = {}
        for player, table in self.fixed.items():
            if plan.get(player, table) != table:
                vacated.setdefault(table, []).append(plan[player])
        spare = [number for number in self.tables if self._has_room(number)]
        for player in sorted(unseated, key=lambda player: plan.get(player) not in vacated):
            in_that_place = [table for table in vacated.get(plan.get(player), ()) if self._has_room(table)]
            near = plan.get(player, len(self.tables))
            # A newcomer goes where the ghosts are thickest.
            table = min(
                in_that_place or spare,
                key=lambda n: (0 if player in plan else len(self.tables[n]), abs(n - near)),
            )
            self.tables[table].append(player)
            if not self._has_room(table):
                spare.remove(table)

    def _seat_together(self, unseated: list[PlayerId]) -> None:
        """Friends who need a seat take free ones beside their own, or else beside each other."""
        waiting, at = set(unseated), self._table_of() if self.circles else {}
        for circle in sorted(self.circles, key=len, reverse=True):
            loose = [player for player in circle if player in waiting]
            theirs = [at[player] for player in circle if player in at]
            fits = [n for n in (theirs or self.tables if loose else ()) if len(self.tables[n]) + len(loose) <= 4]
            if fits:
                self.tables[max(fits, key=lambda n: len(self.tables[n]))].extend(loose)
                waiting.difference_update(loose)
        unseated[:] = [player for player in unseated if player in waiting]

    def _table_of(self) -> dict[PlayerId, int]:
        return {player: number for number, players in self.tables.items() for player in players}

    def reunite(self, asking: Collection[PlayerId]) -> None:
        """Brings together friends of those who ask or have just moved, by moving guests with no seating request.

        Other friends who are apart stay so, since the Speaker has seated them that way.
        """
        at = self._table_of()
        stirred = {*asking, *(player for player, table in at.items() if self.was_at.get(player) != table)}
        for circle in self.circles:
            for group in list(parted(circle, at)) if stirred.intersection(circle) else ():
                if table := self._meeting_place(group, at):
                    for player in (player for player in group if at[player] != table):
                        self._bring(player, table, at)

    def _indifferent(self, table: int) -> list[PlayerId]:
        return [p for p in self.tables[table] if p not in self.fixed and p not in self.with_friends]

    def _meeting_place(self, group: Group, at: Mapping[PlayerId, int]) -> int | None:
        tied_to = {self.fixed[player] for player in group if player in self.fixed}
        if len(tied_to) > 1:
            return None
        there = Counter(at[player] for player in group)
        settled = Counter(at[player] for player in group if at[player] == self.was_at.get(player))

        def fits(table: int) -> bool:
            return len(self.tables[table]) - len(self._indifferent(table)) + len(group) - there[table] <= 4

        places = tied_to or sorted(self.tables, key=lambda n: (-there[n], -settled[n], len(self.tables[n])))
        return next(filter(fits, places), None)

    def _bring(self, player: PlayerId, table: int, at: dict[PlayerId, int]) -> None:
        home, others = at[player], self._indifferent(table)
        if not self._has_room(table) or len(self.tables[home]) <= 2:
            if not others and self._has_room(table):
                spare = (n for n, players in self.tables.items() if len(players) > 2 and n != home)
                others = next(filter(None, map(self._indifferent, spare)), [])
            if not others:
                return  # it would leave somebody alone
            self._move(others[-1], home, at)
        self._move(player, table, at)

    def _move(self, player: PlayerId, table: int, at: dict[PlayerId, int]) -> None:
        self.tables[at[player]].remove(player)
        self.tables[table].append(player)
        at[player] = table

    def _keep_company(self, unseated: list[PlayerId], plan: Mapping[PlayerId, int]) -> None:
        """Nobody sits alone with three ghosts, since two of them would be partners."""
        for number, players in self.tables.items():
            while len(players) < 2:
                if not unseated and not self._lift_one(number, unseated):
                    break
                nearest = min(unseated, key=lambda player: abs(plan.get(player, number) - number))
                unseated.remove(nearest)
                players.append(nearest)

    def _lift_one(self, near: int, unseated: list[PlayerId]) -> bool:
        movable = [
            (player in self.with_friends, -len(players), abs(number - near), -place, number)
            for number, players in self.tables.items()
            for place, player in enumerate(players)
            if len(players) > 2 and player not in self.fixed
        ]
        if movable:
            *_, place, number = min(movable)
            unseated.append(self.tables[number].pop(-place))
        return bool(movable)

    def deal(self, lots: Sequence[PlayerId], parties: Sequence[Sequence[PlayerId]]) -> None:
        seated = dict(self.fixed)
        for party in parties:
            loose = [player for player in party if player not in seated]
            theirs = [seated[player] for player in party if player in seated]
            fits = [n for n in theirs or self.tables if len(self.tables[n]) + len(loose) <= 4]
            if fits:
                table = min(fits, key=lambda n: len(self.tables[n]))
                self.tables[table].extend(loose)
                seated.update(dict.fromkeys(loose, table))
        # One ghost to a table from the far end, and round again only if there are too few tables.
        ghosts = Counter[int]()
        for _ in range(-len(lots) % 4):
            open_tables = (n for n, players in self.tables.items() if len(players) + ghosts[n] < 4)
            ghosts[min(open_tables, key=lambda n: (ghosts[n], -n))] += 1
        rest = (player for player in lots if player not in seated)
        for number, players in self.tables.items():
            players.extend(next(rest) for _ in range(4 - ghosts[number] - len(players)))
