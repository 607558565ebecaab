"""JSON to commands and headers and back, with refusals that name the cause."""

import json
from collections.abc import Callable, Mapping
from typing import Any, Literal, TypeVar

from pydantic import Field, TypeAdapter, ValidationError
from pydantic.json_schema import SkipJsonSchema
from pydantic_core import ErrorDetails, from_json

from bunco.game.errors import Refused, malformed
from bunco.game.fields import Name, Strict
from bunco.game.format.commands import AnyCommand, Command
from bunco.game.limits import MAX_COMMAND_BYTES
from bunco.game.rules.house_rules import Rules

FORMAT: Literal["bunco-night"] = "bunco-night"
VERSION = 1

T = TypeVar("T")
Fields = dict[str, Any]  # a command as JSON, not yet checked


class Header(Strict):
    """The first line of a night file."""

    format: Literal["bunco-night"]
    version: int
    title: Name = "Bunco night"
    rules: Rules = Rules()
    # In a backup. It is no concern of the game's, nor of the API's.
    carry_on: SkipJsonSchema[dict[str, Any] | None] = Field(default=None, exclude=True)


COMMANDS: TypeAdapter[Command] = TypeAdapter(AnyCommand)
# Not the adapter's own method, which passes on six options for every command.
_validate_command: Callable[[str | bytes], Command] = COMMANDS.validator.validate_json
_TAGS = ("word", "own", "constrained-int", "constrained-float")  # name a union's branch, not a field
_HEADER = TypeAdapter(Header)


def read_command(line: str | bytes) -> Command:
    _check_size(line)
    try:
        return _validate_command(line)
    except ValidationError as error:
        raise _explained(error, skip=1) from None


def command(do: str, **fields: Any) -> Command:
    """Builds a command, checked like one from outside."""
    return command_from({"do": do, **fields})


def command_from(fields: Mapping[str, Any]) -> Command:
    return read_command(json.dumps(fields))


def read_header(line: str | bytes) -> Header:
    _check_size(line)
    try:
        loose = from_json(line)
    except (ValueError, TypeError):
        loose = None
    if not isinstance(loose, dict) or loose.get("format") != FORMAT:
        raise malformed(f'This is not a Bunco night file: its first line must be JSON with "format": "{FORMAT}".')
    # Before the other fields, since a newer file may have some that we do not know.
    version = loose.get("version")
    if type(version) is int and version > VERSION:
        raise Refused(
            "newer_version",
            f"This night was saved by a newer Bunco (file version {version}). Update the app to open it.",
        )
    if type(version) is int and version < 1:
        raise malformed("version must be 1 or more.")
    return read_as(_HEADER, line)


def header(title: str, rules: Mapping[str, Any]) -> Header:
    return read_header(json.dumps({"format": FORMAT, "version": VERSION, "title": title, "rules": rules}))


def read_as(kind: TypeAdapter[T], text: str | bytes) -> T:
    try:
        return kind.validate_json(text)
    except ValidationError as error:
        raise _explained(error, skip=0) from None


def command_line(command: Command) -> str:
    return command.model_dump_json(exclude_unset=True)


def header_line(header: Header) -> str:
    """Spells out every rule, so that a changed default cannot change an old night."""
    return header.model_dump_json()


def _check_size(line: str | bytes) -> None:
    if len(line) > MAX_COMMAND_BYTES:
        raise Refused("too_large", "A command or header may be 1 MB at most.")


def _explained(error: ValidationError, skip: int) -> Refused:
    problem = error.errors(include_url=False, include_input=False)[0]
    where = ".".join(str(step)[:40] for step in problem["loc"][skip:] if step not in _TAGS)
    return malformed(_in_words(problem, where).rstrip(".") + ".")


def _in_words(problem: ErrorDetails, where: str) -> str:
    context = problem.get("ctx", {})
    match problem["type"]:
        case "json_invalid" if "recursion" in str(context["error"]):
            return "This JSON is nested too deeply"
        case "json_invalid":
            return f"This is not valid JSON: {str(context['error']).replace('at line 1 ', 'at ')}"
        case "union_tag_not_found":
            return 'A command needs a "do"'
        case "union_tag_invalid":
            return f'There is no command "{context["tag"][:40]}"'
        case "extra_forbidden":
            return f'Unknown field "{where}"'
        case "missing":
            return f'The field "{where}" is missing'
        case "value_error" if str(context["error"])[0].isupper():
            return str(context["error"])
        case "value_error":
            return f"{where} {context['error']}".strip()
        case "string_too_long":
            return f"{where} may have {context['max_length']} characters at most"
        case "string_pattern_mismatch":
            return f"{where} must be a PNG or JPEG picture, as a base64 data: address"
        case _ if not where:
            return "Expected one JSON object"
    reason = problem["msg"].removeprefix("Input ").removeprefix("List ").removeprefix("String ")
    return f"{where} {reason.replace(' after validation', '')}"
