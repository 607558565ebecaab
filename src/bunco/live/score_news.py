"""What a table's phones are told after each tap."""

from collections import Counter
from collections.abc import Collection
from typing import Any

from bunco.game.fields import PlayerId
from bunco.game.state.credits import Credits
from bunco.game.state.night import Night
from bunco.game.state.table import Entry
from bunco.live import steady_clock


def round_token(night: Night) -> str:
    """Differs between rounds, and between two starts of one round."""
    return f"{night.round_index} {night.playing.started_at}" if night.playing else ""


def score_news(night: Night, number: int, earlier: int) -> dict[str, Any]:
    """The latest entry and that many before it. A pad joins them on to those that it knows."""
    table = night.tables[number - 1]
    entries: list[dict[str, Any]] = []
    entry: Entry | None = table.last
    while entry and len(entries) <= earlier:
        entries.append(_entry(entry))
        entry = entry.before
    return {
        "type": "score",
        "seq": night.moment,
        "token": round_token(night),
        "table": number,
        "bell": night.bell,
        "call": table.call,
        "owed": table.tie_break_turns,
        "inDoubt": table.tie_break_in_doubt,
        "wasAsked": bool(table.heard and table.heard.untold),
        "falseBell": table.done_on_a_false_bell,
        "now": round(steady_clock.now() * 1000),
        "head": night.tables[0].score.points,
        "entries": entries[::-1],
    }


def changed_sheets(before: Night, after: Night, tables: Collection[int]) -> set[PlayerId]:
    """The guests whose score sheets differ after taps at these tables, within one round."""
    changed: set[PlayerId] = set()
    for old, new in zip(_marks(before, tables), _marks(after, tables), strict=True):
        if old is not new:
            was, now = (Counter(credit.player for credit in credits) for credits in (old, new))
            changed.update(was - now, now - was)
    return changed


def _marks(night: Night, tables: Collection[int]) -> list[Credits]:
    scores = [night.tables[number - 1].score for number in tables]
    return [night.called, *(marks for score in scores for marks in (score.buncos, score.minis, score.wipeouts))]


def _entry(entry: Entry) -> dict[str, Any]:
    score = entry.score
    return {
        "id": entry.id,
        "kind": entry.kind,
        "team": entry.team,
        "seat": entry.seat,
        "roller": entry.roller,
        "outcome": entry.outcome,
        "dice": entry.dice,
        "points": score.points,
        "next": score.next_seat,
        "tallied": score.tallied,
        "buncos": [credit.player for credit in score.buncos],
        "buncoTeams": [credit.team for credit in score.buncos],
        "minis": [credit.player for credit in score.minis],
        "winners": score.winners,
    }
