"""Reading what was sent, within limits."""

import hashlib
from collections.abc import Iterable
from urllib.parse import parse_qsl

from python_multipart.exceptions import FormParserError
from starlette.datastructures import UploadFile
from starlette.requests import Request
from starlette.types import Message

from bunco.game.errors import Refused, malformed
from bunco.game.fields import Method
from bunco.game.limits import MAX_CENTS, MAX_COMMAND_BYTES, MAX_NAME, MB
from bunco.web.http.heavy import aside
from bunco.words.money import METHODS, cents_in, dollars

_SMALL = 64 * 1024


async def read_body(request: Request, limit: int, what: str, slack: int = 0) -> bytes:
    """Refuses as soon as the size is known to be too large. `slack` allows for a form's own wrapping."""
    size, chunks = 0, []
    stated = request.headers.get("content-length", "")
    if not (stated.isdecimal() and int(stated) > limit + slack):
        async for chunk in request.stream():
            size += len(chunk)
            if size > limit + slack:
                break
            chunks.append(chunk)
        else:
            return b"".join(chunks)
    raise Refused("too_large", f"{what} can be {limit // MB} MB at most.")


class Form:
    """A form's fields, with refusals in the words of its labels."""

    def __init__(self, fields: Iterable[tuple[str, str]], files: dict[str, tuple[str, bytes]]) -> None:
        self._fields = list(fields)
        self.files = files

    def __contains__(self, name: object) -> bool:
        return any(key == name for key, _ in self._fields)

    def __getitem__(self, name: str) -> str:
        return self.raw(name).strip()

    def raw(self, name: str) -> str:
        return next(iter(self.all(name)), "")

    def all(self, name: str) -> list[str]:
        return [value for key, value in self._fields if key == name]

    def starting(self, prefix: str) -> list[str]:
        return [key.removeprefix(prefix) for key, _ in self._fields if key.startswith(prefix)]

    def number(self, name: str, label: str, least: int, most: int) -> int:
        text = self[name]
        if not (text.isdecimal() and len(text) < 10 and least <= int(text) <= most):
            raise malformed(f"{label} must be a whole number from {least} to {most:,}.")
        return int(text)

    def cents(self, name: str, label: str) -> int:
        """A blank field is 0."""
        cents = cents_in(self[name]) if self[name] else 0
        if cents is None or not 0 <= cents <= MAX_CENTS:
            raise malformed(f"{label} must be in dollars, from $0 to {dollars(MAX_CENTS)}, such as 5 or $7.50.")
        return cents

    def method(self) -> Method:
        for method in METHODS:
            if (self["method"] or "cash") == method:
                return method
        raise malformed("Choose cash, check or online.")

    def optional_name(self, field: str, label: str) -> str | None:
        return self.name(field, label) if self[field] else None

    def name(self, field: str, label: str) -> str:
        name = " ".join(self[field].split())
        if not name:
            raise malformed(f"Type {label} first.")
        if len(name) > MAX_NAME:
            raise malformed(f"{label.capitalize()} can have {MAX_NAME} characters at most.")
        return name

    def signed_cents(self) -> int:
        """Of an entry in a cash book: what came in, or less than 0 for what went out."""
        cents = self.cents("amount", "The amount")
        if not cents or self["direction"] not in ("in", "out"):
            raise malformed("Type the amount, and tap whether it came in or went out.")
        return cents if self["direction"] == "in" else -cents

    def fingerprint(self, address: str) -> str | None:
        """The same for two taps on one button of one showing of a page, on any device."""
        return self.digest(address) if "seen" in self else None

    def digest(self, address: str) -> str:
        digest = hashlib.blake2b(ascii((address, self._fields)).encode(), digest_size=9)
        for _, data in self.files.values():
            digest.update(data)
        return digest.hexdigest()


async def read_form(request: Request, limit: int = MAX_COMMAND_BYTES, what: str = "A form") -> Form:
    body = await read_body(request, limit, what, slack=64 * 1024)

    if len(body) > _SMALL and "urlencoded" in request.headers.get("content-type", ""):
        # Undoing that many escapes would hold up the tables.
        return Form(await aside(parse_qsl, body.decode("latin-1"), keep_blank_values=True), {})

    async def again() -> Message:
        return {"type": "http.request", "body": body}

    fields, files = [], {}
    try:
        async with Request(request.scope, again).form(max_part_size=limit) as form:
            for name, value in form.multi_items():
                if not isinstance(value, UploadFile):
                    fields.append((name, value))
                elif value.filename:
                    files[name] = value.filename, await value.read()
    except (FormParserError, UnicodeError, LookupError):
        raise malformed("That didn't go through. Reload the page and try again.") from None
    return Form(fields, files)
