import contextlib
import threading
from types import SimpleNamespace

import pytest
import wakepy

from bunco.live.awake import KeepAwake
from tests.support.server import Server, eventually

FORM = {"games": 3, "bell_at": 21, "bunco_points": 21, "mini_points": 5, "movement": "climb", "dice": "real"}


@pytest.mark.parametrize("typed", ["2, 3, 4, 5", "2345", "2-5", "2 to 5", "2-3-4-5", " 2;3 4–5. "])
def test_targets_as_people_type_them(server, typed):
    night = server.night(4)
    night.form("/speaker/rules", **FORM, targets=typed)
    assert night.summary()["rules"]["targets"] == [2, 3, 4, 5]


@pytest.mark.parametrize(
    ("typed", "faces"),
    [("1-3-5", [1, 3, 5]), ("2 - 4 - 6", [2, 4, 6]), ("3-2-1", [3, 2, 1]), ("1-3, 3-1", [1, 2, 3, 3, 2, 1])],
)
def test_only_two_numbers_with_a_dash_are_a_range(server, typed, faces):
    night = server.night(4)
    night.form("/speaker/rules", **FORM, targets=typed)
    assert night.summary()["rules"]["targets"] == faces


@pytest.mark.parametrize("typed", ["", "1-7", "sixes"])
def test_other_targets_are_refused(server, typed):
    answer = server.night(4).form("/speaker/rules", **FORM, targets=typed)
    assert answer.json()["error"]["message"].startswith("The numbers to roll must be")


def test_the_timer_is_a_checkbox_that_then_asks_how_long(server):
    night = server.night(4)
    for sent, seconds in (
        ({"round_seconds_on": "yes"}, 120),
        ({"round_seconds_on": "yes", "round_seconds": 45}, 45),
        ({"round_seconds": 45}, 0),
    ):
        night.form("/speaker/rules", **FORM, targets="1-6", **sent)
        assert night.summary()["rules"]["round_seconds"] == seconds
        assert ("Seconds in each round" in night.page("/speaker/house-rules")) == bool(seconds)


def test_the_laptop_is_held_awake_until_it_is_let_go(monkeypatch):
    held = threading.Event()

    @contextlib.contextmanager
    def presenting(on_fail):
        held.set()
        yield SimpleNamespace(active=True)
        held.clear()

    monkeypatch.setattr(wakepy.keep, "presenting", presenting)
    awake = KeepAwake()
    awake.want(True)
    assert held.wait(20)
    awake.want(False)
    eventually(lambda: not held.is_set())


def test_the_speaker_is_told_if_the_laptop_cannot_be_kept_awake(tmp_path):
    with Server(tmp_path, env={"WAKEPY_FORCE_FAILURE": "1"}) as server:
        night = server.night(4, start=True)
        eventually(lambda: "If this laptop goes to sleep" in night.page("/speaker/phones"))
