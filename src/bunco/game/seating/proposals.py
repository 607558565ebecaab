"""The seating that the app proposes (rule 15): first who goes to which table, then the chairs."""

from collections.abc import Collection, Mapping, Sequence

from bunco.game.fields import PlayerId, Seating, tables_of
from bunco.game.format.guest import Player
from bunco.game.seating.chairs import Chairs
from bunco.game.seating.friends import circles, tablefuls
from bunco.game.seating.placement import Placement
from bunco.game.seating.signs import by_the_signs, staying_partners
from bunco.game.seating.turns import who_plays
from bunco.game.state.night import Night


def tables_for(players: int, most: int = 0) -> int:
    """`most` is the house rule `most_tables`."""
    needed = -(-players // 4)
    return min(needed, most or needed)


def needs_a_draw(night: Night) -> bool:
    return not (night.past.rounds and night.past.rounds[-1].tables)


def propose(night: Night) -> Seating:
    """After a round with tables: by the signs."""
    ended, sent, staying = night.past.rounds[-1], by_the_signs(night), staying_partners(night)
    playing = who_plays(night, night.present, claim=lambda player: (player in staying, -sent.get(player, 0)))
    together = [guest.id for guest in playing if guest.id in staying]
    chairs = Chairs(night, ended.seating)
    placement = Placement(playing, tables_for(len(playing)), ended.table_of, [together] if together[1:] else [])
    placement.send(sent)
    return tuple(chairs.arrange(number, players) for number, players in placement.tables.items())


def adjust(night: Night, asking: Collection[PlayerId] = (), arrived: Collection[PlayerId] = ()) -> Seating:
    """After an arrival, a departure or a new wish of those `asking`: the coming seating, with the least change."""
    planned, staying = tables_of(night.coming), staying_partners(night)
    # As it was before the door's previous change, so that checking a guest out and in again changes nothing.
    earlier = tables_of(night.seated_before[-2]) if night.seated_before[1:] else planned
    playing = who_plays(
        night,
        night.present,
        claim=lambda player: (player in earlier, player in staying, *_claim_of(player, planned)),
        # They may have been chosen by hand.
        already_out={guest.id for guest in night.present if guest.id not in planned and guest.id not in arrived},
    )
    for seating in reversed(night.seated_before):
        if tables_of(seating).keys() == {guest.id for guest in playing}:
            return seating
    placement = _mended(night, playing, planned, tables_of(night.plan) if night.phase == "setup" else {})
    placement.reunite(asking)
    return _in_their_chairs(night, night.coming, placement)


def close_the_gaps(night: Night) -> Seating:
    """The plan, for those who have come. At a table that stays in use, a guest moves only to keep friends together."""
    planned = tables_of(night.plan)
    playing = who_plays(night, night.present, claim=lambda player: _claim_of(player, planned))
    placement = _mended(night, playing, planned, {})
    placement.reunite(())
    return _in_their_chairs(night, night.plan, placement)


def adjust_the_plan(night: Night, asking: Collection[PlayerId]) -> Seating:
    """It may have been printed, so its tables stay. A walk-in who finds no ghost's seat waits for a no-show's."""
    planned = tables_of(night.plan)
    guests = [player for player in night.players.values() if player.id in planned]
    unplanned = [player for player in night.players.values() if player.id not in planned]
    guests += [player for player in unplanned if not player.walk_in]
    guests = who_plays(night, guests, claim=lambda player: _claim_of(player, planned))
    tables = tables_for(max(4 * len(night.plan), len(guests)), night.rules.most_tables)
    guests += [player for player in unplanned if player.walk_in and not player.left][: 4 * tables - len(guests)]
    placement = Placement(guests, tables, planned, circles(night, (player.id for player in guests)))
    placement.send(planned, may_sit_alone=True)
    placement.reunite(asking)
    return _in_their_chairs(night, night.plan, placement)


def _claim_of(player: PlayerId, planned: Mapping[PlayerId, int]) -> tuple[bool, int]:
    """Ranks a guest's claim to keep a seat. The last table is the one that closes."""
    return player in planned, -planned.get(player, 0)


def _mended(
    night: Night, guests: Sequence[Player], was_at: Mapping[PlayerId, int], promised: Mapping[PlayerId, int]
) -> Placement:
    """A latecomer gets the `promised` table if it has room."""
    friends = circles(night, (player.id for player in guests)) if night.phase == "setup" else []
    placement = Placement(guests, tables_for(len(guests)), was_at, friends)
    placement.send(was_at, promised)
    return placement


def _in_their_chairs(night: Night, before: Seating, placement: Placement) -> Seating:
    chairs = Chairs(night, before)
    return tuple(chairs.disturb_least(number, players) for number, players in placement.tables.items())


def draw(night: Night, lots: Sequence[PlayerId]) -> Seating:
    """A fresh seating from these, in the order in which they were drawn."""
    with_friends = {player for circle in circles(night, lots) for player in circle}
    playing = who_plays(night, [night.players[player] for player in lots], claim=lambda p: (p in with_friends,))
    lots = [guest.id for guest in playing]
    drawn = set(lots)
    placement = Placement([p for p in night.players.values() if p.id in drawn], tables_for(len(lots)), {})
    parties = sorted(map(tablefuls, circles(night, lots)), key=lambda tables: -len(tables[0]))
    placement.deal(lots, [group for tables in parties for group in tables])
    chairs = Chairs(night, ())
    return tuple(chairs.arrange(number, players) for number, players in placement.tables.items())
