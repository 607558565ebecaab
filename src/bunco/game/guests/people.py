"""Commands about who is here and where they sit."""

from collections.abc import Collection, Iterable
from itertools import chain

from bunco.game.errors import Refused, malformed
from bunco.game.fields import Occupant, PlayerId, Seating, tables_of
from bunco.game.format.commands import AddPlayer, DescribeList, RemovePlayer, Reseat, Seat, UpdatePlayer
from bunco.game.format.guest import GuestDetails, ListRow, Player
from bunco.game.limits import MAX_PLAYERS
from bunco.game.state.night import BEFORE_A_ROUND, Ceremony, Night, RoomsWord, Throw, at_table

_MOST_LINKS = 9_999
_REMEMBERED = 12


def add_player(night: Night, command: AddPlayer) -> Night:
    if command.player in night.players:
        raise Refused("player_exists", f'The id "{command.player}" already belongs to a player.')
    if len(night.players) >= MAX_PLAYERS or len(night.numbered) >= _MOST_LINKS:
        raise Refused("against_rules", f"A night can have {MAX_PLAYERS:,} players at most.")
    if command.sits_with:
        night.player(command.sits_with)
    details = {field: getattr(command, field) for field in GuestDetails.model_fields}
    details["rows"] = command.rows or (ListRow(name=command.name, paid=command.prepaid),)
    player = Player(id=command.player, walk_in=command.walk_in, **details)
    # Once play has begun, a name may be only that of somebody who rolled a Bunco. A list says who is `here`.
    is_listed = night.phase == "setup" or (command.gives("here") and not command.walk_in)
    return _remembering(night)._replace(
        has_guest_list=night.has_guest_list or is_listed,
        check_in=night.check_in if night.players else not command.here,
        players={**night.players, player.id: player},
        numbered=(*night.numbered, player.id),
        removed=tuple(gone for gone in night.removed if gone.id != player.id),
    )


def update_player(night: Night, command: UpdatePlayer) -> Night:
    was, changes = night.player(command.player), command.given(GuestDetails)
    if command.sits_with:
        night.player(command.sits_with)
    if changes.get("here", was.here) != was.here:
        night, changes["left"] = _remembering(night), was.here
    if changes.get("stays_at", was.stays_at) != was.stays_at:
        changes["settled_at"] = None
    if "party" in changes:
        changes["left_a_party"] = bool(was.party and not command.party)
    if changes.keys() & {"stays_at", "sits_with", "party"}:
        night = night._replace(seated_before=())
    player = was.model_copy(update=changes)
    coming = night.coming if player.here else without(night.coming, {player.id})
    return night._replace(players={**night.players, player.id: player}, coming=coming)


def describe_list(night: Night, command: DescribeList) -> Night:
    if command.complete is not None:
        night = night._replace(has_guest_list=command.complete)
    if command.check_in in (None, night.check_in):
        return night
    night.require("setup")
    here = not command.check_in
    players = {p.id: p if p.left else p.model_copy(update={"here": here}) for p in night.players.values()}
    # The seats may have been printed, so they stand as the plan.
    plan = night.coming or night.plan
    return night._replace(check_in=not here, players=players, plan=plan, coming=())


def _remembering(night: Night) -> Night:
    if not night.coming or (night.seated_before and night.seated_before[-1] is night.coming):
        return night
    return night._replace(seated_before=(*night.seated_before[-_REMEMBERED:], night.coming))


def is_on_record(night: Night, player: PlayerId) -> bool:
    """Has a seat, a mark or a prize. Being checked in during a round on paper does not count."""
    rounds = night.past.rounds
    return (
        any(player in table.sat for table in night.tables)
        or any(player in table.sat for ended in rounds for table in ended.tables)
        or any(credit.player == player for called in (night.called, *(e.called for e in rounds)) for credit in called)
        or any(typed == player for typed, _ in night.past.typed)
        or any(player in handed.holders for handed in night.handed_die)
        or any(player in won.winners for won in night.ceremony.awards)
        or any(drawn.player == player for drawn in night.draws)
    )


def who_came(night: Night) -> set[PlayerId]:
    """Those who were there for any round, or are checked in now. One who was checked out before round 1 was not."""
    came = {player.id for player in night.present} | {player for player, _ in night.past.typed}
    for ended in night.past.rounds:
        came.update(ended.present, (credit.player for credit in ended.called), *(each.sat for each in ended.tables))
    if night.playing:
        came.update(night.playing.present, *(table.sat for table in night.tables))
    return came & night.players.keys()


def has_played(night: Night, player: PlayerId) -> bool:
    """Ties and roll-offs count too. They rest on advice, so a replay must not ask this."""
    ceremony = night.ceremony
    return (
        is_on_record(night, player)
        or any(throw.player == player for throw in chain(ceremony.throws, *(won.throws for won in ceremony.awards)))
        or any(player in won.tied for won in ceremony.awards)
    )


def cannot_be_removed(player: Player) -> Refused:
    return Refused(
        "against_rules", f"{player.name} has already played and can't be removed. Say that they've gone home instead."
    )


def remove_player(night: Night, command: RemovePlayer) -> Night:
    player = night.player(command.player)
    if is_on_record(night, player.id):
        raise cannot_be_removed(player)
    gone = player.model_copy(update={"cancelled": command.cancelled})
    return off_the_list(_remembering(night), player.id)._replace(removed=(*night.removed, gone))


def off_the_list(night: Night, gone: PlayerId, heir: Occupant = None) -> Night:
    """The heir gets that guest's link, friends, throws and prizes."""
    players = {
        p.id: p.model_copy(update={"sits_with": heir if heir != p.id else None}) if p.sits_with == gone else p
        for p in night.players.values()
        if p.id != gone
    }
    return night._replace(
        has_guest_list=night.has_guest_list and bool(players),
        players=players,
        numbered=tuple(heir if player == gone else player for player in night.numbered),
        coming=without(night.coming, {gone}),
        plan=without(night.plan, {gone}),
        ceremony=_handed_on(night.ceremony, gone, heir),
    )


def _handed_on(ceremony: Ceremony, gone: PlayerId, heir: Occupant) -> Ceremony:
    def becomes(player: PlayerId) -> Occupant:
        return heir if player == gone else player

    def throws(these: tuple[Throw, ...]) -> tuple[Throw, ...]:
        return tuple(throw._replace(player=player) for throw in these if (player := becomes(throw.player)))

    def word(said: RoomsWord | None) -> RoomsWord | None:
        return said and said._replace(leaders=tuple(dict.fromkeys(filter(None, map(becomes, said.leaders)))))

    awards = tuple(
        won._replace(
            winners=tuple(filter(None, map(becomes, won.winners))),
            tied=tuple(dict.fromkeys(filter(None, map(becomes, won.tied)))),
            throws=throws(won.throws),
            rooms_word=word(won.rooms_word),
        )
        for won in ceremony.awards
    )
    restored = len(throws(ceremony.throws[: ceremony.restored]))
    return ceremony._replace(
        awards=awards, throws=throws(ceremony.throws), restored=restored, rooms_word=word(ceremony.rooms_word)
    )


def settle(night: Night) -> Night:
    """As a round starts, a guest whose fixed table is not in use becomes fixed at their current table."""
    tables = len(night.coming)
    settled = {
        player: night.players[player].model_copy(update={"settled_at": table})
        for player, table in tables_of(night.coming).items()
        if (night.players[player].fixed_table or 0) > tables
    }
    return night._replace(players={**night.players, **settled}) if settled else night


def seat(night: Night, command: Seat) -> Night:
    night.require(*(("setup",) if command.expected else BEFORE_A_ROUND))
    if command.tables is None:
        raise malformed('The field "tables" is missing.')
    tables = tuple(tuple(seats) for seats in command.tables)
    _check_seats(night, (player for seats in tables for player in seats), night.players if command.expected else ())
    return night._replace(plan=tables, coming=()) if command.expected else night._replace(coming=tables)


def reseat(night: Night, command: Reseat) -> Night:
    night.require("playing", *BEFORE_A_ROUND)
    seating = night.seating
    index = at_table(len(seating), command.table)
    if command.was and tuple(command.was) != seating[index]:
        raise Refused("stale", f"The seats at {night.terms.table(command.table)} just changed. Please try again.")
    _check_seats(night, command.seats, already=seating[index])
    others = without(seating, set(filter(None, command.seats)))
    wanted = (*others[:index], tuple(command.seats), *others[index + 1 :])
    if not night.playing:
        return night._replace(coming=wanted)
    tables = list(night.tables)
    for place, table in enumerate(tables):
        if place == index or table.seats != wanted[place]:
            if table.done:
                raise Refused(
                    "table_done",
                    f"{night.terms.table(place + 1).cap} has finished. Undo its result to change its seats.",
                )
            tables[place] = table.reseated(wanted[place], command.next_seat if place == index else None)
    return night._replace(playing=night.playing._replace(tables=tuple(tables)))


def without(seating: Seating, gone: Collection[Occupant]) -> Seating:
    """Ghosts take their chairs."""
    return tuple(tuple(None if player in gone else player for player in seats) for seats in seating)


def _check_seats(night: Night, occupants: Iterable[Occupant], already: Collection[Occupant] = ()) -> None:
    seen = set()
    for player in map(night.player, filter(None, occupants)):
        if not player.here and player.id not in already:
            raise Refused("bad_seating", f"{player.name} isn't checked in. Check them in first.")
        if player.id in seen:
            raise Refused("bad_seating", f"{player.name} can't have two seats.")
        seen.add(player.id)
