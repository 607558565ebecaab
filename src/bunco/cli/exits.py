"""How a command gives up."""

import sys
from typing import NoReturn

import typer


def fail(message: str) -> NoReturn:
    print(printable(message), file=sys.stderr)
    raise typer.Exit(2)


def printable(text: str) -> str:
    """A name from a file must not be able to steer the terminal."""
    return "".join(letter if letter.isprintable() else " " for letter in text)
