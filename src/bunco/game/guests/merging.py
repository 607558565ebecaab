"""Joining two entries for one person, in everything that the night has recorded."""

from dataclasses import replace

from bunco.game.errors import Refused
from bunco.game.fields import Occupant, PlayerId, Seating, tables_of
from bunco.game.format.commands import MergePlayers, TakeBack
from bunco.game.guests.people import is_on_record, off_the_list
from bunco.game.state.credits import Credits
from bunco.game.state.night import Night
from bunco.game.state.sheets import EndedRound, Record


def merge_players(night: Night, command: MergePlayers) -> Night:
    double, kept = night.player(command.player), night.player(command.into)
    if double is kept:
        raise Refused("against_rules", "Choose two different names to combine.")
    if night.playing and is_on_record(night, double.id):
        raise Refused("wrong_phase", f"{double.name} has played. Wait until this round ends to combine the two.")
    filled_in = {
        field: getattr(kept, field) or getattr(double, field)
        for field in ("here", "party", "note", "stays_at", "prepaid", "member")
    }
    joined = kept.model_copy(
        update=filled_in
        | {
            "rows": kept.rows + double.rows,
            "left": kept.left and not double.here,
            "sits_with": next(
                (p for p in (kept.sits_with, double.sits_with) if p not in (None, kept.id, double.id)), None
            ),
            "price": double.price if kept.price is None else kept.price,
        }
    )
    swap = _Swap(double.id, kept.id)
    merged = night._replace(
        players={**night.players, kept.id: joined}, coming=swap.seating(night.coming), plan=swap.seating(night.plan)
    )
    payments = tuple(each._replace(player=each.player and swap.one(each.player)) for each in night.payments)
    merged = swap.everywhere(merged._replace(payments=payments))
    if is_on_record(night, double.id):
        merged = merged._replace(just_ended=None)
    return off_the_list(merged, double.id, heir=kept.id)._replace(before_merge=night._replace(before_merge=None))


def take_back_merge(night: Night, command: TakeBack) -> Night:
    if night.before_merge is None:
        raise Refused("nothing_to_undo", "You can only undo combining two names right after you do it.")
    return night.before_merge._replace(moment=night.moment)


class _Swap:
    """Where both had a seat in one round, the kept entry keeps its seat and the other becomes a ghost."""

    def __init__(self, double: PlayerId, kept: PlayerId) -> None:
        self.double, self.kept = double, kept

    def one(self, player: PlayerId) -> PlayerId:
        return self.kept if player == self.double else player

    def _seats(self, seats: tuple[Occupant, ...], has_a_seat: bool) -> tuple[Occupant, ...]:
        return tuple((None if has_a_seat else self.kept) if player == self.double else player for player in seats)

    def seating(self, seating: Seating) -> Seating:
        has_a_seat = self.kept in tables_of(seating)
        return tuple(self._seats(seats, has_a_seat) for seats in seating)

    def _credits(self, credits: Credits) -> Credits:
        return tuple(credit._replace(player=self.one(credit.player)) for credit in credits)

    def _record(self, record: Record, has_a_seat: bool) -> Record:
        if self.double not in record.sat:
            return record
        return record._replace(
            seats=self._seats(record.seats, has_a_seat),
            sat=frozenset(map(self.one, record.sat)),
            winners=record.winners and self._seats(record.winners, has_a_seat),
            buncos=self._credits(record.buncos),
            minis=self._credits(record.minis),
            wipeouts=self._credits(record.wipeouts),
            before=record.before and self._record(record.before, has_a_seat),
        )

    def _round(self, ended: EndedRound) -> EndedRound:
        both = {self.double, self.kept}
        return replace(
            ended,
            tables=tuple(self._record(record, self.kept in ended.table_of) for record in ended.tables),
            called=self._credits(ended.called),
            present=frozenset(map(self.one, ended.present)),
            away=ended.away if both <= ended.away else ended.away - both,
        )

    def everywhere(self, night: Night) -> Night:
        past = night.past
        # One person has one paper sheet, so typed totals are not added up.
        typed = {(self.one(p), column): count for (p, column), count in past.typed.items()}
        typed |= {key: count for key, count in past.typed.items() if key[0] == self.kept}
        return night._replace(
            past=replace(past, rounds=tuple(map(self._round, past.rounds)), typed=typed),
            handed_die=tuple(each._replace(holders=self._seats(each.holders, False)) for each in night.handed_die),
            draws=tuple(drawn._replace(player=drawn.player and self.one(drawn.player)) for drawn in night.draws),
        )
