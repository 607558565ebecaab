"""What only a shared server shows a host."""

from collections.abc import Mapping
from typing import NamedTuple


class OnAServer(NamedTuple):
    shared_groups: Mapping[int, str]  # other hosts', whose links this browser has opened
    erased_after: int | None  # days with no visit
    was_another_host: bool  # this browser was, before it opened this host's link


class ServerSettings(NamedTuple):
    link: str
    megabytes: int
    most_megabytes: int
    nights: int
    most_nights: int
    deleted: int
    erased_after: int | None
