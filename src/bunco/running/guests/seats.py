"""The seating: swaps, latecomers, who goes where, and what breaks the rules."""

from typing import NamedTuple

from bunco.game.errors import Refused
from bunco.game.fields import Occupant, PlayerId, tables_of
from bunco.game.format.reading import command
from bunco.game.play import this_round
from bunco.game.seating.chairs import Chairs
from bunco.game.seating.friends import circles, parted
from bunco.game.seating.proposals import needs_a_draw
from bunco.game.state.night import BEFORE_A_ROUND, Night
from bunco.running.actions import Action, Edit, Notice
from bunco.running.guests.door import awaited, check_in_or_out
from bunco.running.guests.sitting_out import sitting_out
from bunco.running.names.shown import Names
from bunco.running.situation import Place, Situation

_SHUFFLE = "Shuffle the seats"


class Chair(NamedTuple):
    """A chair, and who the page showed in it. Somebody with no seat is at table 0."""

    table: int
    seat: int
    occupant: Occupant


def swap(night: Night, one: Chair, other: Chair) -> Edit:
    if not all(_still_holds(night, pick) for pick in (one, other)):
        raise Refused("stale", "The seats just changed, so nobody was swapped. Tap the two people again.")
    tables = [list(seats) for seats in night.laid_out]
    for chair, mover in ((one, other), (other, one)):
        if chair.table:
            # A guest who has left may keep a chair until the round ends, but can't move to another table.
            gone = mover.occupant and mover.table != chair.table and not night.player(mover.occupant).here
            tables[chair.table - 1][chair.seat - 1] = None if gone and not night.planning else mover.occupant
    if not night.playing:
        return Edit(
            [command("seat", tables=tables, **({"expected": True} if night.planning else {}))],
            say="They've swapped seats.",
        )
    touched = sorted({one.table, other.table} - {0})
    return Edit(
        [command("reseat", table=table, seats=tables[table - 1]) for table in touched], say="They've swapped seats."
    )


def _still_holds(night: Night, pick: Chair) -> bool:
    if pick.table == 0:
        return True
    is_a_chair = 1 <= pick.table <= len(night.laid_out) and 1 <= pick.seat <= 4
    return is_a_chair and night.laid_out[pick.table - 1][pick.seat - 1] == pick.occupant


def seat_afresh(now: Situation) -> Action | None:
    night = now.night
    if night.phase not in BEFORE_A_ROUND or not night.present or night.planning:
        return None
    if needs_a_draw(night):
        label = _SHUFFLE if now.roster.seating else "Seat everyone at random"
    else:
        label = "Undo this round's seat swaps" if now.roster.seating else "Seat everyone"
    return Action(label, commands=[this_round(night, "seat")])


def lay_out(night: Night) -> Action | None:
    """Offers to plan round 1 before the guests arrive."""
    if night.phase != "setup" or not (night.planning or awaited(night)):
        return None
    label = _SHUFFLE if night.planning else "Plan seats for the whole list"
    return Action(label, commands=[this_round(night, "seat", expected=True)])


def seating_warnings(now: Situation) -> list[str]:
    night, names, t = now.night, now.names, now.night.terms
    chairs, found = Chairs(night, ()), []
    for number, seats in enumerate(now.roster.seating, 1):
        for one, other in chairs.against_the_rule(number, chairs.split_of(seats)):
            if any(seats) and not night.planning:
                what = (
                    f"{names.pair((one, other))} were partners last round"
                    if one
                    else "two ghosts (empty seats) are partners"
                )
                found.append(f"{t.table(number).cap}: {what}.")
    return [*found, *unmet_wishes(night, names)]


def must_move(night: Night, names: Names) -> list[str]:
    """Those who cannot change tables, and have been seated elsewhere all the same."""
    t, found = night.terms, []
    for player, table in tables_of(night.laid_out).items():
        if (wanted := night.players[player].fixed_table) and wanted != table:
            why = ", which isn't in use" if wanted > len(night.laid_out) else ""
            found.append(f"{names[player]} should stay at {t.table(wanted)}{why}, but is at {t.table(table)}.")
    return found


def moves_to_announce(now: Situation) -> list[Notice]:
    """Somebody may need a hand to get there before the round starts."""
    said = [] if now.night.playing else must_move(now.night, now.names)
    return [Notice(text, actions=[Action("Change seats", page="seats")]) for text in said]


def unmet_wishes(night: Night, names: Names) -> list[str]:
    table_of, found = tables_of(night.laid_out), must_move(night, names)
    for circle in circles(night, names.by_surname(table_of)) if night.phase == "setup" else ():
        found += [
            f"{names.listed(names.by_surname(group))} want to sit together, but aren't at the same table."
            for group in parted(circle, table_of)
        ]
    return found


def without_a_seat(now: Situation) -> list[PlayerId]:
    """Guests who are here and need a seat. Those whose turn it is to sit out are left out."""
    out = set(sitting_out(now))
    return [guest.id for guest in now.night.present if guest.id not in now.roster.table_of and guest.id not in out]


def unseated(now: Situation, most: int) -> list[Notice]:
    """Who is here without a seat, each with the offer of a ghost's seat if there is one."""
    night, seating = now.night, now.roster.seating
    waiting = without_a_seat(now)[:most] if seating and not night.planning else []
    open_tables = [n for n in range(1, len(seating) + 1) if not (night.playing and night.tables[n - 1].done)]
    table = max(open_tables if waiting else (), key=lambda n: seating[n - 1].count(None), default=None)
    return [_offer(now, player, table if table and None in seating[table - 1] else None) for player in waiting]


def _offer(now: Situation, player: PlayerId, table: int | None) -> Notice:
    night, name = now.night, now.names[player]
    if table is None:
        wait = check_in_or_out(night.players[player], f"Have {name} wait for a free seat")
        return Notice(f"{name} has no seat{' until the next round' if night.playing else ''}.", actions=[wait])
    seats = list(now.roster.seating[table - 1])
    seats[seats.index(None)] = player
    reseat = this_round(night, "reseat", table=table, seats=seats, was=now.roster.seating[table - 1])
    take = Action(f"Give {name} the empty seat at {night.terms.the_table(table)}", commands=[reseat])
    return Notice(f"{name} has no seat.", actions=[take])


def last_table(night: Night, player: PlayerId) -> int | None:
    return night.past.rounds[-1].table_of.get(player) if night.past.rounds else None


def leaving(now: Situation, table: int | None) -> list[tuple[PlayerId, Place | None]]:
    """Where those who sat at this table in the round just ended go now, winners first."""
    rounds = now.night.past.rounds
    if not (table and now.night.coming and rounds and table <= len(rounds[-1].tables)):
        return []
    return [(p, now.roster.place_of(p)) for pair in rounds[-1].tables[table - 1].pairs for p in pair if p]
