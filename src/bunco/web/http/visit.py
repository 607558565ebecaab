"""One request to a night's pages, from somebody who has been let in."""

from collections.abc import Callable
from functools import partial
from typing import Annotated, Any

from fastapi import Depends, Request
from starlette.responses import JSONResponse, Response

from bunco.edition import edition
from bunco.game.rounds.known import Known
from bunco.game.state.night import Night
from bunco.live import steady_clock
from bunco.live.draft import Draft
from bunco.live.score_news import round_token
from bunco.running.actions import Edit
from bunco.running.big_screen import time_left
from bunco.running.consequences import afterword, check_consequences
from bunco.running.money.statement import has_money
from bunco.running.situation import Situation
from bunco.store.keys import SPEAKER, Role
from bunco.web.http import access
from bunco.web.http.bodies import Form
from bunco.web.http.render import page


def done(go: str | None = None, say: str | None = None) -> Response:
    """Answers a form: where its page should go next, and what it should say."""
    return JSONResponse({"go": go, "say": say})


def ring_token(night: Night) -> str:
    """A page rings when this changes."""
    return f"{round_token(night)}|{'bell' if night.bell else 'open'}" if night.playing else ""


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
        return f"{self.site.url}/go/{self.live.code}/{self.live.keys.key(role)}"

    @property
    def now(self) -> Situation:
        return self.live.now

    def page(self, template: str, **context: Any) -> Response:
        """A template gets values to show, and nothing through which it could reach the server."""
        live, now, night = self.live, self.now, self.night
        game, round = night.game_and_round
        shared = {
            "night": night,
            "notes": now.notes,
            "roster": now.roster,
            "names": now.names,
            "t": night.terms,
            "known": Known(night),
            "game": game,
            "round": round,
            "code": live.code,
            "base": self.base,
            "mine": access.whose(self.role),
            "revision": live.revision,
            "opening": live.opening,
            "ring": ring_token(night),
            "break_left": now.break_left(steady_clock.now()),
            "time_left": time_left(night, steady_clock.now()),
            "has_money": self.role.kind not in ("table", "player") and has_money(night),
            "starts_in": live.afar.starts_in(),
            "speaks": self.role.speaks,
            "is_host": self.role.kind == "host",
            "cannot_save": self.site.nights.writer.trouble,
            "backup_trouble": live.backup_trouble,
            "fuller": live.fuller,
            "folder_was_lost": self.site.nights.folder_was_lost,
        }
        return page(template, 200, **shared, **context)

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


async def _speaker_visit(request: Request) -> Visit:
    return await Visit.of(request, access.speaker)


SpeakerVisit = Annotated[Visit, Depends(_speaker_visit)]
