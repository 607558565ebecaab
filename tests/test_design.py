"""Conventions that a reader relies on, and that no linter checks."""

import ast
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

from fastapi.routing import iter_route_contexts

import bunco
from bunco.web.api.routes import COMMANDS
from bunco.web.app import routed

SOURCE = Path(bunco.__file__).parent
MODULES = {path: ast.parse(path.read_text(encoding="utf-8")) for path in SOURCE.rglob("*.py")}
CLASSES = [node for tree in MODULES.values() for node in ast.walk(tree) if isinstance(node, ast.ClassDef)]


def test_no_tuple_is_built_by_position():
    tuples = {node.name for node in CLASSES if "NamedTuple" in map(ast.unparse, node.bases)}
    by_position = [
        f"{path.name}: {ast.unparse(call)}"
        for path, tree in MODULES.items()
        for call in ast.walk(tree)
        if isinstance(call, ast.Call) and ast.unparse(call.func) in tuples
        if len(call.args) > 1 or any(isinstance(argument, ast.Starred) for argument in call.args)
    ]
    assert by_position == []


def test_templates_build_no_commands_and_cannot_reach_the_server():
    found = {
        path.name: re.findall(
            r"""["']do["']|\bdo=|\b(?:visit|live|site|request)\.(?!html)\w+""", path.read_text("utf-8")
        )
        for path in SOURCE.rglob("*.html")
    }
    assert found and not any(found.values()), found


def test_no_route_hides_another():
    routes = iter_route_contexts(routed().routes)
    addresses = Counter((method, route.path) for route in routes for method in getattr(route, "methods", None) or ())
    # A tap has a fast route, ahead of the one that describes it.
    assert [address for address, count in addresses.items() if count > 1] == [("POST", COMMANDS)]


def test_scripts_start_every_address_with_the_root():
    """The browser edition lives under a path. The spare copy is only on a shared server, which does not."""
    scripts = [path for path in SOURCE.rglob("*.js") if path.parent.name != "spare"]
    assert scripts and [path.name for path in scripts if re.search('[`"]/(api|n|host)/', path.read_text("utf-8"))] == []


def test_template_lines_are_short_enough_to_read():
    lines = [(path.name, line) for path in SOURCE.rglob("*.html") for line in path.read_text("utf-8").splitlines()]
    assert lines and [(name, line) for name, line in lines if len(line) > 120] == []


def test_a_view_holds_nothing_that_leads_back_to_the_night():
    fields = [
        f"{path.name}: {ast.unparse(field)}"
        for path, tree in MODULES.items()
        if "views" in path.parts
        for node in tree.body
        if isinstance(node, ast.ClassDef)
        for field in node.body
        if isinstance(field, ast.AnnAssign)
    ]
    engine = re.compile(r"\b(Any|Night|Situation|Notes|Roster|Names|Known|Rules|Overview|Allows)\b")
    assert len(fields) > 300 and list(filter(engine.search, fields)) == []


def test_only_one_module_asks_what_kind_of_night_it_is():
    asks = re.compile(r"rules\.dice ==|notes\.(?:no_speaker|scoring|phones_at_home|practice)|allows\.kind [=!]=")
    # The last two only keep the host's answers, and list the stored nights.
    assert {path.name for path in MODULES if asks.search(path.read_text("utf-8"))} == {
        "kinds.py",
        "choosing.py",
        "records.py",
    }


def test_the_pure_layers_are_tested_with_no_browser():
    collect = "import pytest, sys; sys.exit(pytest.main(['--co', '-q', *sys.argv[1:]]) or 'playwright' in sys.modules)"
    tests = Path(__file__).parent
    subprocess.run(
        [sys.executable, "-c", collect, *(tests / each for each in ("game", "running", "views"))],
        check=True,
        capture_output=True,
    )
