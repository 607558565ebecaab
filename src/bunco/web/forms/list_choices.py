"""What the host has answered or changed in a guest list's preview, as its form sends it."""

import re
from typing import Annotated, NamedTuple

from pydantic import Field, TypeAdapter

from bunco.game.fields import Method
from bunco.game.format.reading import read_as
from bunco.guest_list.names import clean, without_contacts
from bunco.running.list_answers import Answers
from bunco.web.http.bodies import Form
from bunco.words.money import METHODS

_SENT: TypeAdapter[dict[str, str]] = TypeAdapter(
    Annotated[dict[str, Annotated[str, Field(max_length=20_000)]], Field(max_length=10_000)]
)


class Choices(NamedTuple):
    said: dict[str, str]  # by the key of a question, a column or a row
    guests: dict[str, bool]  # by `Fate.key`
    method: Method | None  # how this list's payments were made; the next list's may differ

    @classmethod
    def of(cls, form: Form) -> "Choices":
        said = read_as(_SENT, (form.raw("choices") or "{}").encode(errors="replace"))
        method = said.pop("method", None)
        return cls(
            said={key: _fit_to_keep(key, answer) for key, answer in said.items()},
            guests={key.removeprefix("guest "): said[key] == "yes" for key in said if key.startswith("guest ")},
            method=next((each for each in METHODS if each == method), None),
        )

    def onto(self, earlier: Answers) -> Answers:
        return earlier.updated(self.said)


def _fit_to_keep(key: str, answer: str) -> str:
    if key.startswith("names "):
        return "; ".join(filter(None, (without_contacts(clean(name)) for name in answer.split(";"))))
    if key.startswith("seats "):
        return answer if re.fullmatch("[0-9]{1,4}", answer) else ""
    # A check beside a guest is acted on now. Only "leave this guest alone" is worth keeping.
    if key.startswith("guest "):
        return answer if answer == "no" else ""
    return answer if re.fullmatch("[a-z]{1,12}|[0-9a-f]{16}", answer) else ""
