"""A night's keys. Each is worked out from the night's secret, so none is stored and each can be replaced."""

import base64
import hashlib
import hmac
import re
import secrets
from collections.abc import Mapping
from typing import Literal, NamedTuple

from bunco.game.limits import MAX_TABLES

Kind = Literal["host", "speaker", "table", "player", "screen", "room", "door", "reply", "server"]

# No vowels, so no words; and no pair of letters that a tired eye confuses.
_LETTERS = "BCDFGHJKLMNPRSTWXZ"
_KEY = re.compile(r"(speaker|screen|room|door|reply|table|player)([1-9][0-9]{0,3})?-[a-z2-7]{24}")


class Role(NamedTuple):
    kind: Kind
    number: int = 0  # a table's, or a player's link's

    @property
    def tag(self) -> str:
        return f"{self.kind}{self.number or ''}"

    @property
    def speaks(self) -> bool:
        """May do everything in the night."""
        return self.kind in ("host", "speaker", "server")


HOST, SPEAKER, SCREEN, JOIN, SERVER = Role("host"), Role("speaker"), Role("screen"), Role("room"), Role("server")
DOOR, REPLY = Role("door"), Role("reply")


def random_code() -> str:
    return "".join(secrets.choice(_LETTERS) for _ in range(6))


def same_key(one: str, other: str) -> bool:
    return hmac.compare_digest(one.encode(errors="replace"), other.encode(errors="replace"))


class Keys:
    def __init__(self, secret: bytes, turns: Mapping[str, int], salt: bytes = b"") -> None:
        """With a host's own `salt`, a night's file tells another host nothing of its keys."""
        self._secret, self._salt = secret, salt
        self._turns = turns
        self._keys: dict[Role, str] = {}
        self._codes: dict[str, int] = {}

    def _signature(self, role: Role, purpose: str, salt: bytes = b"") -> bytes:
        message = f"{purpose} {role.tag} {self._turns.get(role.tag, 0)}"
        return hashlib.blake2b(message.encode(), key=self._secret, salt=salt, digest_size=15).digest()

    def key(self, role: Role) -> str:
        if role not in self._keys:
            signature = self._signature(role, "key", self._salt)
            self._keys[role] = f"{role.tag}-{base64.b32encode(signature).decode().lower()}"
        return self._keys[role]

    def role(self, key: str) -> Role | None:
        parts = _KEY.fullmatch(key)
        if not parts:
            return None
        kind: Kind = parts[1]  # type: ignore[assignment]
        role = Role(kind, number=int(parts[2] or 0))
        return role if same_key(key, self.key(role)) else None

    def short_codes(self, tables: int) -> dict[int, str]:
        """Four letters for each table's sign, all different. They need no salt, since only a key can send one."""
        attempt = 0
        while len(self._codes) < min(tables, MAX_TABLES):
            table = len(self._codes) + 1
            signature = self._signature(Role("table", number=table), f"code {attempt}")
            code = "".join(_LETTERS[byte % len(_LETTERS)] for byte in signature[:4])
            attempt = 0 if self._codes.setdefault(code, table) == table else attempt + 1
        return {table: code for code, table in self._codes.items() if table <= tables}

    def table_with(self, code: str, tables: int) -> int | None:
        typed = "".join(code.split()).upper()
        return next((table for table, known in self.short_codes(tables).items() if known == typed), None)
