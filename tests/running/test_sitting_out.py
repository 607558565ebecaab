"""With too few tables, the extra guests sit out in turn."""

from collections import Counter
from random import Random

import pytest

import bunco
from bunco.forecast import Plan
from bunco.game.rules.house_rules import Rules
from bunco.game.seating.proposals import close_the_gaps
from bunco.running.guests import seats
from bunco.running.guests.door import door_count
from bunco.running.guests.sitting_out import effect_on_wins, sitting_out
from bunco.running.prizes.sheets import imbalance, rounds_to_add_up_to
from bunco.running.setup.rule_sets import RULE_SETS, ready, take_the_rules_of
from bunco.views.guest.big_screen.slides import seat_slides
from bunco.views.guest.seat import seat_card
from bunco.views.speaker.printouts import printouts
from tests.support.engine import MOVEMENTS
from tests.support.running import Evening, adding


def drawn(guests=13, most_tables=3, **rules):
    evening = Evening(guests, start=False, most_tables=most_tables, **rules)
    evening.do("seat")
    return evening


def out(evening):
    return set(sitting_out(evening.now()))


def play(evening, rounds=1):
    for _ in range(rounds):
        evening.do("start_round")
        evening.finish()


def swap_in(evening, sitter, player):
    place = evening.now().roster.place_of(player)
    chair = seats.Chair(place.table, seat=place.seat, occupant=player)
    evening.press(seats.swap(evening.night, chair, seats.Chair(0, seat=0, occupant=sitter)))


@pytest.mark.parametrize("seed", range(40))
def test_a_steady_room_shares_the_turns_evenly_and_as_foretold(seed):
    chance = Random(seed)
    tables = chance.randint(1, 4)
    guests = 4 * tables + chance.randint(1, 6)
    rules = {"movement": chance.choice(MOVEMENTS), "head_winners_stay_partners": chance.random() < 0.5}
    evening = drawn(guests, tables, seed=seed, **rules)
    foretold, turns, last = effect_on_wins(evening.now()), Counter(dict.fromkeys(evening.night.players, 0)), set()
    while not evening.night.played_out:
        now, resting = evening.now(), out(evening)
        turns.update(resting)
        assert [len(table) for table in evening.tables] == [4] * tables
        assert max(turns.values()) - min(turns.values()) <= 1
        assert len(resting & last) <= max(0, len(resting) - 4 * tables)
        assert not seats.seating_warnings(now) and not seats.unseated(now, 5)
        assert all(detour.sign_says is None for detour in now.roster.detours.values())
        assert effect_on_wins(now) == foretold
        evening.do("start_round")
        evening.finish(lambda chairs: chairs[chance.randrange(2) :: 2])
        last = resting
    sheets = evening.night.sheets()
    assert all([each.wins + each.losses] == [*rounds_to_add_up_to(evening.night, p)] for p, each in sheets.items())
    assert imbalance(evening.night, sheets) is None


def stir(evening, chance):
    """Something that may happen between two rounds."""
    night, what = evening.night, chance.randrange(6)
    here, away = [guest.id for guest in night.present], [g.id for g in night.players.values() if not g.here]
    if what == 0 and len(here) < 18:
        evening.do("add_player", player=f"late{night.moment}", name="Late")
    elif what == 1 and len(here) > 10:
        evening.do("update_player", player=chance.choice(here), here=False)
    elif what == 2 and away:
        evening.do("update_player", player=chance.choice(away), here=True)
    elif what == 3:
        evening.do("update_player", player=chance.choice(here), stays_at=chance.choice((None, 1, 2, 3, 4)))
    elif what == 4 and night.just_ended:
        evening.do("take_back", what="end_round")
        evening.do("end_round")
    elif what == 5:
        evening.do("set_rules", rules={"most_tables": chance.choice((3, 3, 4))})


@pytest.mark.parametrize("seed", range(60))
def test_turns_stay_fair_whatever_happens_between_rounds(seed):
    chance = Random(seed)
    evening = drawn(chance.randint(13, 15), seed=seed, head_winners_stay_partners=chance.random() < 0.5)
    had, last = set(), set()
    while not evening.night.played_out:
        for _ in range(chance.randint(0, 3)):
            stir(evening, chance)
            # A latecomer who is here when a round ends for the second time has missed it, which counts.
            for ended in evening.night.past.rounds[-1:]:
                last = set(ended.present - ended.table_of.keys())
                had |= last
        night, resting = evening.night, out(evening)
        playing = set().union(*evening.tables)
        assert len(night.coming) <= night.rules.most_tables
        assert playing | resting == {guest.id for guest in night.present}
        assert not resting or len(playing) == 4 * night.rules.most_tables
        assert not resting & last
        assert not (resting & had and playing - had)
        if resting and chance.random() < 0.2:
            swap_in(evening, min(resting), chance.choice(sorted(playing)))
        last = out(evening)
        had |= last
        play(evening)
    assert bunco.summarise(bunco.replay(evening.file())) == evening.summary


def test_a_swap_by_hand_outlasts_a_latecomer_and_counts_as_a_turn():
    evening = drawn()
    [first] = out(evening)
    play(evening)
    swap_in(evening, *out(evening), first)
    evening.do("add_player", player="late", name="Late")
    assert out(evening) == {first, "late"}
    play(evening)
    for _ in range(12):
        assert first not in out(evening)
        play(evening)


def test_checking_a_guest_out_and_in_again_changes_nothing():
    evening = drawn(14)
    play(evening)
    before = evening.night.coming
    for player in sorted(set().union(*evening.tables) | out(evening)):
        evening.do("update_player", player=player, here=False)
        assert len(out(evening)) == 1
        evening.do("update_player", player=player, here=True)
        assert evening.night.coming == before


def test_a_guest_who_cannot_move_takes_a_turn_and_comes_back_to_that_table():
    evening, found = drawn(), Counter()
    evening.do("update_player", player="p1", stays_at=2)
    for _ in range(13):
        found[evening.now().roster.table_of.get("p1")] += 1
        play(evening)
    assert found == {2: 12, None: 1}


@pytest.mark.parametrize("rounds", [0, 1])
def test_a_new_limit_reseats_the_room_and_can_be_undone(rounds):
    evening = drawn(most_tables=0)
    play(evening, rounds)
    before = evening.night.coming
    evening.do("set_rules", rules={"most_tables": 3})
    assert (len(evening.tables), len(out(evening))) == (3, 1)
    limited = evening.night.coming
    evening.do("set_rules", rules={"most_tables": 0})
    assert (len(evening.tables), out(evening)) == (len(before), set())
    evening.take_back()
    assert evening.night.coming == limited


def test_a_plan_keeps_to_the_limit_and_a_no_show_frees_a_chair():
    evening = Evening(0)
    evening.send(*adding([f"Guest {letter}" for letter in "ABCDEFGHIJKLM"], here=False))
    evening.do("seat", expected=True)
    evening.do("set_rules", rules={"most_tables": 3})
    assert [len(set(filter(None, table))) for table in evening.night.plan] == [4, 4, 4]
    [spare] = evening.night.players.keys() - evening.now().roster.table_of.keys()
    no_show = evening.night.plan[0][0]
    evening.send(*({"do": "update_player", "player": p, "here": True} for p in evening.night.players if p != no_show))
    assert not out(evening) and spare in close_the_gaps(evening.night)[0]
    evening.do("update_player", player=no_show, here=True)
    assert out(evening) == {spare} and close_the_gaps(evening.night) == evening.night.plan


def test_a_chair_that_falls_free_during_a_round_is_offered():
    evening = drawn(14)
    evening.do("start_round")
    evening.do("reseat", table=3, seats=[*evening.night.seating[2][:3], None])
    assert len(out(evening)) == 2 and len(seats.unseated(evening.now(), 5)) == 1


def test_the_screens_say_who_sits_out():
    evening = drawn()
    now, [resting] = evening.now(), out(evening)
    assert "sit this round out" in seat_card(now, resting, None).why_none
    assert (now.names[resting], "Sits out") in seat_slides(now)[0].seats
    assert (door_count(now).heading, printouts(now).tables) == ("13 here: 3 tables, 1 sitting out", 3)


@pytest.mark.parametrize(
    ("guests", "rules", "said"),
    [
        (13, {}, "Five of you will play one round fewer, with less chance at Most Wins."),
        (18, {}, "Everyone will play 12 rounds, with the same chance at Most Wins."),
        (14, {"prizes": ["most_losses"]}, "Eight of you will play one round fewer, with less chance at Most Losses."),
        (13, {"prizes": ["most_buncos"]}, None),
        (12, {}, None),
    ],
)
def test_the_effect_on_wins(guests, rules, said):
    assert effect_on_wins(drawn(guests, **rules).now()) == said


def test_a_wrong_sheet_is_still_noticed_and_paper_allows_a_fair_share():
    evening = drawn()
    play(evening, 2)
    sheet = evening.night.sheets()[winner := evening.night.past.rounds[-1].tables[0].winners[0]]
    evening.do("sheet", player=winner, wins=sheet.wins - 1, losses=sheet.losses + 1)
    assert imbalance(evening.night, evening.night.sheets())
    on_paper = drawn()
    on_paper.paper_rounds(18)
    assert list(rounds_to_add_up_to(on_paper.night, "p1")) == [16, 17, 18]


def test_popular_rules_leave_the_room_as_it_is():
    evening = drawn()
    evening.press(take_the_rules_of(evening.night, ready(RULE_SETS["monthly"])))
    assert evening.night.rules.most_tables == 3


def test_the_forecast_keeps_to_the_limit():
    plan = Plan(13, Rules(games=1, most_tables=3, tie_break="first_point", head_winners_stay_partners=True), nights=3)
    found = plan.forecast([night for _, night in plan.play() if night])
    assert [found[key] for key in ("tables", "ghosts", "dice", "sheets")] == [3, 0, 9, 13]
