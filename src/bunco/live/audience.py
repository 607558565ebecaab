"""Who is listening to a night, and how often they are told."""

import asyncio
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping

from bunco.game.fields import PlayerId

CHANGED = '{"type":"changed"}'
MAX_PAGES, MAX_FRONT_PAGES = 32, 64  # open at once with one key
_BACKLOG = 64
_QUICKEST_REFRESH = 0.25
_PAGES_A_SECOND = 400  # how fast the phones may be made to fetch their pages, short of a new phase


class Listener:
    """One open page. It has its own bounded queue, so a phone that stops reading holds up nobody."""

    def __init__(
        self, key: str, table: int | None = None, player: PlayerId | None = None, front: bool = False, pad: bool = False
    ):
        self.key = key
        self.table = table
        self.player = player  # if set, the table is wherever that player sits
        self.front = front  # the Speaker's page or the big screen, which show the whole room
        self.pad = pad
        self.said_goodbye = False  # its page was closed, as opposed to its connection lost
        self._queue: deque[str] = deque()
        self._news = asyncio.Event()
        self._dismissed = False

    def tell(self, message: str) -> None:
        if len(self._queue) >= _BACKLOG:
            self._queue.clear()
            message = CHANGED
        self._queue.append(message)
        self._news.set()

    def dismiss(self) -> None:
        self._dismissed = True
        self._news.set()

    def waiting(self) -> list[str]:
        """Takes all that is queued."""
        messages = list(self._queue)
        self._queue.clear()
        return messages

    async def next(self) -> str | None:
        """None once the listener is dismissed."""
        while not self._queue and not self._dismissed:
            self._news.clear()
            await self._news.wait()
        return None if self._dismissed else self._queue.popleft()


class _Throttle:
    """Runs immediately if the interval has passed, and otherwise once when it ends."""

    def __init__(self, action: Callable[[], None], gap: Callable[[], float]) -> None:
        self._action, self._gap = action, gap
        self._resting = self._wanted = False

    def __call__(self) -> None:
        self._wanted = True
        if not self._resting:
            self._act()

    def _act(self) -> None:
        self._resting, self._wanted = self._wanted, False
        if self._resting:
            self._action()
            asyncio.get_running_loop().call_later(self._gap(), self._act)


class Audience:
    def __init__(self) -> None:
        self.front: set[Listener] = set()
        self.phones: set[Listener] = set()
        self._by_key: dict[str, list[Listener]] = {}
        self._at: dict[int | None, set[Listener]] = {}
        self._pads: dict[int, set[str]] = {}  # by table, the keys that have had its pad open in this round
        self.tell_the_front = _Throttle(lambda: tell(self.front, CHANGED), lambda: _QUICKEST_REFRESH)
        self.tell_the_phones = _Throttle(
            lambda: tell(self.phones, CHANGED), lambda: max(_QUICKEST_REFRESH, len(self.phones) / _PAGES_A_SECOND)
        )

    def __iter__(self) -> Iterator[Listener]:
        return iter([*self.front, *self.phones])

    def at(self, table: int | None) -> set[Listener]:
        return self._at.setdefault(table, set())

    def beyond(self, tables: int) -> set[Listener]:
        """The phones that get no scores while the app is scoring that many tables."""
        return {listener for listener in self.phones if not 1 <= (listener.table or 0) <= tables}

    def players(self) -> set[PlayerId]:
        """Those who have a page open."""
        return {listener.player for listener in self.phones if listener.player}

    def join(self, listener: Listener) -> None:
        """When a key is over its limit, its oldest page is disconnected, since that is the likeliest to be dead."""
        same_key = self._by_key.setdefault(listener.key, [])
        same_key.append(listener)
        if len(same_key) > (MAX_FRONT_PAGES if listener.front else MAX_PAGES):
            same_key.pop(0).dismiss()
        if listener.front:
            self.front.add(listener)
        else:
            self.phones.add(listener)
            is_news = self._is_cut_off(listener.table) or (listener.pad and listener.table == 1)
            self.at(listener.table).add(listener)
            self._note_pad(listener)
            if is_news:
                self.tell_the_front()

    def _note_pad(self, listener: Listener) -> None:
        if listener.pad and listener.table:
            self._pads.setdefault(listener.table, set()).add(listener.key)

    def _is_cut_off(self, table: int | None) -> bool:
        pads = self._pads.get(table or 0)
        return bool(pads and not any(listener.key in pads for listener in self.at(table)))

    def pads(self) -> set[int]:
        return {table for table, keys in self._pads.items() if keys}

    def cut_off(self) -> set[int]:
        """The tables that had a pad in this round, and have lost touch with it."""
        return set(filter(self._is_cut_off, self._pads))

    def new_round(self) -> None:
        self._pads.clear()
        for listener in self.phones:
            self._note_pad(listener)

    def leave(self, listener: Listener) -> None:
        if listener in self._by_key[listener.key]:
            self._by_key[listener.key].remove(listener)
        for group in (self.front, self.phones, self.at(listener.table)):
            group.discard(listener)
        if listener.said_goodbye and listener.table in self._pads:
            self._pads[listener.table].discard(listener.key)
            for other in self.at(listener.table):
                self._note_pad(other)
        if self._is_cut_off(listener.table):
            self.tell_the_front()

    def follow(self, tables: Mapping[PlayerId, int]) -> None:
        """Moves players' phones to where they sit now."""
        for listener in self.phones:
            if listener.player and listener.table != tables.get(listener.player):
                self.at(listener.table).discard(listener)
                listener.table = tables.get(listener.player)
                self.at(listener.table).add(listener)


def tell(listeners: Iterable[Listener], message: str) -> None:
    for listener in listeners:
        listener.tell(message)
