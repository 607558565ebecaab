"""Which totals are complete. One that is partly on paper is never shown as current, ranked, or advised on."""

from collections.abc import Collection

from bunco.game.fields import PlayerId
from bunco.game.rounds.bunco_list import unnamed
from bunco.game.rules.prize_list import Prize
from bunco.game.rules.terms import Column
from bunco.game.state.night import Night
from bunco.game.state.sheets import COLUMNS, ROLLED


class Known:
    def __init__(self, night: Night) -> None:
        self._night = night
        self._gaps: dict[Column, list[int]] = {}
        self._on_paper_now = night.on_paper

    def box(self, player: PlayerId, column: Column) -> bool:
        """Whether the recorded total matches the guest's paper sheet. If not, it is only a lower bound."""
        if self._on_paper_now and column in ROLLED:
            return False
        typed = self._night.past.typed.get((player, column))
        gaps = (index for index in self._gaps_in(column) if not typed or index >= typed.rounds)
        return not any(self._missed(player, index, column) for index in gaps)

    def _gaps_in(self, column: Column) -> list[int]:
        if column not in self._gaps:
            rounds = range(len(self._night.past.rounds))
            self._gaps[column] = [index for index in rounds if not all_on_record(self._night, index, column)]
        return self._gaps[column]

    def _missed(self, player: PlayerId, index: int, column: Column) -> bool:
        ended = self._night.past.rounds[index]
        if ended.tables:
            return player in ended.unscored or player in _unlisted(self._night, index, column)
        # A typed sheet overrides the door's word that somebody was away.
        return player not in ended.away or any((player, column) in self._night.past.typed for column in COLUMNS)

    def column(self, column: Column) -> bool:
        """Whether it is complete on everyone's sheet, so that it can be ranked."""
        if not (self._gaps_in(column) or self._on_paper_now):
            return True
        return self._night.has_guest_list and all(self.box(player, column) for player in self._night.players)

    def decides(self, prize: Prize) -> bool:
        """Whether every sheet is complete in the columns that the prize needs."""
        return all(map(self.column, prize.columns))

    def has(self, player: PlayerId, prize: Prize) -> bool:
        return all(self.box(player, column) for column in prize.columns)

    def is_blank(self, player: PlayerId) -> bool:
        """The sheet has no mark, even on paper. A typed 0 beside boxes that were not typed is not that."""
        has_marks = any(self._night.count_of(player, column) for column in COLUMNS)
        return not has_marks and self.box(player, "wins") and self.box(player, "losses")

    def total(self, player: PlayerId, column: Column) -> int | None:
        return self._night.count_of(player, column) if self.box(player, column) else None

    def shown(self, player: PlayerId, column: Column) -> str:
        """A total for a screen: "3", or "3+" if there may be more on paper."""
        count = self._night.count_of(player, column)
        return str(count) if self.box(player, column) else f"{count}+" if count else "?"


def all_on_record(night: Night, index: int, column: Column) -> bool:
    """Every mark that the room made in that column, in that ended round."""
    ended = night.past.rounds[index]
    return _all_caught(night, index, column) or (ended.is_complete and not _unlisted(night, index, column))


def _unlisted(night: Night, index: int, column: Column) -> Collection[PlayerId]:
    """Those whose table gave its winners, but not that column."""
    ended = night.past.rounds[index]
    if column == "points":
        return ended.without_points
    return ended.unseen.get(column, ())


def _all_caught(night: Night, index: int, column: Column) -> bool:
    """The Speaker has said so, and none of that round's Buncos has lost its name since."""
    caught = night.past.caught
    is_said = column == "buncos" and caught.all and index < caught.rounds
    return is_said and caught.despite.issuperset(unnamed(night.past.rounds[index]))
