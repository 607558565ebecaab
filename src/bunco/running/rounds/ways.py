"""How the room keeps score, and so how a round is started."""

from collections.abc import Mapping

from bunco.game.errors import Refused
from bunco.game.format.reading import Fields, command
from bunco.game.rules.terms import Terms
from bunco.game.state.night import Night
from bunco.running.actions import Edit
from bunco.running.notes import Way
from bunco.running.situation import Situation

WAYS: Mapping[Way, str] = {
    "tables": "At every table: on a phone, or you tap the winners",
    "head_table": "On paper, with one phone at the {t.head_table} to ring the bell",
    "paper": "All on paper: you ring the bell",
}


_WITH_NO_PHONES: Mapping[Way, str] = {
    "tables": "You tap each table's winners here",
    "head_table": "On paper, with this device at the {t.head_table} to ring the bell",
}


def ways_in_words(t: Terms, has_phones: bool) -> dict[Way, str]:
    return {way: t.fill(words) for way, words in {**WAYS, **({} if has_phones else _WITH_NO_PHONES)}.items()}


def way_of_next_round(now: Situation) -> Way:
    """The host's choice, unless the night has gone over to paper or has nobody to seat."""
    night = now.night
    if night.rules.afar:
        return "tables"
    if now.notes.way != "tables":
        return now.notes.way
    if night.on_paper:
        return "head_table" if night.tables else "paper"
    last = night.book.rounds[-1] if night.book.rounds else None
    if now.roster.table_of or (night.players and not (last and last.on_paper)):
        return "tables"
    return "head_table" if last and last.head_table else "paper"


def may_change_way(night: Night) -> bool:
    """Between rounds, or once the bell has ended a round on paper."""
    return not night.rules.afar and (not night.playing or bool(night.on_paper and night.bell))


def needs_a_head_pad(now: Situation) -> bool:
    """Some device has to ring the bell, or start the rounds, from the head table."""
    return not now.night.rules.afar and (now.notes.no_speaker or way_of_next_round(now) == "head_table")


def host_may_play(now: Situation) -> bool:
    """The rounds need nobody at the console, and there are seats to take."""
    return now.night.rules.afar or (now.notes.no_speaker and way_of_next_round(now) == "tables")


def start_as(way: Way) -> Fields:
    return {
        "do": "start_round",
        **({} if way == "tables" else {"on_paper": True}),
        **({"head_table": True} if way == "head_table" else {}),
    }


def change_way(night: Night, way: Way) -> Edit:
    """Going back to tables needs seats, and so the round on paper has to end first."""
    if way != "tables" or night.played_out or night.seating:
        return Edit([])
    if not (night.present and night.has_guest_list):
        raise Refused("bad_seating", "To score at every table, first add everyone's name under Door.")
    if night.on_paper and night.is_last_round:
        return Edit([])
    return Edit([*([command("end_round")] if night.on_paper else []), command("seat")])
