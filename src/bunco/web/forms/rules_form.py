"""Reads the House rules form, using the declarations in `HouseRules`."""

import re
from functools import cache
from typing import Any

from bunco.game.errors import malformed
from bunco.game.limits import MAX_TARGETS
from bunco.game.rules.house_rules import HouseRules, Rules
from bunco.game.rules.terms import Terms
from bunco.views.speaker.house_rules import RuleField, rule_fields
from bunco.web.http.bodies import Form


def rules_from(form: Form, t: Terms) -> dict[str, Any]:
    return {field.name: _value(form, field) for field in rule_fields(Rules(), t)}


@cache
def _schema() -> dict[str, Any]:
    return dict(HouseRules.model_json_schema()["properties"])


def _value(form: Form, field: RuleField) -> Any:
    match field.control:
        case "number":
            limits = _schema()[field.name]
            if field.switch and field.switch_name not in form:
                return 0
            if field.value == "" and not form[field.name]:  # a rule that is off by default may be left blank
                return field.switch.starts_at if field.switch else 0
            return form.number(field.name, field.label, limits["minimum"], limits["maximum"])
        case "check":
            return field.name in form
        case "radio":
            return form[field.name] or field.value
        case "targets":
            return _targets(form[field.name])


def _targets(text: str) -> list[int]:
    """Takes "1, 2, 3", "123", "1-2-3" and "1-3" alike."""
    spelled_out = re.sub(r"[1-6](?:\s*(?:-|–|to)\s*[1-6])+", _run_of_faces, text)
    faces = re.sub(r"[\s,;.–-]", "", spelled_out)
    if not re.fullmatch(f"[1-6]{{1,{MAX_TARGETS}}}", faces):
        raise malformed(
            f"The numbers to roll must be from 1 to 6. Type up to {MAX_TARGETS} of them, like this: 1, 2, 3, 4, 5, 6."
        )
    return [int(face) for face in faces]


def _run_of_faces(run: re.Match[str]) -> str:
    """Two numbers are a range, up or down. Three or more are a list."""
    faces = re.findall("[1-6]", run[0])
    if len(faces) > 2:
        return "".join(faces)
    first, last = map(int, faces)
    step = 1 if first <= last else -1
    return "".join(map(str, range(first, last + step, step)))
