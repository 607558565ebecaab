"""Recorded commands, played one after another."""

from bunco.game.format.commands import AtTable, Command
from bunco.game.play import check_round, record
from bunco.game.rounds.entries import table_after
from bunco.game.state.night import Night


class Replay:
    """Gives the night that `play.record` would, but builds none after a tap that matters only to its table."""

    def __init__(self, night: Night) -> None:
        self._night = night
        self._tables = list(night.tables)
        self._game_and_round = night.game_and_round
        self.moment = night.moment
        self.ids: dict[str, int] = {}  # each command's place in the night, from 1

    @property
    def night(self) -> Night:
        night = self._night
        if night.playing and night.moment != self.moment:
            self._night = night._replace(moment=self.moment, playing=night.playing._replace(tables=tuple(self._tables)))
        return self._night

    def record(self, command: Command) -> None:
        # The head table's taps can ring the bell, which concerns every table.
        if isinstance(command, AtTable) and 0 < (place := command.table - 1) < len(self._tables):
            if (command.game, command.round) != self._game_and_round:
                check_round(self._night, command)
            self._tables[place] = table_after(self._night, self._tables[place], command, self.moment)
        else:
            self._night = record(self.night, command)
            self._tables = list(self._night.tables)
            self._game_and_round = self._night.game_and_round
        self.moment += 1
        if id := command.id:
            self.ids[id] = self.moment
