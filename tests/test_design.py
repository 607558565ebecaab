"""Conventions that a reader relies on, and that no linter checks."""

import ast
import re
import subprocess
import sys
from pathlib import Path

import bunco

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


def test_the_pure_layers_are_tested_with_no_browser():
    collect = "import pytest, sys; sys.exit(pytest.main(['--co', '-q', *sys.argv[1:]]) or 'playwright' in sys.modules)"
    tests = Path(__file__).parent
    subprocess.run([sys.executable, "-c", collect, tests / "game", tests / "running"], check=True, capture_output=True)
