"""What happens before every request: learning who asks, and whether they may play here."""

from dataclasses import replace

from bot.core.app import App, Visit
from bot.core.facts import Channel
from bot.core.refusals import Refusal
from oddeven.wording import Phrase
from render.language import language_for
from storage import activity, members, visits
from storage.servers import NO_SERVER
from storage.visits import Visitor


async def look_up(app: App, visit: Visit) -> tuple[Visit, Visitor]:
    """The visit in the language that its player has chosen. Also keeps their stored name fresh."""
    visitor = await visits.look_up(app.db, visit.server_id, visit.user_id, app.now())
    if visitor.name not in (None, "", visit.name):  # the daily in DMs keeps no names
        await members.rename(app.db, visit.server_id, visit.user_id, visit.name)
    if visitor.language:
        visit = replace(visit, language=language_for(visitor.language))
    return replace(visit, is_at_other_table=visitor.is_at_other_table), visitor


async def note_table(app: App, visit: Visit, *, is_other: bool) -> None:
    """Notes which table the visitor is shown, so that no typed move lands on the wrong one."""
    if visit.is_at_other_table != is_other:
        await visits.set_table(app.db, visit.user_id, is_other=is_other)


def require_play_channel(visit: Visit, visitor: Visitor) -> None:
    # The daily post has a button to play, so its channel is always among them.
    allowed = {*visitor.play_channels, visitor.post_channel_id}
    if visitor.play_channels and allowed.isdisjoint(visit.channel_ids):
        raise Refusal(
            Phrase("This server keeps solitaire to {channels}. Your game is safe meanwhile.")(
                channels=tuple(map(Channel, visitor.play_channels))
            )
        )


async def note_play(app: App, visit: Visit, visitor: Visitor) -> None:
    if visit.server_id != NO_SERVER and not visitor.has_played_today:
        await activity.note(app.db, visit.server_id, visit.user_id, app.now())
