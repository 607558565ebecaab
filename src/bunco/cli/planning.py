"""`bunco simulate`."""

import json
import math
from pathlib import Path
from typing import Annotated, Any

import typer

from bunco.cli.exits import fail
from bunco.cli.files import AsJson, read_night
from bunco.forecast import SECONDS_A_MOVE, SECONDS_A_ROLL, Plan, duration, nights_worth_playing
from bunco.game.limits import MAX_PLAYERS
from bunco.game.rounds.pace import rolls_a_night
from bunco.game.rules.house_rules import Rules
from bunco.words.counts import counted

_ROLLS = 600_000  # a few seconds' work


def simulate(
    players: Annotated[int, typer.Option(min=1, max=MAX_PLAYERS, help="How many guests.")],
    nights: Annotated[int | None, typer.Option(min=1, max=100_000, help="How many nights to play.")] = None,
    seed: Annotated[int, typer.Option(help="The same seed gives the same answer.")] = 1,
    rules: Annotated[Path | None, typer.Option(metavar="FILE", help="Use this night file's rules.")] = None,
    seconds_a_roll: Annotated[float, typer.Option(min=0, max=60, help="The time for one roll.")] = SECONDS_A_ROLL,
    seconds_a_move: Annotated[float, typer.Option(min=0, max=900, help="The time to change tables.")] = SECONDS_A_MOVE,
    as_json: AsJson = False,
) -> None:
    """Forecast a night: its length, Buncos, tie-breaks, roll-offs and supplies."""
    from rich.console import Console
    from rich.progress import Progress

    if math.isnan(seconds_a_roll + seconds_a_move):
        fail("The seconds must be numbers.")
    house = read_night(rules).rules if rules else Rules()
    if rolls_a_night(players, house) > 50 * _ROLLS:
        fail("By these rules one night would take millions of rolls. Try fewer games or guests, or a lower bell.")
    plan = Plan(
        players, house, nights or nights_worth_playing(players, house, _ROLLS), seed, seconds_a_roll, seconds_a_move
    )
    played, errors = [], Console(stderr=True)
    with Progress(console=errors, transient=True, disable=not errors.is_terminal) as bar:
        task = bar.add_task(f"Playing {counted(plan.nights, 'night')}", total=1)
        for progress, night in plan.play():
            if night:
                played.append(night)
            if progress > bar.tasks[0].completed:
                bar.update(task, completed=progress)
    forecast = plan.forecast(played)
    print(json.dumps(forecast, indent=1) if as_json else _in_words(forecast))


def _in_words(forecast: dict[str, Any]) -> str:
    short, typical, long = map(duration, forecast["minutes"].values())
    tallest = max(bar["nights"] for bar in forecast["chart"])
    chart = (f"  {duration(bar['from']):>11}  {'█' * round(30 * bar['nights'] / tallest)}" for bar in forecast["chart"])
    return "\n".join(
        [
            f"{counted(forecast['players'], 'guest')}, from {counted(forecast['nights'], 'simulated night')}",
            "",
            f"Length      about {typical}; 8 nights in 10 take {short} to {long}, without breaks",
            f"            at {forecast['seconds_a_roll']:g} s a roll and {forecast['seconds_a_move']:g} s a move",
            f"Buncos      about {forecast['buncos_mean']:.0f}",
            f"Tie-breaks  at some table in {forecast['tie_break_rounds']:.0%} of rounds",
            f"Roll-offs   on {forecast['roll_off_nights']:.0%} of nights",
            f"You need    {counted(forecast['tables'], 'table')}, {forecast['dice']} dice "
            f"and {counted(forecast['sheets'], 'score sheet')}",
            "            and pencils, a hand bell and the foam die",
            "",
            *chart,
        ]
    )
