"""Fundraising: the goal and the sponsors."""

from typing import NamedTuple
from urllib.parse import urlencode

from bunco.running.actions import Action
from bunco.running.money.statement import statement
from bunco.running.situation import Situation
from bunco.views.frame import picture_mark
from bunco.words.money import dollars


class SponsorRow(NamedTuple):
    id: str
    name: str
    picture: str | None  # its address within the night
    about: str
    remove: Action


class CauseView(NamedTuple):
    raised: int
    goal: str
    donate_at: str
    signs: dict[str, str]  # the tables that a sponsor can have, if the night has signs
    sponsors: list[SponsorRow]


def cause_view(now: Situation) -> CauseView:
    details, t, has_signs = now.night.details, now.night.terms, now.allows.prints
    # The guest list may not be in yet.
    tables = {str(table): t.table(table).cap for table in range(1, max(now.roster.most_tables, 12) + 1)}
    return CauseView(
        raised=statement(now.night).raised,
        goal=dollars(details.goal) if details.goal else "",
        donate_at=details.donate_at or "",
        signs={"": "No", **tables} if has_signs else {},
        sponsors=[
            SponsorRow(
                id,
                name=each.name or "",
                picture=f"logo?{urlencode({'of': id})}&{picture_mark(each.picture)}" if each.picture else None,
                about=("Fills the big screen. " if each.slide else "")
                + (f"On the sign for {t.the_table(each.table)}." if each.table and has_signs else ""),
                remove=Action("Remove", post="sponsor/remove", fields={"sponsor": id}, ask=f"Remove {each.name}?"),
            )
            for id, each in details.sponsors.items()
        ],
    )
