import csv
import json
from importlib.metadata import version
from pathlib import Path

import pytest
from pypdf import PdfReader
from python_calamine import CalamineWorkbook

from tests.support.server import run_bunco

DATA = Path(__file__).parent.parent / "data"
NIGHT = DATA / "cases/whole-night.bunco.jsonl"
SUMMARY = json.loads((DATA / "cases/whole-night.summary.json").read_bytes())
WINNER = SUMMARY["players"][SUMMARY["prizes"][0]["winner"]]["name"]


def test_replay():
    assert json.loads(run_bunco("replay", NIGHT, "--json").stdout).items() >= SUMMARY.items()
    assert f"Most Buncos: {WINNER}" in run_bunco("replay", NIGHT).stdout


def test_a_refused_line_goes_to_standard_error():
    path = DATA / "cases/refused/out-of-turn.bunco.jsonl"
    done = run_bunco("replay", path, "--json")
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr.startswith(f"line {len(path.read_bytes().splitlines())}: ")


def test_guests(tmp_path):
    (tmp_path / "list.csv").write_bytes("Name;Email\r\nOpal Peña;opal@example.org\r\nTotal;1\r\n".encode("cp1252"))
    found = json.loads(run_bunco("guests", tmp_path / "list.csv", "--json").stdout)
    assert found["guests"] == [{"name": "Opal Peña", "cents": 0}]
    assert 3 in [row["row"] for row in found["skipped"]]
    (tmp_path / "list.csv").write_text("Name,Status\nAnn Lee,Going\nBo Ray,Invited")
    (asked,) = json.loads(run_bunco("guests", tmp_path / "list.csv", "--json").stdout)["questions"]
    assert (asked["row"], "Invited (1)" in asked["question"]) == (None, True)


def test_print_and_export(tmp_path):
    for command, name in (("print", "kit.pdf"), ("export", "a.pdf"), ("export", "a.CSV"), ("export", "a.xlsx")):
        assert run_bunco(command, NIGHT, "-o", tmp_path / name).returncode == 0
    assert any(WINNER in page.extract_text() for page in PdfReader(tmp_path / "kit.pdf").pages)
    assert [WINNER in page.extract_text() for page in PdfReader(tmp_path / "a.pdf").pages] == [True]
    assert any(WINNER in row for row in csv.reader((tmp_path / "a.CSV").read_text("utf-8-sig").splitlines()))
    assert any(
        WINNER in row for row in CalamineWorkbook.from_path(tmp_path / "a.xlsx").get_sheet_by_index(0).to_python()
    )


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        (["replay", "no-such-file"], "Cannot read no-such-file"),
        (["guests", DATA], "Cannot read"),
        (["export", NIGHT, "-o", "results.doc"], ".xlsx, .csv or .pdf"),
        (["export", NIGHT, "-o", "no-such-folder/results.csv"], "Cannot write"),
        (["simulate", "--players", 4001], "4000"),
        (["serve", "--public-url", "bunco.example.org/night"], "must be like https://"),
    ],
)
def test_bad_input_names_its_cause(arguments, says):
    done = run_bunco(*arguments)
    assert (done.returncode, says in done.stderr) == (2, True), done.stderr


def test_version_and_help():
    assert run_bunco("--version").stdout == f"bunco {version('bunco')}\n"
    assert "bunco simulate --players 48" in run_bunco("--help").stdout


def test_a_forecast_depends_only_on_its_seed():
    first, again, other = (
        run_bunco("simulate", "--players", 9, "--nights", 3, "--seed", seed, "--json").stdout for seed in (5, 5, 6)
    )
    assert first == again
    assert json.loads(first)["rolls"] != json.loads(other)["rolls"]
    assert "3 tables, 9 dice and 9 score sheets" in run_bunco("simulate", "--players", 9, "--nights", 3).stdout
