"""Whatever the app says of a night equals what happened in the room. Where it cannot know, it asks."""

import json
from collections import Counter

import pytest

from bunco.game.prizes import next_prize, winners
from bunco.game.rounds import bunco_list, corrections, known
from bunco.game.rounds.known import Known
from bunco.game.state import credits
from bunco.game.state.credits import When
from bunco.game.state.sheets import COLUMNS
from bunco.running import roll_order
from bunco.running.actions import Edit, Question, TotalQuestion, WhoQuestion
from bunco.running.guests.typed_names import Named
from bunco.running.next_step import next_step
from bunco.running.prizes import claims, die_questions, prize_doubts, sheets
from bunco.running.prizes.awards import prize_lines
from bunco.running.prizes.leaders import leaders
from bunco.running.prizes.prize_doubts import announced_contest
from bunco.running.prizes.standings import standings
from bunco.running.roll_order import last_holder
from bunco.running.rounds import buncos, refused_taps, results
from tests.support.true_hall import TrueHall
from tests.support.true_room import TrueRoom

NIGHTS = 300


def check_what_is_shown(room):
    night = room.evening.night
    for row in standings(night):
        for column, total in row.sheet.items():
            assert total in (None, room.sheets[row.player, column])
        assert row.place in (
            None,
            1 + sum(room.sheets[p, "wins"] > room.sheets[row.player, "wins"] for p in room.players),
        )
    for lead in leaders(night):
        assert set(lead.players) == set(room.best(lead.prize, ()))
    holder = last_holder(night)
    assert not holder.known or [holder.player] == (room.holders[-1:] or [None])


class Speaker:
    """Does what the console's large button says, and answers its questions truly by asking the room."""

    def __init__(self, room):
        self.room, self.evening, self.asked = room, room.evening, Counter()
        self.notes = {"claims": room.before_the_prizes()}

    def type_in(self, player, columns):
        typed = {column: self.room.sheets[player, column] for column in columns}
        self.evening.press(sheets.type_a_sheet(self.evening.night, Named(player, []), typed))

    def step(self):
        room, night = self.room, self.evening.night
        now = self.evening.now(**self.notes)
        step, contest, rounds = next_step(now), next_prize(night), len(night.past.rounds)
        due = room.best(contest.prize, winners(night.ceremony.awards))
        if getattr(step.main, "post", None) == "show":
            if "sheets_typed_after" in self.notes and due and room.chance.random() < 0.5:
                self.asked["stand up"] += 1
                self.evening.do("leaders", prize=contest.prize.key, players=due)
                return
            step = step._replace(main=step.others[0])  # she types the sheets in instead
        if announced := announced_contest(now):
            assert list(announced.tied) == due
        if step.heading == "Is every Bunco on the list?":
            self.asked["caught"] += 1
            self.evening.do("buncos_caught", all=room.all_caught)
        elif isinstance(step.main, WhoQuestion):
            self.answer_about_the_die(json.loads(step.main.fields["since"]))
            self.notes["die_confirmed_after"] = rounds
        elif isinstance(step.main, TotalQuestion):
            self.evening.do("roll_off", **step.main.fields, total=room.chance.randint(3, 18))
        elif "Give this prize anyway" in (other.label for other in step.others):
            assert not room.sheets[due[0], contest.prize.column]
            self.evening.press(step.main)
        elif step.main.post == "claims":
            self.accept(now, **step.main.fields)
        elif step.main.post == "foam-die/confirm":
            self.notes["die_confirmed_after"] = rounds
        elif step.main.page == "paper" and "sheets_typed_after" not in self.notes:
            self.asked["contenders"] += 1
            for player in room.chance.sample(room.players, room.chance.choice((0, 3, len(room.players)))):
                self.type_in(player, room.chance.sample(COLUMNS, room.chance.choice((1, 4, 4))))
            self.notes["sheets_typed_after"] = rounds
        elif step.main.page == "paper" or ("Ask if anyone else" in step.waiting and list(contest.tied) != due):
            self.asked["who has more"] += 1
            for player in {*due, *contest.tied}:
                self.type_in(player, COLUMNS)
        elif step.main.post == "roll-off/call":
            self.notes["roll_off_called"] = step.main.fields["tie"]
        else:
            self.evening.press(step.main)
            self.check_the_award(contest, due)

    def accept(self, now, claim, accept):
        """A sheet's key is its true owner, whom the Speaker can see."""
        self.asked["paper"] += 1
        try:
            edit, accepted = claims.accepting(now, claim, accept, lambda _: "")
        except Question:
            edit, accepted = claims.accepting(now, claim, accept, {"answer": f"player {claim}"}.get)
        self.evening.press(edit)
        self.notes["claims"] |= {claim: accepted}

    def answer_about_the_die(self, since):
        self.asked["pass-back" if since else "holder"] += 1
        earlier = [player for player in self.room.holders if player not in since]
        guest = Named(earlier[-1], []) if earlier else None
        self.evening.press(die_questions.hand_over_the_die(self.evening.night, guest, since))

    def check_the_award(self, contest, due):
        line = next(line for line in prize_lines(self.evening.night) if line.prize == contest.prize)
        if line.given:
            assert line.winners[0] in due if due else line.won_with == "drawn at random"
            assert due == [] or "at random" not in line.won_with


def a_night(seed):
    room = TrueHall(seed) if seed % 2 else TrueRoom(seed)
    while not room.evening.night.played_out:
        room.play_a_round()
        check_what_is_shown(room)
    speaker = Speaker(room)
    for _ in range(200):
        if room.evening.night.phase == "finished":
            return speaker.asked or Counter(["nothing"])
        speaker.step()
        check_what_is_shown(room)
    raise AssertionError("The prizes never ended.")


def test_every_sheet_and_prize_is_the_truth_or_the_app_has_asked():
    asked = Counter()
    for seed in range(NIGHTS):
        try:
            asked.update(set(a_night(seed)))
        except AssertionError as error:
            error.add_note(f"seed {seed}")
            raise
    assert set(asked) == {"nothing", "contenders", "who has more", "holder", "pass-back", "caught", "paper", "stand up"}


def _swap_goes_last(recorded, rollers, sat, now, *_):
    kept = [credit for credit in recorded if rollers is None or credit.player in rollers]
    return _RECOUNT(tuple(kept), rollers, sat, now)


def _never_unsure(recorded, rollers, sat, now, *_):
    return tuple(credit._replace(or_since=None) for credit in _swap_goes_last(recorded, rollers, sat, now))


def _accept_only_adds(night, report, seen):
    at = results.RoundTable(report.game, report.round, report.table)
    recorded = Counter(credit.player for credit in results.record_at(night, at).buncos)
    both = list((recorded | Counter(report.saw.buncos)).elements())
    return Edit(
        results.rewriting(night, at, {"buncos": both, "minis": report.saw.minis, "winners": report.saw.winners})
    )


def _first_namesake(now, key, answers):
    return Named(now.names.called(now.notes.claims[key].name)[0], [])


def _counted_again(night, line, guest, answers):
    return _ADD(night, line, guest, {**answers, "again": "new"})


def _in_the_last_round(night, command):
    return _ROUND_FOR(night, command) if command.of or not command.late else len(night.past.rounds) - 1


_RECOUNT, _ADD, _ROUND_FOR = credits.recount, buncos.add_bunco, bunco_list._round_for
# Each puts back one way of claiming too much, to show that the test above would notice it.
FAULTS = {
    "a sheet with rounds on paper counts as whole": (Known, "box", lambda *_: True),
    "a column is ranked from the typed sheets alone": (Known, "column", lambda *_: True),
    "the die is followed through a round on paper": (roll_order, "_is_complete", lambda *_: True),
    "a roll-off is announced without asking the room": (prize_doubts, "doubt_about", lambda *_: None),
    "keyed-in Buncos are taken in the order typed": (roll_order, "_rivals", lambda *_: []),
    "an offline Bunco counts from when it arrived": (credits, "_happened_after", lambda *_: False),
    "a changed roller loses that Bunco's place": (corrections, "recount", _never_unsure),
    "a returning phone only adds": (refused_taps, "use_the_phones", _accept_only_adds),
    "a table on paper has no Buncos": (known, "_unlisted", lambda *_: ()),
    "a late Bunco goes in the last round": (bunco_list, "_round_for", _in_the_last_round),
    "a late Bunco is surely its round's last": (bunco_list, "ANY_TIME", None),
    "the head table's Bunco counts from its naming": (bunco_list, "_tapped", lambda night, *_: When(night.moment)),
    "a Bunco that is heard and tapped counts twice": (buncos, "add_bunco", _counted_again),
    "a wrong name cannot be changed": (buncos, "change_bunco", lambda *_: Edit([])),
    "a sheet goes to the first guest of that name": (claims, "owner", _first_namesake),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_the_model_catches(fault, monkeypatch):
    monkeypatch.setattr(*FAULTS[fault])
    with pytest.raises(AssertionError):
        for seed in range(NIGHTS):
            a_night(seed)
