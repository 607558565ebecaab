"""Refusals that come from the server and not from the game."""

from typing import Literal

Code = Literal[
    "no_key", "bad_key", "forbidden", "bad_host", "bad_origin", "not_found", "too_many_tries", "not_saved", "damaged"
]


class Denied(Exception):
    def __init__(self, code: Code, message: str) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
