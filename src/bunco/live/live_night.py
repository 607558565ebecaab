"""One night that is open: its state, its keys and its audience."""

import contextlib
import time
from collections import deque
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from pydantic_core import to_json

from bunco.edition import edition
from bunco.game.errors import Refused
from bunco.game.fields import PlayerId
from bunco.game.format.commands import AtTable, Command, Roll
from bunco.game.format.reading import read_command
from bunco.game.play import check_retry
from bunco.game.replay import Replay
from bunco.game.state.night import Night
from bunco.live import steady_clock
from bunco.live.audience import CHANGED, Audience, tell
from bunco.live.draft import Draft
from bunco.live.errors import Denied
from bunco.live.name_requests import NameRequests
from bunco.live.online import OnlinePlay, Tempo
from bunco.live.permission import check_kind, player_of
from bunco.live.score_news import changed_sheets, round_token, score_news
from bunco.live.timer import RoundTimer
from bunco.live.writer import Writer
from bunco.running.notes import Notes, RefusedTaps
from bunco.running.online.joining import is_free, with_name_taken
from bunco.running.online.telling import waits_for_phones
from bunco.running.show.cues import stamp_of
from bunco.running.situation import Roster, Situation
from bunco.store.backup_files import Backup
from bunco.store.keys import Keys, Role
from bunco.store.records import NightRow
from bunco.words import story
from bunco.words.story import Event

T = TypeVar("T")


def _is_a_tables_tap(command: Command) -> bool:
    return isinstance(command, AtTable) and not (command.do == "result" and command.by in ("speaker", "host"))


class Replayed(Replay):
    """A replay that also gathers the night's history."""

    def __init__(self, night: Night) -> None:
        super().__init__(night)
        self.story: deque[Event] = deque(maxlen=200)

    def record(self, command: Command) -> None:
        before = None if command.do in story.UNTOLD else self.night
        Replay.record(self, command)
        if before and (event := story.tell(before, command)):
            self.story.append(event)


class LiveNight:
    def __init__(
        self, row: NightRow, replayed: Replayed, writer: Writer, tempo: Tempo, on_step: Callable[["LiveNight"], None]
    ):
        self.row = row
        self.code = row.code
        self.now = Situation.of(replayed.night, row.notes)._replace(other_devices=edition.has_phones)
        self.ids = replayed.ids
        self.story = replayed.story
        self.keys = Keys(row.secret, row.notes.key_turns, writer.folder.salt)
        self.refused_taps: dict[str, RefusedTaps] = {}
        self.audience = Audience()
        self.backup_trouble: str | None = None
        self.unchecked_at: int | None = replayed.moment  # its length on opening; None once checked against the backup
        self.fuller: Backup | None = None  # a backup that held more than the database did
        self.closed = False
        self.turning_since = steady_clock.now()  # the big screen's pages count from here
        self.changed_at = time.monotonic()
        # Counts commits, so a page can tell that it missed one. Each opening counts from a number of its own.
        self.revision = time.time_ns() // 1_000
        # Identifies this opening. A restored night may have fewer commands than a phone saw in an earlier one.
        self.opening = str(self.revision)
        self._writer = writer
        self._on_step = on_step
        self.online = OnlinePlay(self, tempo)
        self.name_requests = NameRequests(self, tempo)
        self._timer = RoundTimer(self)

    @property
    def night(self) -> Night:
        return self.now.night

    @property
    def notes(self) -> Notes:
        return self.now.notes

    @property
    def roster(self) -> Roster:
        return self.now.roster

    def in_full(self) -> Situation:
        """`now`, plus the costlier details that only the Speaker's page and the big screen need."""
        connected = self.audience.players() if waits_for_phones(self.now) else ()
        now = self.now._replace(refused_taps=self.refused_taps, connected=connected)
        if not self.night.playing:
            return now
        cut_off = self.audience.cut_off() if self.now.other_devices else ()
        return now._replace(pads=self.audience.pads(), cut_off=cut_off)

    def player_of(self, role: Role) -> PlayerId | None:
        return player_of(self.night, role)

    def role_with(self, key: str) -> Role | None:
        role = self.keys.role(key)
        return None if role and role.kind == "player" and not self.player_of(role) else role

    def role_of(self, player: PlayerId) -> Role:
        return Role("player", number=self.roster.numbers[self.night.player(player).id])

    async def edit(self, edit: Callable[[Draft], T]) -> T:
        return await self._writer.write(self, edit)

    async def note(self, **changes: Any) -> None:
        await self.edit(lambda draft: draft.note(**changes))

    async def welcome(self, player: PlayerId) -> None:
        """A guest's phone is here. It may have had its key since before the night went online."""

        def take_the_name(draft: Draft) -> None:
            draft.notes = with_name_taken(draft.notes, player)

        self.online.back(player)
        if is_free(self.now, player):
            with contextlib.suppress(Denied):  # a full disk must not keep the page from its news
                await self.edit(take_the_name)

    async def send(self, commands: Sequence[Command], role: Role) -> tuple[int, str]:
        """Waits for the commands to be saved. Returns the first one's position in the night, and its saved line."""
        check_kind(role, commands[0], self.now.terms)
        try:
            seq, line = await self._writer.write(self, lambda draft: draft.take(commands, role))
        except Refused as refusal:
            if refusal.code == "stale":
                self._warn_of_a_second_scorer(commands[0])
            raise
        if line is None:
            line = (await self._writer.on_disk(self._writer.database.lines, self.row.id, seq, seq)).decode().strip()
            check_retry(read_command(line), commands[0])
        return seq, line

    async def send_at_pace(self, command: Command, role: Role) -> tuple[int, str]:
        """Online, a guest's roll waits until the table's pace allows it."""
        if not (isinstance(command, Roll) and self.now.allows.app_throws) or role.speaks or command.id in self.ids:
            return await self.send([command], role)
        check_kind(role, command, self.now.terms)
        async with self.online.paced(command.table):
            return await self.send([command], role)

    def _warn_of_a_second_scorer(self, command: Command) -> None:
        """A tap was refused as stale, which the phone that was first would otherwise never know."""
        if isinstance(command, AtTable) and not self.now.allows.app_throws:
            tell(self.audience.at(command.table), to_json({"type": "clash", "id": command.id}).decode())

    def news(self, table: int | None, earlier: int = 1) -> dict[str, Any] | None:
        if not table or table > len(self.night.tables):
            return None
        return score_news(self.night, table, earlier) | self.online.news(table) | {"opening": self.opening}

    def draft(self) -> Draft:
        return Draft(self.row.id, self.now, self.ids, self._writer.folder.most_guests)

    def adopt(self, draft: Draft) -> None:
        """The draft is on disk: it becomes the night, and those whom it concerns are told."""
        before, notes = self.night, self.notes
        only_scores = draft.only_scores
        roster = self.roster if only_scores else Roster(draft.night, self.roster)
        self.now = self.now._replace(night=draft.night, notes=draft.notes, roster=roster)
        self.ids.update(draft.ids)
        self.refused_taps.update(draft.refused_taps)
        self.story.extend(step.event for step in draft.steps if step.event)
        self.changed_at = time.monotonic()
        self.revision += 1
        if notes.showing is not self.notes.showing or (not only_scores and stamp_of(before) != stamp_of(self.night)):
            self.turning_since = steady_clock.now()
        if not only_scores:
            for listener in self.audience if before.numbered is not self.night.numbered else ():
                if listener.player and listener.player not in self.night.players:
                    listener.dismiss()
            self.audience.follow(self.roster.table_of)
            if round_token(before) != round_token(self.night):
                self.audience.new_round()
                self._timer.follow()
        self.online.saw(before, [step.command for step in draft.steps])
        self._tell_scores(before, draft)
        if not only_scores:
            self._tell_everyone(before)
        elif draft.refused_taps and self.night.played_out:
            self.audience.tell_the_phones()
        if notes is not self.notes:
            self._tell_notes(notes)
            self.name_requests.follow()
        self.audience.tell_the_front()
        if notes is not self.notes or not all(_is_a_tables_tap(step.command) for step in draft.steps):
            self._on_step(self)

    def _tell_scores(self, before: Night, draft: Draft) -> None:
        night = self.night
        tables = {step.command.table for step in draft.steps if isinstance(step.command, AtTable)}
        if not night.playing or round_token(before) != round_token(night):
            return
        if (night.bell or before.bell) and night.on_paper:
            tell(self.audience.at(1), CHANGED)  # what its page says depends on the bell
        if before.bell != night.bell:
            tell(self.audience.front | self.audience.beyond(len(night.tables)), CHANGED)
        # Online, every phone shows the head table's score.
        head_scored = 1 in tables and self.now.allows.app_throws
        for table in range(1, len(night.tables) + 1) if before.bell != night.bell or head_scored else tables:
            if listeners := self.audience.at(table):
                tell(listeners, to_json(self.news(table)).decode())
        if guests := changed_sheets(before, night, tables):
            # By guest and not by table, since somebody who has left a table keeps the marks made there.
            tell((phone for phone in self.audience.phones if phone.player in guests and not phone.pad), CHANGED)

    def _tell_everyone(self, before: Night) -> None:
        if (before.phase, round_token(before)) != (self.night.phase, round_token(self.night)):
            tell(self.audience, CHANGED)
        else:
            self.audience.tell_the_phones()

    def _tell_notes(self, before: Notes) -> None:
        if before.model_copy(update={"showing": self.notes.showing}) == self.notes:
            return  # the phones don't show the slides
        if before.key_turns != self.notes.key_turns:
            old, self.keys = self.keys, Keys(self.row.secret, self.notes.key_turns, self._writer.folder.salt)
            for listener in self.audience:
                if old.role(listener.key) and not self.keys.role(listener.key):
                    listener.dismiss()
        if before.claims != self.notes.claims:
            if any(claim.dropped and claim != before.claims.get(key) for key, claim in self.notes.claims.items()):
                self.audience.tell_the_phones()
            return  # the guest's own page fetches itself again, and a sheet that is accepted tells everyone
        # Online the host may be playing at any table, and her score pad shows raised hands.
        if before.hands == self.notes.hands or self.now.allows.app_throws:
            self.audience.tell_the_phones()
            return
        for tag in before.hands.keys() ^ self.notes.hands.keys():
            hand = before.hands.get(tag) or self.notes.hands[tag]
            now_at = self.roster.table_of.get(hand.player or "")
            tell(self.audience.at(hand.table) | self.audience.at(now_at), CHANGED)

    def close(self) -> None:
        self.closed = True
        self.online.stop()
        self.name_requests.stop()
        self._timer.stop()
        for listener in self.audience:
            listener.dismiss()
