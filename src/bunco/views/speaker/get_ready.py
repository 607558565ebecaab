"""Get ready: the list of what can be prepared, and the pages for the kind of night and its name."""

from datetime import date
from typing import NamedTuple

from bunco.game.state.night import Night
from bunco.group.overview import Overview
from bunco.running.notes import Extra
from bunco.running.setup.choosing import chosen_so_far, extras_of, in_use
from bunco.running.setup.when import day_of, reminder
from bunco.running.situation import Situation
from bunco.views import options
from bunco.views.guest.replies import Regular, regulars
from bunco.views.options import Answer
from bunco.words.counts import counted, listed
from bunco.words.days import clock_time, long_day
from bunco.words.money import dollars
from bunco.words.rule_book import bell_comes


class ToDo(NamedTuple):
    label: str
    about: str
    page: str


class GetReady(NamedTuple):
    to_do: list[ToDo]
    is_before_play: bool
    is_in_a_hall: bool


def get_ready(now: Situation) -> GetReady:
    night, allows, t, day = now.night, now.allows, now.night.terms, day_of(now.night)
    kind = kind_page(now)
    answers = [each.label for each in (*kind.kinds, *kind.scorings, *kind.extras) if each.is_chosen]
    guests = f"{counted(len(night.players), 'guest')} on the list" if night.players else "No names yet"
    seats = f", at {counted(len(now.roster.seating), 'table')}" if now.roster.table_of else ""
    length = f"{counted(night.rules.games, t.game)} of {counted(len(night.rules.targets), 'round')}"
    to_do = [
        ToDo("Kind of night", about=" · ".join(answers), page="kind"),
        ToDo(
            "Date, reminder and theme", about=night.details.title + (f", {long_day(day)}" if day else ""), page="invite"
        ),
        ToDo("Guests and seats", about=guests + seats, page="door" if night.players else "guests"),
        ToDo("Prizes", about=listed((prize.label for prize in night.prizes), none="None"), page="prize-list"),
        ToDo("House rules", about=f"{length}, with the {t.bell} {bell_comes(night.rules)}", page="house-rules"),
    ]
    to_do += [_extra(now.night, extra) for extra in extras_of(now)]
    if allows.prints:
        to_do.append(ToDo("Printouts", about="Score sheets, table signs and the rules", page="printouts"))
    if allows.phones_join:
        phones = "a phone at each table" if allows.has_a_door else "your friends' phones"
        to_do.append(ToDo("Phones and links", about=f"Connect {phones}, now or when guests arrive", page="phones"))
    elif allows.other_devices:
        helper = ", a door helper" * allows.has_a_door
        to_do.append(ToDo("Other devices", about=f"Links for a second device{helper} or a TV", page="phones"))
    return GetReady(to_do, is_before_play=night.phase == "setup", is_in_a_hall=allows.has_a_door)


def _extra(night: Night, extra: Extra) -> ToDo:
    match extra:
        case "money":
            fee = f"{dollars(night.rules.fee)} each" if night.rules.fee else "No fee yet"
            return ToDo("Entry fee and the pot", about=fee, page="money")
        case "raffles":
            return ToDo("Raffles", about=counted(len(night.raffles), "raffle"), page="raffles")
        case "sponsors":
            return ToDo("Sponsors and your goal", about=counted(len(night.details.sponsors), "sponsor"), page="cause")


class KindPage(NamedTuple):
    kinds: list[Answer]
    scorings: list[Answer]
    phones: Answer | None
    extras: list[Answer]
    pause: int | None  # seconds between rounds that follow by themselves


def kind_page(now: Situation, reaches_other_homes: bool = False) -> KindPage:
    chosen, allows, t = chosen_so_far(now), now.allows, now.night.terms
    phones = Answer(
        "yes",
        label="Let friends use their phones too",
        about="They can count their own table's points, and see where to sit.",
        is_chosen=chosen.phones_at_home,
    )
    return KindPage(
        [each for each in options.kinds(chosen, t) if reaches_other_homes or each.value != "online" or each.is_chosen],
        scorings=options.scorings(chosen, t, allows.other_devices),
        phones=phones if allows.players_run_it and allows.other_devices and chosen.scoring == "tables" else None,
        extras=options.extras(chosen, t, in_use(now.night)),
        pause=now.notes.pause if allows.app_throws else None,
    )


class Invitation(NamedTuple):
    day: date | None
    time: str | None
    host: str | None
    place: str | None
    people: list[str]
    reminder: str
    zone_follows: str | None  # the reminder's words for the time, if guests may be in other time zones
    group: int | None  # if the reader may pass it on
    reply_link: str | None
    replies: list[Regular]


def invitation(now: Situation, code: str, group: Overview | None, id: int | None, reply_link: str | None) -> Invitation:
    night, details = now.night, now.night.details
    return Invitation(
        day_of(night),
        time=details.time,
        host=details.host,
        place=details.place,
        people=[guest.name for guest in night.players.values()],
        reminder=reminder(night, group.history.group.reminder if group else None, reply_link=reply_link),
        zone_follows=clock_time(details.time) if details.time and now.allows.app_throws else None,
        group=id,
        reply_link=reply_link,
        replies=regulars(now, code, group) if group and reply_link else [],
    )
