"""How a night begins."""

from collections.abc import Sequence
from typing import NamedTuple

from bunco.game.fields import Method
from bunco.game.format.commands import Command
from bunco.game.format.reading import Header, command
from bunco.running.guests.imports import additions
from bunco.running.guests.list_matching import Listed
from bunco.running.list_answers import Answers
from bunco.running.notes import Notes, Way


class Opening(NamedTuple):
    header: Header
    commands: Sequence[Command]
    notes: Notes


def from_a_list(
    first_line: Header,
    listed: Sequence[Listed],
    here: bool,
    way: Way = "tables",
    no_speaker: bool = False,
    method: Method | None = None,
    answers: Answers | None = None,
) -> Opening:
    commands = additions(None, listed, here, method)
    commands += [command("seat")] if commands and here else []
    return Opening(
        header=first_line,
        commands=commands,
        notes=Notes(
            rounds_follow=first_line.rules.afar, way=way, no_speaker=no_speaker, list_answers=answers or Answers()
        ),
    )
