"""The host's first page, and the page for bringing a night back."""

from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import date
from typing import NamedTuple

from bunco.game.rules.terms import USUAL
from bunco.store.records import NightRow
from bunco.views import options
from bunco.views.options import Answer
from bunco.words.counts import PHASES, counted
from bunco.words.days import short_day

_UNDER_WAY = 3


class ListedNight(NamedTuple):
    code: str
    title: str
    day: date
    about: str
    group: int | None
    shares_its_title: bool  # with another night, so only its date tells them apart


class FirstPage(NamedTuple):
    under_way: list[ListedNight]
    planned: list[ListedNight]  # each group's next night
    kinds: list[Answer]
    groups: Mapping[int, str]
    nights: list[ListedNight]  # latest first


def _listed(row: NightRow, groups: Mapping[int, str], titles: Counter[str]) -> ListedNight:
    listing = row.listing
    about = (counted(listing.guests, "guest"), PHASES[listing.phase], listing.host and f"Host: {listing.host}")
    group = row.group if row.group in groups else None
    return ListedNight(
        row.code,
        title=listing.title,
        day=row.day,
        about=" · ".join(filter(None, about)),
        group=group,
        shares_its_title=titles[listing.title] > 1,
    )


def first_page(rows: Sequence[NightRow], groups: Mapping[int, str]) -> FirstPage:
    kept = [row for row in rows if not (row.deleted or row.is_practice)]
    under_way = [row for row in kept if row.listing.phase not in ("setup", "finished")]
    latest = {row.group: row for row in sorted(kept, key=lambda row: row.day) if row.group in groups}
    planned = [row for row in latest.values() if row.listing.phase == "setup"]
    titles = Counter(row.listing.title for row in kept)
    return FirstPage(
        [_listed(row, groups, titles) for row in under_way[:_UNDER_WAY]],
        planned=[_listed(row, groups, titles) for row in planned[:_UNDER_WAY]],
        kinds=options.kinds(None, USUAL),
        groups=groups,
        nights=[_listed(row, groups, titles) for row in sorted(kept, key=lambda row: row.day, reverse=True)],
    )


class Restoring(NamedTuple):
    deleted: Mapping[str, str]  # by code
    backups_in: str | None


def restoring(rows: Sequence[NightRow], backups_in: str | None) -> Restoring:
    def named(row: NightRow) -> str:
        return f"{row.listing.title}, {short_day(row.day)}" + " (the copy that was replaced)" * row.listing.was_replaced

    return Restoring(
        {row.code: named(row) for row in rows if row.deleted and not row.is_practice}, backups_in=backups_in
    )
