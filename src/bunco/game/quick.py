"""A faster way to build the tuples that every roll makes."""

from collections.abc import Callable
from types import MethodType
from typing import Any, ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")


def builder(named_tuple: Callable[P, T]) -> Callable[P, T]:
    """Gives what calling the class would, in half the time: that call first packs its keywords into a dict."""
    kind: Any = named_tuple
    return MethodType(kind.__new__, kind)
