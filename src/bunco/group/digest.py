"""All that a group needs of one night, so that a season is added up with no replay."""

from datetime import date

from bunco.game.fields import PlayerId, Strict
from bunco.game.guests.people import who_came
from bunco.game.money.cash_book import taken
from bunco.game.money.payouts import paid_out
from bunco.game.prizes import winners
from bunco.game.rounds.known import Known, all_on_record
from bunco.game.rounds.pace import pace_of
from bunco.game.rules.terms import Column, Words
from bunco.game.state.night import Night
from bunco.game.state.sheets import ALWAYS_KEPT
from bunco.running.names.shown import Names
from bunco.running.setup.when import day_of

FORMAT = 4  # Raise it when the same night would give another digest. Stored ones are then made again.


class Count(Strict):
    total: int = 0
    rounds: int = 0  # how many rounds the total covers


class Line(Strict):
    """One guest's night."""

    player: str
    member: str | None
    name: str
    shown: str  # with a namesake's number
    listed_as: list[str]  # before any correction; one for each entry that was joined
    came: bool
    walk_in: bool
    stays_at: int | None
    prizes: int
    counts: dict[Column, Count]


class Digest(Strict):
    format: int = 0
    commands: int
    title: str
    day: date | None
    time: str | None
    host: str | None
    place: str | None
    rounds: int
    on_paper: list[Column]  # in these columns, the rounds that the app did not score are left out
    cents: int  # the money on hand after payouts
    pace: float | None
    lines: list[Line]
    words: Words = Words()


def digest(night: Night) -> Digest:
    """A column counts in full only if it is known for everyone. Counting only the leaders' sheets would be unfair."""
    known, names, details, awards = Known(night), Names(night.players), night.details, night.ceremony.awards
    whole = {column for column in ALWAYS_KEPT if known.column(column)}
    if not whole >= {"wins", "losses"}:
        whole -= {"wins", "losses"}
    came, prized = who_came(night) if night.past.rounds else set(), winners(awards)
    rounds = range(len(night.past.rounds))
    lines = [
        Line(
            player=player.id,
            member=player.member,
            name=player.name,
            shown=names[player.id],
            listed_as=[row.name for row in player.rows] or [player.name],
            came=player.id in came,
            walk_in=player.walk_in,
            stays_at=player.stays_at,
            prizes=sum(player.id in won.winners for won in awards) if player.id in prized else 0,
            counts=_counts(night, player.id, whole),
        )
        for player in night.players.values()
    ]
    return Digest(
        format=FORMAT,
        commands=night.moment,
        title=details.title,
        day=day_of(night),
        time=details.time,
        host=details.host,
        place=details.place,
        rounds=len(night.past.rounds),
        on_paper=[c for c in ALWAYS_KEPT if c not in whole and not all(all_on_record(night, i, c) for i in rounds)],
        cents=taken(night) - paid_out(night),
        pace=pace_of(night),
        lines=lines,
        words=night.rules.words,
    )


def _counts(night: Night, player: PlayerId, whole: set[Column]) -> dict[Column, Count]:
    past = night.past
    scored = [ended for ended in past.rounds if ended.is_complete and player in ended.table_of]
    if "wins" in whole:
        played = past.totals["wins"][player] + past.totals["losses"][player]
    else:
        played = sum(player in ended.table_of if ended.tables else player not in ended.away for ended in past.rounds)
    return {
        column: Count(total=past.totals[column][player], rounds=played)
        if column in whole
        else Count(total=sum(ended.counts[column][player] for ended in scored), rounds=len(scored))
        for column in ALWAYS_KEPT
    }
