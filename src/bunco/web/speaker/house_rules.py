"""The house rules: one by one, as a popular set, in a group's own words, and as a file."""

from fastapi import APIRouter
from starlette.responses import Response

from bunco.game import nightfile
from bunco.game.errors import malformed
from bunco.game.limits import MAX_LINE, MAX_OWN_LINES, MAX_WORD
from bunco.game.rounds.pace import pace_of
from bunco.running.setup.house_rules import change_rules, reword
from bunco.running.setup.rule_sets import RULE_SETS, ready, rules_file, take_the_rules_of
from bunco.views.speaker.house_rules import USUAL_WORDS, house_rules
from bunco.views.speaker.wording import wording_page
from bunco.web.forms import planner
from bunco.web.forms.rules_form import rules_from
from bunco.web.http.bodies import read_form
from bunco.web.http.heavy import aside
from bunco.web.http.render import download
from bunco.web.http.visit import SpeakerVisit

router = APIRouter()


@router.get("/house-rules")
async def house_rules_page(visit: SpeakerVisit) -> Response:
    return visit.show("speaker/house_rules.html", house_rules(visit.now))


@router.post("/rules")
async def change_the_rules(visit: SpeakerVisit) -> Response:
    form = await read_form(visit.request)
    wanted = rules_from(form, visit.night.terms)
    return await visit.send(form, lambda night: change_rules(night, wanted))


@router.post("/plan")
async def plan(visit: SpeakerVisit) -> Response:
    form, group = await read_form(visit.request), (await visit.site.nights.row(visit.live.code)).group
    pace = pace_of(visit.night) or ((await (await visit.site.groups()).overview(group))[0].pace if group else None)
    return planner.forecast(visit.request, form, visit.night, pace)


def _short(word: str) -> str:
    if any(len(form) > MAX_WORD for form in word.split("/")):
        raise malformed(f"“{word[:30]}” is too long to fit on a button. Use {MAX_WORD} letters or fewer.")
    return word


@router.post("/words")
async def choose_words(visit: SpeakerVisit) -> Response:
    form = await read_form(visit.request)
    words = {field: _short(" ".join(form[field].split())) or usual for field, usual in USUAL_WORDS.items()}
    tables = [_short(name) for part in form["tables"].replace(";", ",").split(",") if (name := " ".join(part.split()))]
    if len(set(map(str.casefold, tables))) < len(tables):
        raise malformed("Two tables have the same name. Give each table its own name.")
    return await visit.send(form, lambda night: change_rules(night, {"words": words | {"tables": tables}}))


@router.get("/wording")
async def the_lines(visit: SpeakerVisit) -> Response:
    return visit.show("speaker/wording.html", wording_page(visit.now))


@router.post("/wording")
async def reword_a_line(visit: SpeakerVisit) -> Response:
    form = await read_form(visit.request)
    text = None if "usual" in form else " ".join(form["text"].split())
    return await visit.send(form, lambda night: reword(night, form.raw("line"), text, visit.now.terms))


@router.post("/own-lines")
async def write_own_lines(visit: SpeakerVisit) -> Response:
    form = await read_form(visit.request)
    lines = [line for typed in form["lines"].splitlines() if (line := " ".join(typed.split()))]
    if len(lines) > MAX_OWN_LINES or any(len(line) > MAX_LINE for line in lines):
        raise malformed(
            f"That's too much to fit. You can add up to {MAX_OWN_LINES} rules, with up to {MAX_LINE} characters each."
        )
    return await visit.send(form, lambda night: change_rules(night, {"lines": lines}))


@router.post("/rule-set")
async def start_from(visit: SpeakerVisit) -> Response:
    form = await read_form(visit.request, what="A rules file")
    if form["set"] in RULE_SETS:
        other = ready(RULE_SETS[form["set"]])
    elif "file" in form.files:
        other = await aside(nightfile.replay, form.files["file"][1])
    else:
        raise malformed("Choose a rules file first.")
    return await visit.send(form, lambda night: take_the_rules_of(night, other))


@router.get("/rules-file")
async def save_the_rules(visit: SpeakerVisit) -> Response:
    return download(rules_file(visit.night), visit.night.details.title, "-rules.bunco.jsonl", "application/x-ndjson")
