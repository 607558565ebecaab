"""Why a command was not taken. Codes are part of the HTTP API; messages are for the Speaker."""

from typing import Literal

Code = Literal[
    "malformed",
    "too_large",
    "newer_version",
    "wrong_phase",
    "wrong_round",
    "stale",
    "id_reused",
    "unknown_player",
    "unknown_table",
    "player_exists",
    "bad_seating",
    "out_of_turn",
    "table_done",
    "not_at_table",
    "results_missing",
    "nothing_to_undo",
    "needs_force",
    "against_rules",
    "wrong_prize",
    "not_in_roll_off",
    "already_won",
    "no_winner_yet",
]


class Refused(Exception):
    """A command or a night file was refused. Nothing has changed."""

    def __init__(self, code: Code, message: str) -> None:
        super().__init__(message)
        self.code = code
        self.message = message

    def at_line(self, number: int) -> "Refused":
        return Refused(self.code, f"line {number}: {self.message}")


def malformed(message: str) -> Refused:
    return Refused("malformed", message)
