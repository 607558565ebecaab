"""Allowances that fill up again steadily."""

import time
from collections import OrderedDict
from collections.abc import Hashable

_REMEMBERED = 20_000


class Budget:
    """It may be overdrawn, since what a job costs is known only afterwards."""

    def __init__(self, most: float, seconds: float) -> None:
        """From empty, it is full again after that many seconds."""
        self._most, self._rate = most, most / seconds
        self._left, self._at = most, time.monotonic()

    @property
    def left(self) -> float:
        return min(self._most, self._left + (time.monotonic() - self._at) * self._rate)

    @property
    def seconds_overdrawn(self) -> float:
        return max(0.0, -self.left / self._rate)

    def spend(self, amount: float) -> None:
        self._left, self._at = self.left - amount, time.monotonic()


class Budgets:
    """One for each asker. Those who asked longest ago are forgotten."""

    def __init__(self, most: float, seconds: float) -> None:
        self._size = most, seconds
        self._budgets: OrderedDict[Hashable, Budget] = OrderedDict()

    def __getitem__(self, who: Hashable) -> Budget:
        budget = self._budgets.setdefault(who, Budget(*self._size))
        self._budgets.move_to_end(who)
        if len(self._budgets) > _REMEMBERED:
            self._budgets.popitem(last=False)
        return budget
