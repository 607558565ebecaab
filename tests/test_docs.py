"""The docs' examples run, and nothing public is left out of them."""

import doctest
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
import typer

import bunco
from bunco.cli import app
from bunco.game.format.commands import Command
from bunco.game.rules.house_rules import Rules
from bunco.store.limits import Limits
from bunco.web.api.docs import description
from bunco.web.http.errors import STATUS
from bunco.web.shared import time_share
from tests.support.server import HOST_KEY

ROOT = Path(__file__).parent.parent


def doc(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def example(name, language):
    (block,) = re.findall(rf"```{language}\n(.*?)```", doc(name), re.S)
    return block


@pytest.fixture
def beside_the_example_night(tmp_path, monkeypatch):
    (tmp_path / "spring.bunco.jsonl").write_text(example("night-file.md", "jsonl"))
    monkeypatch.chdir(tmp_path)
    return tmp_path


def test_the_python_example(beside_the_example_night):
    parsed = doctest.DocTestParser().get_doctest(example("night-file.md", "pycon"), {}, "night-file.md", None, 0)
    failed, attempted = doctest.DocTestRunner().run(parsed)
    assert attempted and not failed


@pytest.mark.parametrize(("page", "makes"), [("api.md", "copy.bunco.jsonl"), ("command-line.md", "results.xlsx")])
def test_the_shell_examples(server, beside_the_example_night, page, makes):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    env = os.environ | {"URL": server.local, "KEY": HOST_KEY, "PATH": path, "no_proxy": "127.0.0.1"}
    subprocess.run(["sh", "-ec", example(page, "sh")], env=env, check=True)
    assert (beside_the_example_night / makes).stat().st_size


def missing(names, page):
    return [name for name in names if f"`{name}`" not in page]


def test_every_command_field_rule_and_summary_key_is_documented():
    page, schemas = doc("night-file.md"), description()["components"]["schemas"]
    for choice in schemas["Command"]["oneOf"]:
        fields = schemas[choice["$ref"].rsplit("/")[-1]]["properties"]
        (row,) = re.findall(rf"^\| `{fields['do']['const']}` \|.*\|.*\|.*\|$", page, re.M)
        assert not missing(set(fields) - {*Command.model_fields, "after", "tapped"}, row)
    assert not missing(
        [*bunco.summarise(bunco.replay(example("night-file.md", "jsonl").encode())), *bunco.__all__], page
    )
    assert not missing(Rules.model_fields, doc("rules.md"))


def test_every_route_error_and_flag_is_documented():
    routes = [f"{method.upper()} {path}" for path, methods in description()["paths"].items() for method in methods]
    assert not missing([*(route.replace("{code}", "CODE") for route in routes), *STATUS], doc("api.md"))
    for name, command in typer.main.get_command(app).commands.items():
        (row,) = re.findall(rf"^\| `bunco {name}\b.*", doc("command-line.md"), re.M)
        assert not missing([flag for option in command.params for flag in option.opts if flag.startswith("-")], row)


def test_a_shared_servers_limits_are_as_stated():
    page = doc("server.md")
    stated = dict(re.findall(r"^\| `(\w+)` \| ([\d,]+) \|", page, re.M))
    assert stated == {name: f"{most:,}" for name, most in Limits()._asdict().items()}
    assert re.search(rf"Time share \| {time_share._SHARE:.0%} .* {time_share._AT_A_STRETCH * 1000:.0f} ms", page)


def test_links_lead_somewhere():
    for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")]:
        for target in re.findall(r'(?:\]\(|src=")([^)"#]+)', page.read_text(encoding="utf-8")):
            assert (page.parent / target).exists(), (page.name, target)
