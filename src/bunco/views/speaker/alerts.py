"""What needs somebody's attention during the rounds and the prizes."""

import zlib
from collections.abc import Sequence
from typing import NamedTuple
from urllib.parse import urlencode

from bunco.running.actions import Action
from bunco.running.guests.seats import moves_to_announce, unseated
from bunco.running.money.prize_cash import outdated_cash
from bunco.running.online.joining import requests_for_names
from bunco.running.rounds.buncos import needing_names
from bunco.running.rounds.refused_taps import Account, Dispute, disputes
from bunco.running.situation import Situation
from bunco.words.counts import counted

_OF_A_KIND = 5


class Alert(NamedTuple):
    id: str
    text: str
    actions: Sequence[Action]


class Version(NamedTuple):
    title: str
    facts: list[tuple[str, str]]
    choose: Action


class Disagreement(NamedTuple):
    """A phone's taps that conflict with the saved score."""

    id: str
    heading: str
    advice: str
    versions: list[Version]
    dismiss: Action | None  # if there is nothing to choose between


class Alerts(NamedTuple):
    hands: list[Alert]
    notices: list[Alert]
    disagreements: list[Disagreement]
    more_disagreements: int


def alerts(now: Situation) -> Alerts:
    found = disputes(now.night, now.refused_taps.values())
    kinds = (
        requests_for_names(now),
        unseated(now, _OF_A_KIND),
        moves_to_announce(now),
        outdated_cash(now.night, now.names),
    )
    notices = (notice for kind in kinds for notice in kind[:_OF_A_KIND])
    return Alerts(
        _hands(now),
        notices=[
            *_unnamed(now),
            *(Alert(f"notice-{n}", text=each.text, actions=each.actions) for n, each in enumerate(notices, 1)),
        ],
        disagreements=[_disagreement(now, each) for each in found[:_OF_A_KIND]],
        more_disagreements=len(found[_OF_A_KIND:]),
    )


def _hands(now: Situation) -> list[Alert]:
    found = []
    for tag, hand in now.notes.hands.items():
        table = now.roster.table_of.get(hand.player or "") or hand.table
        who = (hand.player and now.names[hand.player], now.night.terms.table(table) if table else None)
        lower = Action("I've helped them", post="hands", fields={"tag": tag})
        found.append(Alert(f"hand-{tag}", text=f"Help needed: {', '.join(filter(None, who))}", actions=[lower]))
    return found


def _unnamed(now: Situation) -> list[Alert]:
    night, t = now.night, now.night.terms
    return [
        Alert(
            f"unnamed-{zlib.crc32(line.key.encode())}",
            text=f"Who rolled the {t.head_table}'s {t.bunco} in {t.when(*night.rules.game_and_round(line.at))}?",
            actions=[
                Action("Add the name", page=f"bunco?{urlencode({'at': line.at, 'line': line.key, 'back': 'yes'})}")
            ],
        )
        for line in ([] if night.ceremony.awards else needing_names(night)[:_OF_A_KIND])
    ]


def _facts(now: Situation, account: Account, winners_stay: bool = False) -> list[tuple[str, str]]:
    names, no_result = now.names, "No result" + ", so the winners won't change" * winners_stay
    return [
        *([("Points", " to ".join(map(str, account.points)))] if account.points else []),
        (f"Rolled {now.night.terms.bunco.a}", names.listed(account.buncos)),
        *([(f"Rolled {now.night.terms.mini.a}", names.listed(account.minis))] if account.minis else []),
        ("Winners", names.pair(account.winners) if account.winners else no_result),
    ]


def _disagreement(now: Situation, dispute: Dispute) -> Disagreement:
    report, laptop, t = dispute.report, dispute.laptop, now.night.terms
    settle = Action("OK", post="refused", fields={"id": report.id})
    where = f"{t.table(report.table).cap}, {t.when(report.game, report.round)}"
    found = Disagreement(
        f"refused-{zlib.crc32(report.id.encode())}",
        heading=f"{where}: {counted(len(report.taps), 'tap')} from a phone couldn't be saved.",
        advice="The saved score is the same, so nothing was lost.",
        versions=[],
        dismiss=settle,
    )
    if laptop is None:
        theirs = Version("The phone's score", facts=_facts(now, dispute.phone), choose=settle)
        return found._replace(
            advice=f"{report.reason} The night can go on without them.", versions=[theirs], dismiss=None
        )
    if not dispute.differs:
        return found
    use = Action("Use the phone's score", post="refused", fields={"id": report.id, "laptop_had": dispute.seen})
    versions = [
        Version("The saved score", facts=_facts(now, laptop), choose=settle._replace(label="Keep the saved score")),
        Version(
            "The phone's score",
            facts=_facts(now, dispute.phone, bool(laptop.winners and not laptop.points)),
            choose=use,
        ),
    ]
    return found._replace(
        advice="Now there are two different scores. Ask that table which is right.", versions=versions, dismiss=None
    )
