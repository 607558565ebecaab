"""The pages that turn by themselves: before play, between rounds, at a break and at the end."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeVar
from urllib.parse import quote

from bunco.game.format.commands import Sponsor
from bunco.game.seating.proposals import needs_a_draw
from bunco.game.state.night import Night
from bunco.running.guests.sitting_out import SITS_OUT, sitting_out
from bunco.running.money.drawing import latest_winners
from bunco.running.money.prize_cash import prize_money
from bunco.running.money.statement import statement
from bunco.running.prizes.awards import prize_lines
from bunco.running.situation import Situation
from bunco.views.frame import picture_mark
from bunco.words.lesson import Picture, lessons
from bunco.words.money import dollars
from bunco.words.rule_book import RollWorth, movement

_SEATS_A_PAGE, _EXCEPTIONS_A_PAGE = 30, 10
_NAMED_A_PAGE = 14  # a table's name takes more room than its number
_MOST_LISTED = 60  # with more, paging through everyone is slower than reading the sign on the table

_T = TypeVar("_T")


class Entry(NamedTuple):
    label: str
    value: str


class Greeting(NamedTuple):
    join: str | None  # the link in its QR code
    kind: Literal["greeting"] = "greeting"


class Thanks(NamedTuple):
    kind: Literal["thanks"] = "thanks"


class OnABreak(NamedTuple):
    kind: Literal["on_a_break"] = "on_a_break"


class Seats(NamedTuple):
    heading: str
    signs: str | None  # how the tables change, if only the exceptions are listed
    seats: list[Entry]
    size: Literal["few", "some", "many"]  # the same on every page, so that the type doesn't jump
    has_stars: bool
    folio: str | None
    kind: Literal["seats"] = "seats"


class HowToPlay(NamedTuple):
    folio: str
    heading: str
    picture: Picture | None
    rolls: Sequence[RollWorth]
    words: str
    kind: Literal["how_to_play"] = "how_to_play"


class WiFi(NamedTuple):
    name: str
    password: str
    kind: Literal["wifi"] = "wifi"


class Listing(NamedTuple):
    """The prizes to be won, or the raffles' winners."""

    heading: str
    entries: Sequence[Entry]
    kind: Literal["listing"] = "listing"


class Progress(NamedTuple):
    raised: int  # in cents, as is the goal
    goal: int
    beside: str  # the words after the amount


class Fundraising(NamedTuple):
    heading: str
    progress: Progress | None
    donate_at: str | None
    kind: Literal["fundraising"] = "fundraising"


class SponsorCard(NamedTuple):
    name: str
    picture: str | None  # its address within the night
    kind: Literal["sponsor"] = "sponsor"


class Sponsors(NamedTuple):
    cards: Sequence[SponsorCard]
    kind: Literal["sponsors"] = "sponsors"


class Winners(NamedTuple):
    entries: Sequence[Entry]
    are_many: bool
    kind: Literal["winners"] = "winners"


Slide = (
    Greeting | Thanks | OnABreak | Seats | HowToPlay | WiFi | Listing | Fundraising | SponsorCard | Sponsors | Winners
)


def _pages(things: Sequence[_T], most: int) -> list[Sequence[_T]]:
    return [things[start : start + most] for start in range(0, len(things), most)]


def seat_slides(now: Situation) -> list[Seats]:
    night, roster, names = now.night, now.roster, now.names
    signs_say_where = not (needs_a_draw(night) or night.rules.rewords("movement"))
    by_the_signs = len(roster.table_of) > _MOST_LISTED and signs_say_where and not now.on_a_break
    players = names.by_surname([*(roster.detours if by_the_signs else roster.table_of), *sitting_out(now)])
    starred = {} if by_the_signs else roster.detours
    a_page = _EXCEPTIONS_A_PAGE if by_the_signs else _NAMED_A_PAGE if night.terms.tables else _SEATS_A_PAGE
    # Pages of about equal length, so that the last is not nearly empty.
    count = max(1, -(-len(players) // a_page))
    pages = [players[len(players) * n // count : len(players) * (n + 1) // count] for n in range(count)]
    longest = len(pages[-1])
    return [
        Seats(
            "Follow the sign on your table" if by_the_signs else "Find your table",
            signs=movement(night.rules, night.terms) if by_the_signs else None,
            seats=[
                Entry(
                    names[player],
                    value=("★ " if player in starred else "") + night.terms.short(roster.table_of[player])
                    if player in roster.table_of
                    else SITS_OUT,
                )
                for player in page
            ],
            size="few" if longest <= (6 if by_the_signs else 14) else "many" if longest > 20 else "some",
            has_stars=bool(starred),
            folio=f"{names.surname(page[0])} to {names.surname(page[-1])} · page {number} of {count}"
            if count > 1
            else None,
        )
        for number, page in enumerate(pages, 1)
    ]


def lesson_slides(night: Night) -> list[HowToPlay]:
    every = lessons(night.rules, night.terms)
    return [
        HowToPlay(
            folio=f"How to play · {number} of {len(every)}",
            heading=lesson.heading,
            picture=lesson.picture,
            rolls=lesson.rows,
            words=lesson.words,
        )
        for number, lesson in enumerate(every, 1)
    ]


def winner_slides(now: Situation) -> list[Winners]:
    won = [
        Entry(line.prize.label, value=now.names.few(line.winners, 2)) for line in prize_lines(now.night) if line.winners
    ]
    return [Winners(page, are_many=len(won) > 4) for page in _pages(won, 6)]


def wifi_of(now: Situation) -> WiFi | None:
    return WiFi(now.notes.wifi[0], password=now.notes.wifi[1]) if now.notes.wifi else None


def wifi_for_arrivals(now: Situation) -> WiFi | None:
    return wifi_of(now) if now.allows.phones_join and now.night.phase == "setup" else None


def raised_so_far(night: Night) -> int:
    return max(0, statement(night).raised) if night.details.goal else 0


def interval_slides(now: Situation) -> list[Slide]:
    """For whenever the room has time to read."""
    wifi = wifi_for_arrivals(now)
    raffles = [Entry(line.raffle.name, value=line.winner) for line in reversed(latest_winners(now.night, now.names))]
    return [
        *([wifi] if wifi else []),
        *_prizes_to_win(now.night),
        *(Listing("Raffle winners", entries=page) for page in _pages(raffles, 7)),
        *_fundraising(now.night),
        *_sponsors(now.night),
    ]


def _prizes_to_win(night: Night) -> list[Listing]:
    prizes = [Entry(line.prize.label, value=line.reward) for line in prize_lines(night)]
    if night.played_out or not any(prize.value for prize in prizes):
        return []
    cash = prize_money(night)
    heading = f"Tonight's prizes: {dollars(cash)} in cash" if cash else "Tonight's prizes"
    return [Listing(heading, entries=page) for page in _pages(prizes, 7)]


def _fundraising(night: Night) -> list[Fundraising]:
    goal, donate_at = night.details.goal, night.details.donate_at
    if not goal:
        return [Fundraising("Please donate", progress=None, donate_at=donate_at)] if donate_at else []
    raised = raised_so_far(night)
    progress = Progress(raised, goal=goal, beside=f"{'Our goal was' if raised >= goal else 'of'} {dollars(goal)}")
    heading = "Together we raised" if night.phase == "finished" else "Raised so far"
    return [Fundraising(heading, progress=progress, donate_at=donate_at)]


def _sponsors(night: Night) -> list[Slide]:
    every = night.details.sponsors.values()
    sharing = [_card(sponsor) for sponsor in every if not sponsor.slide]
    return [*map(Sponsors, _pages(sharing, 4)), *(_card(sponsor) for sponsor in every if sponsor.slide)]


def _card(sponsor: Sponsor) -> SponsorCard:
    picture = f"logo?of={quote(sponsor.sponsor)}&{picture_mark(sponsor.picture)}" if sponsor.picture else None
    return SponsorCard(sponsor.name or "", picture=picture)
