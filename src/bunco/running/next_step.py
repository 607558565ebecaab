"""What the Speaker should do next, before and during the rounds."""

from collections.abc import Collection

from bunco.game.fields import tables_of
from bunco.game.play import this_round
from bunco.game.seating.proposals import close_the_gaps
from bunco.game.state.night import Night
from bunco.game.state.table import Call
from bunco.running.actions import Action, NextStep
from bunco.running.guests.door import head_count
from bunco.running.prizes.prize_step import prize_step
from bunco.running.rounds.results import result_page
from bunco.running.rounds.scoring import start_as
from bunco.running.situation import Situation
from bunco.words.counts import counted, listed
from bunco.words.rule_book import bell_comes

_CALLS: dict[Call, str] = {
    "play": "playing",
    "bell": "finishing up",
    "tie_break": "breaking a tie",
    "once_around": "giving everyone a turn",
    "finish_turn": "finishing a turn",
    "over": "confirming who won",
    "done": "done",
}


def state_of(now: Situation, number: int) -> str:
    table = now.night.tables[number - 1]
    if table.done_on_a_false_bell:
        return "finished too early"
    if number in now.cut_off and not table.done:
        return "phone not connected"
    if table.tie_break_in_doubt and not (now.allows.app_throws or now.night.rules.rewords("tie_break")):
        return "checking for a tie"
    if table.last.before and table.call in ("once_around", "finish_turn") and now.night.rules.rewords(table.call):
        return _CALLS["bell"]
    # A table with no taps is scoring on paper, so the app can't tell which turns it still has to take.
    return "no result yet" if table.call in ("once_around", "bell") and not table.last.before else _CALLS[table.call]


def next_step(now: Situation) -> NextStep:
    night = now.night
    if night.played_out:
        return prize_step(now)
    if night.playing:
        return _on_paper(now) if night.on_paper else _at_tables(now)
    return _before_a_round(now)


def pace_switch(now: Situation) -> list[Action]:
    if not (now.allows.app_throws and now.night.present):
        return []
    if now.notes.rounds_follow:
        return [Action("Let me start each round", post="follow", fields={"follow": "no"})]
    return [Action("Start each round automatically", post="follow", fields={"follow": "yes"})]


def round_name(night: Night, index: int) -> str:
    game, round = night.rules.game_and_round(index)
    return f"{night.terms.game} {game}" if round == 1 and game > 1 else f"round {round}"


def _before_a_round(now: Situation) -> NextStep:
    night, scoring = now.night, now.allows.scoring
    which, rounds = round_name(night, night.round_index), night.past.rounds
    start = Action(
        f"{night.terms.ring.cap} to start {which}", commands=[this_round(night, "start_round") | start_as(scoring)]
    )
    ask = f"Stop after {counted(len(rounds), 'round')} and go to the prizes?"
    rest = [Action("Skip to the prizes", commands=[this_round(night, "end_night")], ask=ask)] if rounds else []
    heading, door = "Break" if now.on_a_break else f"Ready for {which}", Action("Go to the guest list", page="door")
    seats = [Action("Change seats", page="seats")] if now.roster.table_of else []
    if night.planning and (scoring == "tables" or night.present):
        return _by_the_plan(now, start, door, needs_seats=scoring == "tables")
    if scoring != "tables":
        waiting = (
            f"The {night.terms.head_table} keeps score on a phone or tablet. The other tables use paper."
            if scoring == "head_table"
            else "Each table keeps its own score on paper."
        )
        main = start._replace(label=f"Start {which}") if scoring == "paper" else start
        return NextStep(heading, waiting=waiting, main=main, others=[*seats, *rest])
    on_paper = Action(
        f"Start {which} with paper scoring instead", commands=[this_round(night, "start_round") | start_as("paper")]
    )
    rest = rest if now.allows.app_throws else [on_paper, *rest]
    if seats and now.allows.app_throws and not rounds:
        return _as_friends_join(now, heading, start, seats)
    if seats:
        return NextStep(
            heading, waiting=f"{head_count(night)}. Start when everyone is seated.", main=start, others=[*seats, *rest]
        )
    if night.present:
        seat = Action("Seat everyone at random", commands=[this_round(night, "seat")])
        return NextStep("Who sits where?", waiting=f"{head_count(night)}.", main=seat, others=[door, *rest])
    if now.allows.app_throws:
        invite = Action("Get the link to send", page="phones")
        return NextStep(
            "Invite your friends", waiting="You'll see their names here as they join.", main=invite, others=rest
        )
    if not now.allows.has_a_door:
        return NextStep("Who's playing?", waiting="Nobody is checked in yet.", main=door, others=rest)
    return NextStep(
        "Check in your guests", waiting="Check in each guest on the guest list as they arrive.", main=door, others=rest
    )


def _as_friends_join(now: Situation, heading: str, start: Action, others: list[Action]) -> NextStep:
    here = now.night.present
    joined = sum(guest.id in now.notes.taken for guest in here)
    ask = None if joined else "Nobody has joined yet, so the app would roll for everyone. Start anyway?"
    waiting = f"{joined} of {counted(len(here), 'player')} joined so far. Send the link, and start when everyone is in."
    return NextStep(heading, waiting=waiting, main=start._replace(ask=ask), others=others)


def _by_the_plan(now: Situation, start: Action, door: Action, needs_seats: bool) -> NextStep:
    night = now.night
    others = [Action("Change seats", page="seats"), *([] if needs_seats else [start])]
    if not night.present:
        return NextStep(
            "Check in your guests",
            waiting="You'll see each guest's table as you check them in.",
            main=door,
            others=others,
        )
    tables, planned = close_the_gaps(night), tables_of(night.plan)
    seat = this_round(night, "seat", tables=tables)
    if tables_of(tables) == planned:
        waiting = f"{head_count(night)}. Start when everyone is seated."
        return NextStep(
            "Everyone is here",
            waiting=waiting,
            main=start._replace(commands=[seat, *start.commands]),
            others=others[:1],
        )
    moving = sum(planned.get(player, table) != table for player, table in tables_of(tables).items())
    waiting = (
        f"{head_count(night)}. "
        f"If you stop waiting for the others, {counted(moving, 'guest') if moving else 'nobody'} will change tables."
    )
    close = Action("Stop waiting, and seat those who are here", commands=[seat])
    if 4 * len(night.present) < 3 * len(night.players):
        so_far = f"{len(night.present):,} of {counted(len(night.players), 'guest')}"
        early = close._replace(ask=f"You've checked in only {so_far}. Seat them at fewer tables now?")
        return NextStep("Guests are arriving", waiting=f"{head_count(night)}.", main=door, others=[early, *others])
    return NextStep("Guests are arriving", waiting=waiting, main=close, others=[door, *others])


def slips(night: Night) -> list[Action]:
    """The undo for a bell or a start that was tapped by mistake."""
    assert night.playing
    if night.playing.rung_by_hand:
        return [Action(f"Undo the {night.terms.bell}", commands=[this_round(night, "take_back", what="bell")])]
    return [undo_the_start(night)]


def undo_the_start(night: Night) -> Action:
    scored = bool(night.called) or any(table.last.before or table.score.buncos for table in night.tables)
    commands = [this_round(night, "take_back", what="start_round", force=scored)]
    if not scored:
        return Action("Undo the start of this round", commands=commands)
    ask = "Erase every table's score for this round, so you can start it again? Earlier rounds won't change."
    return Action("Erase this round and start it over", commands=commands, ask=ask)


def _race(now: Situation) -> str:
    night, head = now.night, now.night.terms.head_table
    if night.rules.round_seconds and night.playing and night.playing.bell_time:
        return f"The {night.terms.bell} was undone. If the timer has already run out, {night.terms.ring} yourself."
    if night.rules.round_seconds:
        return f"{night.terms.bell_rings.cap} by itself {bell_comes(night.rules)}."
    if head_is_counting(now):
        score = " to ".join(map(str, night.tables[0].score.points))
        return (
            f"It's {score} at the {head}. {night.terms.bell_rings.cap} by itself when they reach "
            f"{night.rules.bell_at}, so only {night.terms.ring} to end the round early."
        )
    cut_off = f"The {head}'s phone isn't connected. " if 1 in now.cut_off else ""
    return f"{cut_off}{night.terms.ring.cap} when the {head} reaches {night.rules.bell_at}."


def head_is_counting(now: Situation) -> bool:
    """Whether the head table is scoring in the app, so that the stored points are its real ones."""
    tables = now.night.tables
    return bool(tables) and 1 not in now.cut_off and (1 in now.pads or tables[0].last.before is not None)


def _on_paper(now: Situation) -> NextStep:
    night = now.night
    end = this_round(night, "end_round")
    if not night.bell:
        ring = Action(night.terms.ring.cap, commands=[this_round(night, "bell")])
        return NextStep("Playing, with scores on paper", waiting=_race(now), main=ring, others=slips(night))
    if night.is_last_round:
        waiting = "Everyone finishes their turn, then adds up their score sheet."
        return NextStep(
            f"{night.terms.bell.cap}!",
            waiting=waiting,
            main=Action("Go to the prizes", commands=[end]),
            others=slips(night),
        )
    # One tap ends this round and opens the next, so that a paper night takes only two taps a round.
    start = Action(f"Start {round_name(night, night.round_index + 1)}", commands=[end, start_as(now.allows.scoring)])
    waiting = "Players finish their turns, mark their score sheets and change tables. Start when everyone is seated."
    return NextStep(
        f"{night.terms.bell.cap}!",
        waiting=waiting,
        main=start,
        others=[Action("End the round and pause", commands=[end]), *slips(night)],
    )


def _at_tables(now: Situation) -> NextStep:
    night = now.night
    head, t = night.tables[0], night.terms
    awaited = [(number, table) for number, table in enumerate(night.tables, 1) if table.awaited]
    ask = "End this round and switch to paper score sheets? The results that are already in will be kept."
    others = slips(night)
    if not now.allows.app_throws:
        others.append(
            Action(
                "End this round and switch to paper", commands=[this_round(night, "end_round", on_paper=True)], ask=ask
            )
        )
    if not awaited:
        early = [t.table(number) for number, table in enumerate(night.tables, 1) if table.done_on_a_false_bell]
        label = "End the round and go to the prizes" if night.is_last_round else "End the round and show the new seats"
        check = f"Check with {listed(early)} first. They gave their result after a mistaken {t.bell}."
        return NextStep(
            "All tables are done",
            waiting=check if early else "Every table's result is in.",
            main=Action(label, commands=[this_round(night, "end_round")]),
        )
    if not night.bell:
        return NextStep(
            "Playing",
            waiting=_race(now),
            main=Action(t.ring.cap, commands=[this_round(night, "bell")]),
            others=others,
        )
    reached = night.rules.rings_the_bell(head.score.best)
    calls = [f"{t.table(number)} ({state_of(now, number)})" for number, _ in awaited[:3]]
    more = [f"{len(awaited) - 3} more"] if len(awaited) > 3 else []
    first = awaited[0][0]
    return NextStep(
        f"{t.bell.cap}!" + (f" The {t.head_table} reached {night.rules.bell_at}" if reached else ""),
        waiting=f"Waiting for {listed([*calls, *more])}. If a table doesn't send its result, enter it yourself.",
        main=Action(
            f"Enter {t.table(first)}'s result",
            page=result_page(*night.game_and_round, first),
        ),
        others=others,
    )


def table_order(now: Situation, cards: int, but: Collection[int] = ()) -> list[int]:
    """In a room of more than `cards` tables, those that are awaited come first. Otherwise each keeps its place."""
    numbers = [number for number in range(1, len(now.roster.seating) + 1) if number not in but]
    if now.night.playing and len(numbers) > cards:
        numbers.sort(key=lambda number: not now.night.tables[number - 1].awaited)
    return numbers
