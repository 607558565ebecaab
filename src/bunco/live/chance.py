"""Dice, drawings and ids, from the operating system's randomness."""

import secrets
from collections.abc import Sequence
from random import SystemRandom

_SYSTEM = SystemRandom()


def throw() -> list[int]:
    return [_SYSTEM.randint(1, 6) for _ in range(3)]


def shuffled(players: Sequence[str]) -> list[str]:
    return _SYSTEM.sample(players, len(players))


def new_id() -> str:
    return secrets.token_urlsafe(9)


def key_step() -> int:
    """A random step for a replaced key's counter. With a fixed step, two laptops would make the same new key."""
    return 1 + secrets.randbelow(2**24)
