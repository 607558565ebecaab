"""The house rules' form, read by the rules' own declarations."""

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
            if field.value == 0 and not form[field.name]:
                return 0  # a rule that is off may be left blank
            return form.number(field.name, field.label, limits["minimum"], limits["maximum"])
        case "check":
            return field.name in form
        case "radio":
            return form[field.name] or field.value
        case "targets":
            return _targets(form[field.name])


def _targets(text: str) -> list[int]:
    """Takes "1, 2, 3", "123", "1-2-3" and "1-3" alike."""
    spelled_out = re.sub(
        r"([1-6])\s*(?:-|–|to)\s*([1-6])(?!\s*[-–])",
        lambda run: "".join(map(str, range(int(run[1]), int(run[2]) + 1))) or "?",
        text,
    )
    faces = re.sub(r"[\s,;.–-]", "", spelled_out)
    if not re.fullmatch(f"[1-6]{{1,{MAX_TARGETS}}}", faces):
        raise malformed(
            f"Type the numbers to roll, such as 1, 2, 3, 4, 5, 6. Use only 1 to 6, for up to {MAX_TARGETS} rounds."
        )
    return [int(face) for face in faces]
