"""A phone came back with taps that the night refused. The Speaker sees both versions of that table, and picks one."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import zip_longest
from typing import NamedTuple

from bunco.game.errors import Refused
from bunco.game.fields import Occupant, PlayerId
from bunco.game.format.commands import Roll, Tally
from bunco.game.format.reading import Fields, command, command_from
from bunco.game.limits import MAX_COUNT, MAX_POINTS, MAX_ROLLED
from bunco.game.play import apply
from bunco.game.state.night import Night
from bunco.game.state.table import Table, team_of
from bunco.running.actions import Edit
from bunco.running.notes import RefusedTaps
from bunco.running.rounds.results import RoundTable, record_at, under_way

MAX_REPORTS, MAX_REPORTED_TAPS = 40, 4_000
_COMPARED = 100


class Account(NamedTuple):
    """One account of a table's round."""

    points: Sequence[int] | None  # an ended round keeps none
    buncos: Sequence[PlayerId]
    minis: Sequence[PlayerId]
    winners: Sequence[Occupant] | None


class Dispute(NamedTuple):
    report: RefusedTaps
    laptop: Account | None  # None if that round was undone
    phone: Account
    differs: bool

    @property
    def seen(self) -> str:
        """Names the laptop's version, so that the Speaker cannot pick against one that has since changed."""
        return repr(self.laptop)


def disputes(night: Night, reports: Iterable[RefusedTaps]) -> list[Dispute]:
    """Those that are not settled, with real differences first. If there are very many, each sender's earliest."""
    so_far = Counter[str]()

    def place(report: RefusedTaps) -> int:
        so_far[report.by] += 1
        return so_far[report.by]

    unsettled = sorted((report for report in reports if not report.settled), key=place)
    found = [dispute(night, report) for report in unsettled[:_COMPARED]]
    return sorted(found, key=lambda each: (not each.differs, not each.phone.buncos))


def check_room_for(report: RefusedTaps, earlier: Iterable[RefusedTaps]) -> None:
    """Each key has its own allowance, so that no phone can use up another's."""
    waiting = [report, *(each for each in earlier if each.by == report.by and not each.settled)]
    if len(waiting) > MAX_REPORTS or sum(len(each.taps) for each in waiting) > MAX_REPORTED_TAPS:
        limit = f"{MAX_REPORTS} reports, of {MAX_REPORTED_TAPS:,} taps in all"
        raise Refused("too_large", f"A phone can have {limit}, waiting to be looked at.")
    if max(len(report.saw.buncos), len(report.saw.minis)) > MAX_ROLLED:
        raise Refused("too_large", f"A report can name {MAX_ROLLED} rolls of a kind at most.")


def _where(report: RefusedTaps) -> RoundTable:
    return RoundTable(game=report.game, round=report.round, table=report.table)


def dispute(night: Night, report: RefusedTaps) -> Dispute:
    saw = report.saw
    phone = Account(
        points=saw.points,
        buncos=[player for player in saw.buncos[:MAX_ROLLED] if player in night.players],
        minis=[player for player in saw.minis[:MAX_ROLLED] if player in night.players],
        winners=saw.winners if saw.winners and all(p is None or p in night.players for p in saw.winners) else None,
    )
    try:
        laptop = _recorded(night, _where(report))
    except Refused:
        return Dispute(report, laptop=None, phone=phone, differs=False)
    return Dispute(report, laptop=laptop, phone=phone, differs=not _agree(laptop, phone))


def _recorded(night: Night, at: RoundTable) -> Account:
    record, table = record_at(night, at), under_way(night, at)
    return Account(
        points=list(table.score.points) if table else None,
        buncos=[credit.player for credit in record.buncos],
        minis=[credit.player for credit in record.minis],
        winners=record.winners,
    )


def _agree(laptop: Account, phone: Account) -> bool:
    """A phone with no result says nothing of who won, and points stop mattering once there is a result."""
    return (
        (laptop.points in (None, phone.points) or laptop.winners is not None)
        and (Counter(laptop.buncos), Counter(laptop.minis)) == (Counter(phone.buncos), Counter(phone.minis))
        and (not phone.winners or Counter(phone.winners) == Counter(laptop.winners or ()))
    )


def use_the_phones(night: Night, report: RefusedTaps, seen: str) -> Edit:
    """Makes the table exactly what that phone showed."""
    found, at = dispute(night, report), _where(report)
    if not (found.laptop and found.differs):
        return Edit([])
    if seen != found.seen:
        raise Refused(
            "stale", f"{night.terms.table(at.table).cap} has a newer score now. Compare the two scores again."
        )
    phone, table = found.phone, under_way(night, at)
    if table is None:
        winners = {"winners": phone.winners} if phone.winners else {}
        rolls: Fields = {
            "buncos": phone.buncos,
            "tapped": _tapped(report, phone),
            "in_order": True,
            "minis": phone.minis,
        }
        if "points" in night.tracked and phone.points and 0 < max(phone.points) <= MAX_COUNT:
            rolls["points"] = phone.points
        return Edit([command("correct", **at._asdict(), **rolls, **winners)])
    steps = _from_the_fork(night, at, table, report, phone) or _from_the_start(night, at, table, report, phone)
    return Edit([command_from(step | at._asdict()) for step in steps])


def _tapped(report: RefusedTaps, phone: Account) -> list[int | None]:
    """When each of the phone's Buncos was rolled, where its taps say. The refused ones are the last on its list."""
    standing: list[list[int | None]] = []  # for each entry, its Bunco's time, if it is one
    may_be_a_retap = False
    for tap in report.taps:
        if tap.do == "undo":
            may_be_a_retap |= not standing or bool(standing.pop())
        elif isinstance(tap, Roll | Tally) and tap.outcome == "bunco":
            standing.append([None if may_be_a_retap else tap.tapped])
            may_be_a_retap = False
        elif tap.do != "recredit":
            standing.append([])
    times = [time for entry in standing for time in entry]
    saved_before = len(phone.buncos) - len(times)
    return [None] * saved_before + times if saved_before >= 0 else []


def _from_the_fork(night: Night, at: RoundTable, table: Table, report: RefusedTaps, phone: Account) -> list[Fields]:
    """Undoes what others entered since that phone lost touch, and enters its taps. Empty if that fails."""
    ids, fork = [entry.id for entry in table.entries()], report.taps[0].says("after")
    steps: list[Fields] = [{"do": "undo"}] * (ids.index(fork) if fork in ids else len(ids))
    steps += [tap.model_dump(exclude_unset=True, exclude={"id", "after", "at", "by"}) for tap in report.taps]
    try:
        for step in steps:
            night = apply(night, command_from(step | at._asdict()))
    except Refused:
        return []
    result = _recorded(night, at)
    return steps if _agree(result, phone) and bool(result.winners) == bool(phone.winners) else []


def _from_the_start(night: Night, at: RoundTable, table: Table, report: RefusedTaps, phone: Account) -> list[Fields]:
    """The phone's totals, for when the entries that its taps were built on are gone."""
    steps: list[Fields] = [{"do": "undo"} for _ in table.entries()]
    rest, times = list(phone.points or (0, 0)), _tapped(report, phone)
    for outcome, rollers, worth in (
        ("bunco", phone.buncos, night.rules.bunco_points),
        ("mini", phone.minis, night.rules.mini_points),
    ):
        for player, tapped in zip_longest(rollers, times if outcome == "bunco" else ()):
            if player in table.seats:
                seat = table.seats.index(player) + 1
                steps.append(
                    {"do": "tally", "seat": seat, "outcome": outcome, **({"tapped": tapped} if tapped else {})}
                )
                rest[team_of(seat)] -= worth
    steps += [
        {"do": "tally", "team": team, "points": min(left, MAX_POINTS)}
        for team, left in zip("AB", rest, strict=True)
        if left > 0
    ]
    return [*steps, {"do": "result", "winners": phone.winners}] if phone.winners else steps
