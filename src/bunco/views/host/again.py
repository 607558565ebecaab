"""The form for a group's next night."""

from datetime import date
from typing import NamedTuple

from bunco.group.next_night import Suggestion, suggestion
from bunco.group.overview import Overview
from bunco.views.host.people import Person
from bunco.words.counts import counted

_ASKED_ABOUT = 100  # a longer list is corrected at the door instead


class AgainForm(NamedTuple):
    code: str  # of the night that the form was opened from
    group_id: int | None  # None until there is a second night
    suggested: Suggestion
    hosts: list[str]
    heading: str
    regulars: list[Person]  # who may be away
    stand_ins: list[str]
    rules_from: str


def again_form(code: str, group_id: int | None, group: Overview, today: date) -> AgainForm:
    regulars = [Person(member.id, name=member.shown) for member in group.regulars]
    asked = regulars if len(regulars) <= _ASKED_ABOUT else []
    return AgainForm(
        code,
        group_id=group_id,
        suggested=suggestion(group, today),
        hosts=[regular.name for regular in regulars],
        heading="Who can't come?" if asked else f"{counted(len(regulars), 'guest')} on the list",
        regulars=asked,
        stand_ins=[member.shown for member in group.members if member.footing != "regular"],
        rules_from=group.nights[-1].digest.title,
    )
