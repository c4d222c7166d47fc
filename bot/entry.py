"""The first step of every visit to a server."""

from bot.app import App, Refusal, Visit
from storage import members, servers
from storage.servers import NO_SERVER


async def admit(app: App, visit: Visit, *, to_play: bool) -> None:
    """Keeps the member's stored name fresh, and play within the channels that admins chose."""
    if visit.server_id == NO_SERVER:
        return
    server, name = await servers.with_member_name(app.db, visit.server_id, visit.user_id)
    if name not in (None, visit.name):
        await members.rename(app.db, visit.server_id, visit.user_id, visit.name)
    # The daily post has a button to play, so its channel is always among them.
    allowed = {*server.play_channels, server.post_channel_id}
    if to_play and server.play_channels and allowed.isdisjoint(visit.channel_ids):
        channels = ", ".join(f"<#{channel}>" for channel in server.play_channels)
        raise Refusal(f"This server keeps solitaire to {channels}. Your game is safe meanwhile.")
