"""Refusals that come from the server and not from the game."""

from typing import Literal

Code = Literal[
    "no_key", "bad_key", "forbidden", "bad_host", "bad_origin", "not_found", "too_many_tries", "not_saved", "damaged"
]

NO_SUCH_NIGHT = (
    "We can't find that night. The link may be wrong, or the host may have deleted it. Ask the host for help."
)
NO_SUCH_PAGE = "We can't find that page. Check the link, and try again."


class Denied(Exception):
    def __init__(self, code: Code, message: str) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
