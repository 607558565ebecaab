"""The buttons and questions offered to the Speaker. A page renders them, and builds no command of its own."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

from bunco.game.fields import PlayerId
from bunco.game.format.commands import Command
from bunco.game.format.reading import Fields

_NO_FIELDS: Mapping[str, str] = MappingProxyType({})


class Action(NamedTuple):
    """A button. It sends commands, opens one of the Speaker's pages, or posts to one of the Speaker's forms."""

    label: str
    commands: Sequence[Fields] = ()
    page: str | None = None
    post: str | None = None
    fields: Mapping[str, str] = _NO_FIELDS
    ask: str | None = None  # a question to agree to first


class WhoQuestion(NamedTuple):
    """A form that names one guest."""

    question: str
    label: str  # of its button
    post: str
    players: Sequence[PlayerId]
    fields: Mapping[str, str] = _NO_FIELDS
    chosen: PlayerId | None = None
    likely: Sequence[Action] = ()  # answers that take one tap


class TotalQuestion(NamedTuple):
    """A form for the total that a player has thrown with real dice."""

    total_of: str
    fields: Mapping[str, str]


class NextStep(NamedTuple):
    """The one large action, what the room is waiting for, and the smaller choices beside it."""

    heading: str
    waiting: str
    main: Action | WhoQuestion | TotalQuestion
    others: Sequence[Action] = ()


class Edit(NamedTuple):
    """The result of a form: its commands, and a message for whoever sent it."""

    commands: Sequence[Command]
    say: str | None = None


class Notice(NamedTuple):
    """Something that the Speaker should know, and what can be done about it."""

    text: str
    actions: Sequence[Action] = ()


class Choice(NamedTuple):
    label: str
    fields: Mapping[str, str]  # added to the form, which is then sent again


class Question(Exception):
    """Raised when a form needs an answer from its sender before it can be accepted. Nothing has changed."""

    def __init__(self, text: str, choices: Sequence[Choice]) -> None:
        super().__init__(text)
        self.text = text
        self.choices = choices
