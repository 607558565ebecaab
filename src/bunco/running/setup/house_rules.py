"""Changing the rules, or the night's length, once it has been set up."""

from collections.abc import Mapping
from typing import Any

from bunco.game.errors import malformed
from bunco.game.format.reading import command
from bunco.game.limits import MAX_GAMES, MAX_WORDING
from bunco.game.rules.terms import Terms
from bunco.game.state.night import Night
from bunco.running.actions import Action, Edit
from bunco.words.rule_book import usual_lines


def change_rules(night: Night, wanted: Mapping[str, Any]) -> Edit:
    has = night.rules.model_dump(mode="json")
    changes = {key: value for key, value in wanted.items() if has[key] != value}
    return Edit([command("set_rules", rules=changes)] if changes else [], say="The rules are saved.")


def reword(night: Night, key: str, text: str | None, t: Terms | None = None) -> Edit:
    """Blank text removes the line. None restores the usual line, and so does typing it exactly."""
    wording = {line: theirs for line, theirs in night.rules.wording.items() if line != key}
    if text is not None and text != usual_lines(night.rules, t).get(key):
        if len(text) > MAX_WORDING:
            raise malformed(f"That line is too long. Shorten it to {MAX_WORDING} characters or fewer.")
        wording[key] = text
    return change_rules(night, {"wording": wording})


def one_more_game(night: Night) -> Action | None:
    games = night.rules.games + 1
    if games > MAX_GAMES or not night.past.rounds or night.playing:
        return None
    lengthen = {"do": "set_rules", "rules": {"games": games}}
    return Action(f"Play one more {night.terms.game}", commands=[lengthen])


def play_on(night: Night) -> Action | None:
    """Undoes the end of the night, or adds a game to it."""
    if night.ceremony.awards:
        return None
    resume = Action("Go back and play more rounds", commands=[{"do": "take_back", "what": "end_night"}])
    action = resume if night.ceremony.stopped_early else one_more_game(night)
    seat = [{"do": "seat"}] if night.present and not night.past.rounds[-1].on_paper else []
    return action and action._replace(commands=[*action.commands, *seat])
