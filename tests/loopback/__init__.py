"""A Discord on 127.0.0.1, for testing the bot's real process over real HTTP and a websocket.

    async with Loopback() as loopback:           # or the `loopback` fixture of fixtures.py
        guild = loopback.add_guild()
        bot = await loopback.bot(PRESS_LIMIT=0).start()
        ann = loopback.person("Ann", guild.channel)

        board = await ann.slash("solitaire play")
        assert board.private and "Stock" in board.text

        loopback.faults.next("applied-502", "callback")
        press = ann.press(board, "Flip")         # sent at once; awaiting it gives the answer
        assert (await press.acknowledged()).type == UPDATE
        assert await press is board.latest

        await bot.kill()
        await bot.start()
        await asyncio.gather(*(ann.press(board.latest, "Flip") for _ in range(5)))
        assert await bot.stop() == 0, bot.log

Where to look:

    server.py        Loopback: person, bot, bare_bot, caught_up, requests, faults, database
    world.py         its settings (user_installs, install_scopes, ack_window, upload_speed, clock,
                     …) and add_guild; Guild: outages, removal, add_role, uploads_limited,
                     require_two_factor, and system_channel and locale (set them before add_bot)
    channels.py      Channel: messages, pings, deny, allow, deny_members, add_thread, delete;
                     Thread: archive, reopen. A channel that the bot can't view is obfuscated
    permissions.py   Permission; Role: give, holders, edit, delete
    mentions.py      whom a message pings
    snowflakes.py    loopback.clock: Discord's own time, in ids and the Date header
    process.py       BotProcess: start, launch, stop, kill, restart, exited, log, rss
    people.py        Person: slash, autocomplete, press, select, say, at, seen
    interactions.py  Interaction: acknowledged, answer, answers, latency, requests, expire
    messages.py      Message: text, buttons, rows, attachments, private, latest, versions, delete
    gateway.py       loopback.gateway: reconnect, drop, outage, invalidate, logins, resumes
    faults.py        loopback.faults: next, randomly, clear; the kinds of fault
    endpoints.py     the REST routes, whose names faults and the log use
    traffic.py       loopback.requests: to, refused, busiest_second
    components.py    the limits on a message
    schema.py        ApiDescription.violations(loopback.requests); fixture `api_description`
    waiting.py       until(condition), for what the bot does in its own time

A person in `add_guild(joined=False).channel` uses the bot as a user install, and one without a
channel is in a DM. For load, use `Loopback(history=False, log=False)`.

discord.py waits 5 s before every login but its first, so each further shard of a process, and each
`invalidate`, costs that long. Its on_ready comes 2 s after `start` has returned.

Unlike Discord, this one has no AutoMod, modals or CDN (media keep their attachment:// URLs),
doesn't compress the websocket, serves REST as usual during a server's outage, and limits no rate
unless a fault says so.
"""

from .interactions import CHOICES, DEFERRED_REPLY, DEFERRED_UPDATE, REPLY, UPDATE, Unanswered
from .permissions import POSTING, Permission
from .server import Loopback
from .waiting import until

__all__ = [
    "CHOICES",
    "DEFERRED_REPLY",
    "DEFERRED_UPDATE",
    "POSTING",
    "REPLY",
    "UPDATE",
    "Loopback",
    "Permission",
    "Unanswered",
    "until",
]
