"""Once every laptop has every file, their seasons are the same, every dollar is there once, and no dead key works."""

import time
from random import Random

import pytest

from bunco.group import facts, versions
from bunco.live import steady_clock
from bunco.running.notes import Notes
from tests.support.group_laptops import Club, laptops
from tests.support.loop import run

YEAR = 365 * 24 * 3600


def play_out(folder, seed, monkeypatch):
    def set_the_clock(laptop):
        monkeypatch.setattr(steady_clock, "now", lambda: time.time() + (0, -7 * YEAR, 3 * YEAR)[laptop])

    async def club():
        async with laptops(folder, "abc") as hosts:
            club = Club(hosts, Random(seed), set_the_clock)
            await club.run(steps=40)
            await club.check()

    folder.mkdir()
    run(club())


@pytest.mark.parametrize("seed", range(10))
def test_three_laptops_agree(tmp_path, seed, monkeypatch):
    play_out(tmp_path / "club", seed, monkeypatch)


@pytest.mark.parametrize(
    ("where", "name", "planted"),
    [
        pytest.param(versions, "with_the_money_of", lambda chosen, *_: chosen, id="the other side's payments are lost"),
        pytest.param(facts.History, "dropped", lambda *_: set(), id="an undone slip comes back"),
        pytest.param(Notes, "with_keys_replaced", lambda notes, _: notes, id="a replaced key comes back"),
    ],
)
def test_the_model_catches(tmp_path, monkeypatch, where, name, planted):
    monkeypatch.setattr(where, name, planted)
    with pytest.raises(AssertionError):
        for seed in range(10):
            play_out(tmp_path / str(seed), seed, monkeypatch)
