"""One request to a night's pages, from somebody who has been let in."""

from collections.abc import Callable
from functools import partial
from typing import Annotated, Any, NamedTuple

from fastapi import Depends, Request
from starlette.responses import JSONResponse, Response

from bunco.edition import edition
from bunco.game.state.night import Night
from bunco.live import steady_clock
from bunco.live.draft import Draft
from bunco.live.live_night import LiveNight
from bunco.live.score_news import round_token
from bunco.running.actions import Edit
from bunco.running.consequences import afterword, check_consequences
from bunco.running.situation import Roster, Situation
from bunco.store.backup_files import Backup
from bunco.store.keys import SPEAKER, Role
from bunco.views.frame import frame
from bunco.views.menu import Menu, menu
from bunco.web.http import access
from bunco.web.http.bodies import Form
from bunco.web.http.render import page


def done(go: str | None = None, say: str | None = None) -> Response:
    """Answers a form: where its page should go next, and what it should say."""
    return JSONResponse({"go": go, "say": say})


def ring_token(night: Night) -> str:
    """A page rings when this changes."""
    return f"{round_token(night)}|{'bell' if night.bell else 'open'}" if night.playing else ""


class Socket(NamedTuple):
    """What a page's script needs to keep it up to date."""

    code: str
    revision: int
    opening: str
    moment: int
    ring: str


class Troubles(NamedTuple):
    """Problems with saving or backing up the night."""

    cannot_save: str | None
    backup: str | None
    fuller: Backup | None  # a backup that holds more than the database did
    folder_was_lost: bool


class Visit:
    def __init__(self, request: Request, admitted: access.Pass) -> None:
        self.request = request
        self.site = access.site_of(request)
        self.live, self.role, self.key = admitted
        self.base = f"{edition.root}/n/{self.live.code}"

    @staticmethod
    async def of(request: Request, may: access.May) -> "Visit":
        return Visit(request, await access.admit(request, request.path_params["code"], may))

    @property
    def night(self) -> Night:
        return self.live.night

    def for_the_speaker(self) -> "Visit":
        """The same visit, taking a step that the night has offered it in the Speaker's place."""
        return Visit(self.request, access.Pass(live=self.live, role=SPEAKER, key=self.key))

    def link(self, role: Role) -> str:
        """What a QR code holds."""
        return f"{self.site.network.url}/go/{self.live.code}/{self.live.keys.key(role)}"

    @property
    def now(self) -> Situation:
        return self.live.now

    def in_full(self, night: Night) -> Situation:
        """For a night that is being edited: with which tables have a phone, and which of those have dropped out."""
        now = self.live.in_full()
        return now if night is now.night else now._replace(night=night, roster=Roster(night, now.roster))

    def show(self, template: str, view: object, group_id: int | None = None) -> Response:
        """A template gets its view and the frame around it, and nothing through which it could reach the night."""
        return page(template, view=view, group_id=group_id, **self._around())

    def _around(self) -> dict[str, Any]:
        live = self.live
        return {
            "frame": frame(self.now, steady_clock.now(), live.online.starts_in()),
            "t": self.now.terms,
            "base": self.base,
            "is_shared": self.site.is_shared,
            "mine": access.whose(self.role),
            "socket": Socket(
                code=live.code,
                revision=live.revision,
                opening=live.opening,
                moment=self.night.moment,
                ring=ring_token(self.night),
            ),
        }

    async def send(self, form: Form, build: Callable[[Night], Edit], go: str | None = None) -> Response:
        """`go` is the Speaker's page to open afterwards."""
        say = await self.live.edit(lambda draft: self.take(draft, form, build))
        return done(None if go is None else f"{self.base}/speaker{go}", say)

    def take(self, draft: Draft, form: Form, build: Callable[[Night], Edit]) -> str | None:
        """Takes a form's commands together, once however often it was sent, and after saying what else will change."""
        id, before = form.fingerprint(self.request.url.path), draft.night
        if draft.seq_of(id):
            return None
        commands, say = build(before)
        if commands:
            first = commands[0].model_copy(update={"id": id}) if id else commands[0]
            draft.take([first, *commands[1:]], self.role, partial(check_consequences, agreed=form.raw("agreed")))
        return " ".join(filter(None, (say, afterword(before, draft.night, commands)))) or None


def home_of(live: LiveNight, role: Role) -> str:
    mine = "me/pad" if live.now.allows.app_throws else "me"
    place = {
        "player": mine,
        "table": f"table/{role.number}",
        "room": "join",
        "screen": "screen",
        "door": "door",
        "reply": "reply",
    }
    return f"{edition.root}/n/{live.code}/{place.get(role.kind, 'speaker')}"


class InTheSpeakersPages(Visit):
    def __init__(self, request: Request, admitted: access.Pass) -> None:
        """A friend's phone that was let in acts in the Speaker's place."""
        self.friend = None if admitted.role.speaks else admitted.role
        super().__init__(request, admitted._replace(role=SPEAKER) if self.friend else admitted)

    def _around(self) -> dict[str, Any]:
        nights, page = self.site.nights, self.request.url.path.partition("/speaker")[2].strip("/")
        return super()._around() | {
            "menu": Menu() if self.friend else menu(self.now, page),
            "friends_page": self.friend and home_of(self.live, self.friend) + access.whose(self.friend),
            "is_host": self.role.kind == "host",
            "offers_a_file": not (edition.keeps_backups or self.live.row.is_practice) and bool(self.night.past.rounds),
            "keeps_a_spare_copy": self.site.is_shared and not (self.friend or self.live.row.is_practice),
            "troubles": Troubles(
                cannot_save=nights.writer.trouble,
                backup=self.live.backup_trouble,
                fuller=None if self.friend else self.live.fuller,
                folder_was_lost=nights.folder_was_lost,
            ),
        }


async def _speaker_visit(request: Request) -> Visit:
    return InTheSpeakersPages(request, await access.admit(request, request.path_params["code"], access.speaker))


async def _room_visit(request: Request) -> Visit:
    return InTheSpeakersPages(request, await access.admit_to_the_room(request, request.path_params["code"]))


SpeakerVisit = Annotated[Visit, Depends(_speaker_visit)]
RoomVisit = Annotated[InTheSpeakersPages, Depends(_room_visit)]  # for what a friend's phone may do too, at home
