"""How phones join a night. Online nobody sees who holds a phone, so each name is kept for the first to take it.

Throughout, `held` lists the guests that a phone is already playing as.
"""

from collections.abc import Collection, Sequence

from bunco.game.errors import Refused
from bunco.game.fields import PlayerId
from bunco.game.state.night import Night
from bunco.running.actions import Action, Choice, Notice, Question
from bunco.running.kinds import Allows
from bunco.running.names.shown import Names
from bunco.running.notes import Asking, Notes
from bunco.running.situation import Situation

LISTED = 400  # more guests than this are found by search, and none may add themselves


def check_table_codes(allows: Allows) -> None:
    if allows.app_throws:
        raise Refused("against_rules", "Tonight everyone rolls on their own phone. Tap your name instead.")


def guest_who_typed(night: Night, name: str, insists: bool, on_other_phones: Collection[PlayerId]) -> PlayerId | None:
    """Returns None for somebody new. Asks about a name that resembles a guest's, unless the person insists."""
    names = Names(night.players)
    if found := [player for player in names.called(name) if player not in on_other_phones]:
        return found[0]
    if not insists and (taken := names.called(name)):
        choices = [
            Choice("Yes, I've changed phones", fields={"player": taken[0]}),
            Choice(f"No, I'm another {name}", fields={"new": "yes"}),
        ]
        raise Question(f"{name} has already joined. Was that you?", choices)
    if not insists and (alike := names.matching(name) or names.spelled_like(name)):
        them = [Choice(f"I'm {names[player]}", fields={"player": player}) for player in alike[:4]]
        raise Question("Are you already on the guest list?", [*them, Choice(f"No, add {name}", fields={"new": "yes"})])
    return None


def may_add_themselves(night: Night, held: Sequence[PlayerId]) -> bool:
    return not (held or night.played_out or len(night.players) >= LISTED)


def needs_a_yes(notes: Notes, player: PlayerId, held: Sequence[PlayerId], asked_for: PlayerId | None) -> bool:
    """`asked_for` is the name that this phone has a request for."""
    if player in held or (player == asked_for and notes.asking[player].allowed):
        return False
    return player in notes.taken or bool(held)


def with_request(notes: Notes, player: PlayerId, held: Sequence[PlayerId], token: str) -> Notes:
    """It replaces any earlier request for that name."""
    asking = Asking(token=token, has=held[0] if held else None)
    return notes.model_copy(update={"asking": notes.asking | {player: asking}})


def without_request(notes: Notes, player: PlayerId | None) -> Notes:
    """The request for that name is withdrawn. After a yes no phone has the name yet, so it is free again."""
    if player not in notes.asking:
        return notes
    asking = {other: each for other, each in notes.asking.items() if other != player}
    taken = [other for other in notes.taken if other != player or not notes.asking[other].allowed]
    return notes.model_copy(update={"asking": asking, "taken": taken})


def with_pick(
    notes: Notes,
    player: PlayerId,
    held: Sequence[PlayerId],
    asked_for: PlayerId | None,
    token: str,
    by_link: bool = False,
) -> Notes:
    """The phone has the name now, or a request for it under `token`. Either way, its earlier request is withdrawn.

    A personal link is as good as a yes to a second name.
    """
    waits = needs_a_yes(notes, player, held, asked_for) and (player in notes.taken or not by_link)
    notes = without_request(notes, asked_for)
    return with_request(notes, player, held, token) if waits else with_name_taken(notes, player)


def check_second_name(now: Situation, player: PlayerId, held: Sequence[PlayerId], asked_for: PlayerId | None) -> None:
    """A phone that picks a second name, and a free one, has most often picked the wrong one first."""
    if held and is_free(now, player) and needs_a_yes(now.notes, player, held, asked_for):
        new, old = now.names[player], now.names[held[0]]
        choices = [
            Choice(f"I'm {new}, not {old}", fields={"instead_of": held[0]}),
            Choice("We're sharing this phone", fields={"shares": "yes"}),
        ]
        raise Question(f"This phone is playing as {old}. Did you tap that name by mistake?", choices)


def with_name_given_up(night: Night, notes: Notes, player: PlayerId, step: int = 1) -> Notes:
    """The name is free again. Its key is replaced, or one phone could collect everybody's."""
    return _with_new_links(night, notes, player, step)


def is_free(now: Situation, player: PlayerId) -> bool:
    """Whether the night is online and no phone has taken the name yet."""
    return now.allows.app_throws and player not in now.notes.taken


def with_name_taken(notes: Notes, player: PlayerId) -> Notes:
    return notes if player in notes.taken else notes.model_copy(update={"taken": [*notes.taken, player]})


def somebody_waits(notes: Notes) -> bool:
    return any(asking.allowed is None for asking in notes.asking.values())


def requests_for_names(now: Situation) -> list[Notice]:
    found = []
    for player, asking in now.notes.asking.items():
        if asking.allowed is None:
            who = f"{now.names[asking.has]}'s phone" if asking.has else "A new phone"
            answers = [("Let this phone join", "yes"), ("No", "no")]
            if asking.has:
                answers[:1] = [(f"Yes, instead of {now.names[asking.has]}", "yes"), ("Yes, they share a phone", "both")]
            actions = [
                Action(label, post="names", fields={"token": asking.token, "allow": word}) for label, word in answers
            ]
            text = f"{who} is asking to play as {now.names[player]}.{_the_other_phone(now, player)}"
            found.append(Notice(text, actions=actions))
    return found


def _the_other_phone(now: Situation, player: PlayerId) -> str:
    if player in now.connected:
        return f" But {now.names[player]} is connected on another phone right now, and saying yes will disconnect it."
    if player in now.notes.taken:
        return f" {now.names[player]}'s old phone isn't connected. Saying yes moves the name to the new phone."
    return ""


def with_answer(now: Situation, token: str, answer: str, is_sure: bool = False, step: int = 1) -> Notes:
    """The host's first answer to a request is final. A yes shuts out the phone that had the name."""
    night, notes, allowed = now.night, now.notes, answer in ("yes", "both")
    player = next((player for player, asking in notes.asking.items() if asking.token == token), None)
    if player is None:
        raise Refused("stale", "That phone isn't asking anymore, so nothing has changed.")
    asking, name = notes.asking[player], now.names[player]
    if asking.allowed is not None:
        raise Refused("stale", "You've already answered that phone, so nothing has changed.")
    if allowed and player in now.connected and not is_sure:
        raise Question(
            f"{name} is connected on another phone right now. That phone will be disconnected from the game. "
            f"Has {name} told you about changing phones?",
            [Choice("Yes, switch phones", fields={"sure": "yes"})],
        )
    if asking.has and answer == "yes":
        notes = _with_new_links(night, notes, asking.has, step)
    if allowed:
        notes = with_name_taken(_with_new_links(night, notes, player, step), player)
    answered = asking.model_copy(update={"allowed": allowed})
    return notes.model_copy(update={"asking": notes.asking | {player: answered}})


def with_link_replaced(night: Night, notes: Notes, tag: str, step: int = 1) -> Notes:
    """The link of the key with that tag stops working. A guest's name is then free again."""
    if player := _links(night).get(tag):
        return _with_new_links(night, without_request(notes, player), player, step)
    return _turned(notes, [tag], step)


def _links(night: Night) -> dict[str, PlayerId]:
    """Maps each link's tag to its guest. A guest who was merged from two entries has both links."""
    return {f"player{number}": player for number, player in enumerate(night.numbered, 1) if player}


def _with_new_links(night: Night, notes: Notes, player: PlayerId, step: int) -> Notes:
    turned = _turned(notes, [tag for tag, whose in _links(night).items() if whose == player], step)
    # No phone has the name now, so none can trade it in: that would shut out whoever takes it next.
    asking = {
        wanted: each.model_copy(update={"has": None}) if each.has == player else each
        for wanted, each in notes.asking.items()
    }
    return turned.model_copy(update={"taken": [other for other in notes.taken if other != player], "asking": asking})


def _turned(notes: Notes, tags: Sequence[str], step: int) -> Notes:
    turns = notes.key_turns
    return notes.model_copy(update={"key_turns": turns | {tag: turns.get(tag, 0) + step for tag in tags}})
