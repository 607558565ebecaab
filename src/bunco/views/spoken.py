"""What a device reads aloud. A saying is spoken when its key first appears, and is cut off if its text goes away.

Past sayings stay in the list with no text, so that an undo does not make them new again.
"""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple
from zlib import crc32

from bunco.game.fields import tables_of
from bunco.game.rounds.bunco_list import rounds_begun
from bunco.game.rules.terms import Terms
from bunco.game.state.night import Night
from bunco.running.situation import Situation
from bunco.words.counts import FACES, listed
from bunco.words.rule_book import movement

_READ_OUT = 24  # guests. More would take longer to name than to move.
_WINNERS_NAMED = 5
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")


class Saying(NamedTuple):
    key: str
    text: str
    is_news: bool = False  # said only as it happens, and not when speech is switched on


def sayings(now: Situation) -> list[Saying]:
    """In the order in which to say them."""
    night = now.night
    if night.phase == "setup":
        return []
    rest = [Saying(f"break {night.round_index}", text="Time for a break.")] if now.on_a_break else []
    return [*_buncos(now), *_round(night), *rest, *_moves(now), *_prizes(now)]


def _buncos(now: Situation) -> Iterator[Saying]:
    """Keyed by each guest's count in a round, which neither reordering nor removing another changes."""
    night, begun = now.night, len(rounds_begun(now.night))
    for index in range(max(0, begun - 3), begun):
        so_far = Counter[str]()
        for credit in night.rolled("buncos", 2 * index + 1):
            so_far[credit.player] += 1
            text = f"{night.terms.bunco.cap}! {now.names[credit.player]}!" if index >= begun - 2 else ""
            yield Saying(f"bunco {index} {credit.player} {so_far[credit.player]}", text=text, is_news=True)


def _number(number: int) -> str:
    return _NUMBERS[number - 1] if number <= len(_NUMBERS) else str(number)


def _round(night: Night) -> Iterator[Saying]:
    """For the round in progress, or else the round that just ended."""
    t, index = night.terms, len(rounds_begun(night)) - 1
    game, round = night.rules.game_and_round(index)
    new_game = f"{t.game.cap} {_number(game)}. " if round == 1 and night.rules.games > 1 else ""
    start = f"{new_game}Round {_number(round)}, roll {FACES[night.rules.target(index)]}."
    yield Saying(f"round {index}", text=start if night.playing and not night.bell else "")
    if night.bell or not night.playing:
        yield Saying(f"bell {index}", text=f"That's the {t.bell}." if night.bell else "")


def _moves(now: Situation) -> Iterator[Saying]:
    night, index = now.night, now.night.round_index
    if night.played_out:
        return
    general = movement(night.rules, night.terms)
    table_of = tables_of(night.seating)
    guests = sorted({*table_of, *(player.id for player in night.present)})
    if not table_of or len(guests) > _READ_OUT:
        yield Saying(f"moves {index}", text="" if night.playing else general)
    else:
        places = crc32(repr([(guest, table_of.get(guest)) for guest in guests]).encode())
        yield Saying(f"moves {index} {places}", text="" if night.playing else _who_moves(now, guests))
    # On paper, the room changes tables before anybody has ended the round.
    if night.on_paper and night.bell and not night.is_last_round:
        yield Saying(f"moves {index + 1}", text=general)


def _who_moves(now: Situation, guests: list[str]) -> str:
    night, table_of = now.night, now.roster.table_of
    name = dict(zip(guests, now.names.short(guests), strict=True))
    was_at = tables_of(tuple(table.seats for table in night.past.rounds[-1].tables))
    lines = [
        f"{listed(movers)}, go to {_table(night.terms, number)}."
        for number, seats in enumerate(night.seating, 1)
        if (movers := [name[guest] for guest in seats if guest and was_at.get(guest) != number])
    ]
    if out := [name[guest] for guest in guests if guest not in table_of]:
        lines.append(f"{listed(out)}, sit out this round.")
    if any(was_at.get(guest) == number for guest, number in table_of.items()):
        lines.append(f"Everyone {'else ' if lines else ''}stays at the same table.")
    return " ".join(lines)


def _table(t: Terms, number: int) -> str:
    name = t.head_table if number == 1 else t.table(number)
    return name if name.lower().startswith("table ") else f"the {name}"


def _prizes(now: Situation) -> Iterator[Saying]:
    night, awards = now.night, now.night.ceremony.awards
    if night.played_out:
        yield Saying("prizes", text="" if awards else "That was the last round.")
    for won in awards:
        if won.winners:
            text = f"{night.prize(won.prize).label} goes to {now.names.few(won.winners, _WINNERS_NAMED)}!"
            yield Saying(f"prize {won.prize} {' '.join(won.winners)}", text=text, is_news=won is not awards[-1])
