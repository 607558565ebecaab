"""The pad adds up its own taps while it is offline. It must come to what the engine does."""

import json
from random import Random

import pytest

from bunco.game.state.table import credited
from bunco.live.score_news import score_news
from tests.support.engine import Game, random_rules
from tests.support.node import STATIC, run_script

FOLD = STATIC / "phone/fold.js"
ROUNDS, TAPS = 60, 30
SCRIPT = """
import { readFileSync } from "node:fs";
const { source, cases } = JSON.parse(readFileSync(0, "utf8"));
const { fold, joined, latest, leader } = await import(`data:text/javascript,${encodeURIComponent(source)}`);
const answers = cases.map(({ state, start, taps, saved, news, strays }) => {
  const offline = taps.map((_, sent) => fold(state, start, taps.slice(0, sent + 1)));
  let known = start;
  return {
    offline,
    leaders: offline.map((entries) => leader(latest(entries))),
    resumed: saved.map((entries, sent) => fold(state, entries, taps.slice(sent + 1))),
    joined: news.map((entries) => (known = joined(known, entries))),
    strayed: fold(state, latest(saved), strays),
    undone: fold(state, start, [{ do: "undo", id: "early", after: start[0].id }]),
  };
});
process.stdout.write(JSON.stringify(answers));
"""


def a_tap(night, chance, tallying):
    table = night.tables[0]
    # The pad leaves a wipeout after a changed Bunco to the laptop.
    if table.score.buncos and not night.rules.wipeout and chance.random() < 0.1:
        place = chance.randrange(len(table.score.buncos))
        was, player = table.score.buncos[place].player, chance.choice(list(filter(None, table.seats)))
        if player != was:
            return {"do": "recredit", "bunco": place + 1, "was": was, "player": player}
    if table.done or (table.last.before and chance.random() < 0.15):
        return {"do": "undo"}
    if chance.random() < 0.07:
        return {"do": "result", "winners": chance.sample(table.seats, 2)}
    outcomes, seat = list(night.playing.effects), chance.randint(1, 4)
    if not (table.score.tallied or chance.random() < tallying):
        return {"do": "roll", "seat": table.next_seat or seat, "outcome": chance.choice(outcomes)}
    outcome = chance.choice(outcomes)
    if outcome in ("miss", "one", "two"):
        return {"do": "tally", "team": chance.choice("AB"), "points": chance.randint(1, 9)}
    return {"do": "tally", "seat": seat, "outcome": outcome}


def a_round(seed):
    """What a pad is given and what it taps, with the engine's entries after each tap."""
    chance = Random(seed)
    points = {"bunco_points": chance.choice((0, 21, 25)), "mini_points": chance.choice((0, 5, 11))}
    game = Game(4, start=False, **random_rules(chance), **points)
    seats = [player if player == "p1" or chance.random() < 0.6 else None for player in game.night.players]
    chance.shuffle(seats)
    game.do("seat", tables=[seats])
    game.do("start_round", id="start")

    def entries(earlier=TAPS):
        return score_news(game.night, 1, earlier)["entries"]

    case = {
        "state": {
            "seats": seats,
            "credited": [credited(seats, seat, game.night.rules) for seat in (1, 2, 3, 4)],
            "effects": {outcome: effect._asdict() for outcome, effect in game.night.playing.effects.items()},
        },
        "start": entries(),
        **{key: [] for key in ("taps", "saved", "news", "leaders")},
    }
    tallying = chance.choice((0, 0.1, 1))
    for number in range(TAPS):
        tap = {**a_tap(game.night, chance, tallying), "id": f"tap{number}", "table": 1, "after": game.table()["last"]}
        game.do(**tap)
        case["taps"].append(tap)
        case["saved"].append(entries())
        case["news"].append(entries(earlier=1))
        case["leaders"].append(game.night.tables[0].score.leader)
    case["strays"] = [{**tap, "after": "another phone's"} for tap in case["taps"]]
    return json.loads(json.dumps(case))


@pytest.fixture(scope="module")
def rounds():
    """Each case, with what the pad made of it."""
    cases = [a_round(seed) for seed in range(ROUNDS)]
    answers = run_script(SCRIPT, {"source": FOLD.read_text(encoding="utf-8"), "cases": cases})
    return list(zip(cases, answers, strict=True))


def test_the_rounds_hold_every_kind_of_tap_and_of_ghost(rounds):
    assert {(tap["do"], tap.get("outcome")) for case, _ in rounds for tap in case["taps"]} == {
        *(("roll", outcome) for outcome in ("miss", "one", "two", "mini", "bunco", "wipeout")),
        *(("tally", outcome) for outcome in (None, "mini", "bunco", "wipeout")),
        ("result", None),
        ("undo", None),
        ("recredit", None),
    }
    credits = [case["state"]["credited"] for case, _ in rounds]
    assert any(None in seats for seats in credits) and any(seats.count("p1") == 2 for seats in credits)


def test_an_offline_pad_agrees_with_the_engine_after_every_tap(rounds):
    for seed, (case, pad) in enumerate(rounds):
        for tap, shown, saved in zip(case["taps"], pad["offline"], case["saved"], strict=True):
            assert shown == saved, (seed, tap)
        assert pad["leaders"] == case["leaders"], seed


def test_a_pad_goes_on_from_wherever_the_laptop_has_got_to(rounds):
    for seed, (case, pad) in enumerate(rounds):
        assert all(shown == case["saved"][-1] for shown in pad["resumed"]), seed


def test_short_news_is_joined_on_to_what_the_pad_knows(rounds):
    for seed, (case, pad) in enumerate(rounds):
        for tap, joined, saved in zip(case["taps"], pad["joined"], case["saved"], strict=True):
            assert joined == saved[-len(joined) :], seed
            assert len(joined) == len(saved) or "recredit" in (tap["do"] for tap in case["taps"]), (seed, tap)


def test_taps_that_the_engine_would_refuse_change_nothing(rounds):
    for seed, (case, pad) in enumerate(rounds):
        assert (pad["strayed"], pad["undone"]) == (case["saved"][-1], case["start"]), seed
