"""The page on which a group's regulars say whether they are coming."""

from typing import NamedTuple

from bunco.group import replies
from bunco.group.overview import Overview
from bunco.group.replies import Reply
from bunco.running.setup.when import when_and_where
from bunco.running.situation import Situation

_SAID = {"none": "No answer yet", "coming": "Coming", "away": "Can't come", "sub": "Can't come. Sub: {}"}
_THANKS = {
    "none": None,
    "coming": "You're on the list. See you there!",
    "away": "We'll miss you! The host can see that you can't come.",
    "sub": "{} is on the list in your place. Thank you!",
}


class Regular(NamedTuple):
    id: str
    name: str
    has_a_namesake: bool
    answer: replies.Answer
    said: str
    thanks: str | None
    sub: str


class RepliesPage(NamedTuple):
    about: str
    is_open: bool
    regulars: list[Regular]
    asked: Regular | None
    subs: list[str]  # names to offer


def _regular(reply: Reply) -> Regular:
    thanks = _THANKS[reply.answer]
    return Regular(
        reply.regular.id,
        name=reply.regular.shown,
        has_a_namesake=reply.regular.shown != reply.regular.name,
        answer=reply.answer,
        said=_SAID[reply.answer].format(reply.sub),
        thanks=thanks and thanks.format(reply.sub),
        sub=reply.sub or "",
    )


def regulars(now: Situation, code: str, group: Overview) -> list[Regular]:
    said = replies.Replies(now.night, code, now.notes.replies, group)
    return [_regular(said.of(each)) for each in group.regulars]


def replies_page(now: Situation, code: str, group: Overview, who: str) -> RepliesPage:
    everyone = regulars(now, code, group)
    return RepliesPage(
        when_and_where(now.night),
        is_open=replies.is_open(now.night),
        regulars=everyone,
        asked=next((each for each in everyone if each.id == who), None),
        subs=[member.shown for member in group.members if member.footing in (None, "substitute")],
    )
