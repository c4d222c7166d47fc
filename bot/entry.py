"""The first step of every visit to a server."""

from bot.app import App, Refusal, Visit
from storage import members, servers
from storage.servers import NO_SERVER

MOST_REMEMBERED = 2000


async def admit(app: App, visit: Visit, *, to_play: bool) -> None:
    """Keeps the member's stored name fresh, and play within the channels that admins chose.

    A game is hundreds of identical visits, so a member who may play is looked up again only when
    their visit differs or an admin has acted.
    """
    member = visit.server_id, visit.user_id
    if visit.server_id == NO_SERVER or app.admitted.get(member) == visit:
        return
    if len(app.admitted) >= MOST_REMEMBERED:
        app.admitted.clear()
    # If an admin acts during the read, this goes, and what was read is not remembered.
    app.admitted[member] = pending = object()
    server, name = await servers.with_member_name(app.db, *member)
    if name not in (None, visit.name):
        await members.rename(app.db, *member, visit.name)
    # The daily post has a button to play, so its channel is always among them.
    allowed = {*server.play_channels, server.post_channel_id}
    may_play = not (server.play_channels and allowed.isdisjoint(visit.channel_ids))
    if may_play and app.admitted.get(member) is pending:
        app.admitted[member] = visit
    if to_play and not may_play:
        channels = ", ".join(f"<#{channel}>" for channel in server.play_channels)
        raise Refusal(f"This server keeps solitaire to {channels}. Your game is safe meanwhile.")
