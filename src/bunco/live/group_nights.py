"""A group's changes that reach into its nights."""

from collections.abc import Callable

from bunco.game.errors import Refused
from bunco.game.format.reading import command
from bunco.group.edits import placed
from bunco.group.members import Member
from bunco.group.next_night import NextNight, opening
from bunco.group.overview import Overview
from bunco.group.replies import Replies
from bunco.live import chance
from bunco.live.draft import Draft
from bunco.live.groups import Groups
from bunco.live.live_night import LiveNight
from bunco.running.online.joining import with_link_replaced
from bunco.store.keys import HOST, SERVER, SPEAKER


async def set_up_again(groups: Groups, code: str, make_a_plan: Callable[[Overview], NextNight]) -> LiveNight:
    """Creates the next night of that night's group, creating the group first if needed."""
    nights = groups.nights
    async with groups.lock:
        row = await nights.row(code)
        group = await groups.overview_for(row)
        plan, last = make_a_plan(group), await nights.row(group.nights[-1].code)
        first = opening(await nights.night(last), last.notes, plan)
        id = await groups.add(group.history.facts, row.group)
        standing_in = (member for member in plan.playing if member.footing in (None, "neither"))
        said = [placed(member, "substitute", group) for member in standing_in]
        await groups.say(id, [{"about": "night", "night": plan.uid, "season": group.season}, *said])
        await groups.follow(id)
        return await nights.create(first, id, plan.uid)


async def pass_on_a_name(groups: Groups, id: int, person: str) -> None:
    """A night that is still to be played takes the new spelling. Those that are over keep theirs."""
    member = (await groups.overview(id))[0].member(person)
    for night, line in member.visits:
        if not night.digest.rounds and line.name != member.name:
            live = await groups.nights.open(night.code)
            await live.send([command("update_player", player=line.player, name=member.name)], HOST)


async def take_a_reply(
    groups: Groups,
    id: int,
    live: LiveNight,
    who: str,
    plays: Callable[[Overview, Member], Member | None],
    same: str,
    is_undone: bool,
) -> str | None:
    """`plays` says who takes that regular's seat. Returns the name of any sub who lost the seat."""
    async with groups.lock:
        group, _ = await groups.overview(id)
        if (regular := group.member(who)).footing != "regular":
            raise Refused("unknown_player", "You're no longer listed as a regular. Please call the host.")
        member = plays(group, regular)

        def edit(draft: Draft) -> str | None:
            replies = Replies(draft.night, live.code, draft.notes.replies, group)
            if commands := replies.changes(regular, member, chance.new_id(), same):
                draft.take(commands, SERVER)
            said = replies.after(regular, member)
            draft.note(replies={id: sub for id, sub in said.items() if not (is_undone and id == regular.id)})
            return replies.of(regular).sub if commands else None

        return await live.edit(edit)


async def replace_the_speakers_links(groups: Groups, id: int) -> None:
    """Replaces each night's Speaker link, since anyone who had the group's link has seen them."""

    def edit(draft: Draft) -> None:
        draft.notes = with_link_replaced(draft.night, draft.notes, SPEAKER.tag, chance.key_step())

    for row in await groups.rows(id):
        if not (row.deleted or row.is_damaged or row.code in groups.nights.damaged):
            await (await groups.nights.open(row.code)).edit(edit)
