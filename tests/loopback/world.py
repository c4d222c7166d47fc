"""The application, its servers, and what can befall them."""

import itertools
from collections import deque

from .channels import Channel
from .gateway import Gateway
from .permissions import EVERYONE, NOTHING, POSTING, Role
from .snowflakes import Clock, snowflake

BOT_POSITION = 50
JOINED = "2024-01-01T00:00:00+00:00"


def user_payload(user_id, name):
    return {
        "id": str(user_id),
        "username": name,
        "global_name": name,
        "discriminator": "0",
        "avatar": None,
    }


def member_payload(user, roles=(), joined_at=JOINED):
    return {"user": user, "roles": [str(r.id) for r in roles], "joined_at": joined_at, "flags": 0}


class World:
    """Discord's state. Its plain attributes are settings that a test may change at any time."""

    def __init__(self, *, history):
        self.gateway = Gateway(self)
        self.clock = Clock()
        self.history = history
        self.token = "loopback.bot.token"
        self.user_installs = True
        self.owner_has_two_factor = False
        self.install_scopes = ["applications.commands", "bot"]
        self.upload_speed = None  # bytes a second
        self.shard_count = 1
        self.ack_window = 3.0
        self.token_lifetime = 15 * 60.0
        self.nonce_window = 5 * 60.0
        # Each is called with the person and the message, whenever an interaction shows one.
        self.onlookers = []

        self.application_id = snowflake()
        self.bot_user = user_payload(self.application_id, "Oddeven") | {"bot": True}
        self.guilds = {}
        self.channels = {}
        self.commands = {}
        self.nonces = {}
        self.interactions = {}
        self.answered = deque()
        self._guild_numbers = itertools.count(1 << 36)

    def add_guild(self, name="Card Room", *, joined=True, installed=False, shard=None):
        """A server with one channel. Successive servers fall on successive shards.

        `shard` is (index, count). With `joined=False` only a user install reaches it,
        unless it is `installed`: then it has the commands, but no bot user.
        """
        index, count = shard or (0, 1)
        number = next(number for number in self._guild_numbers if number % count == index)
        guild = self.guilds[number << 22] = Guild(self, number << 22, name)
        guild.installed = installed
        if joined:
            guild.add_bot()
        return guild


class Guild:
    def __init__(self, world, guild_id, name):
        self.world = world
        self.id = guild_id
        self.name = name
        self.joined = False
        self.available = True
        self.installed = False
        self.uploads_limited = False
        self.uploads_invalid = False  # a plain 400, where `uploads_limited` is a 403
        self.requires_two_factor = False
        self.roles = {}
        self.everyone = self.add_role("@everyone", EVERYONE, position=0)
        self.bot_role = self.add_role("Bot", POSTING, position=BOT_POSITION, managed=True)
        self.members = {world.application_id: {self.bot_role}}
        """Each member's roles, by their id."""
        self.channels = []
        self.channel = self.add_channel("general")
        self.system_channel = None
        """Where Discord posts its own notices. A server need not have one."""
        self.locale = "en-US"
        self.joined_at = JOINED

    def add_channel(self, name):
        channel = Channel(self.world, self, name)
        self.channels.append(channel)
        self.announce("CHANNEL_CREATE", channel.announced)
        return channel

    def add_bot(self):
        self.joined, self.joined_at = True, self.world.clock.now().isoformat()
        self.announce("GUILD_CREATE", self.payload)

    def remove_bot(self):
        self.announce("GUILD_DELETE", lambda: {"id": str(self.id)})
        self.joined = False

    def begin_outage(self):
        self.announce("GUILD_DELETE", self.stub)
        self.available = False

    def end_outage(self):
        self.available = True
        self.announce("GUILD_CREATE", self.recovered)

    def require_two_factor(self):
        """Of its moderators, and so of the owner of a bot that manages roles."""
        self.requires_two_factor = True
        self.announce("GUILD_UPDATE", self.payload)

    @property
    def bot_permissions(self):
        return self.everyone.permissions | self.bot_role.permissions

    def set_bot_permissions(self, permissions):
        """Changes the bot's role. It also has what EVERYONE has, unless a channel denies it."""
        self.bot_role.edit(permissions=permissions)

    def add_role(self, name, permissions=NOTHING, *, position=1, **traits):
        """Below the bot's, unless `position` is over BOT_POSITION. Traits: managed, mentionable."""
        return Role(self, name, permissions, position, **traits).create()

    def announce(self, event, payload):
        """`payload` is called only if a shard is listening, so that set-up stays cheap."""
        session = self.world.gateway.session_for(self.id)
        if session and self.joined and self.available:
            session.dispatch(event, payload())

    def stub(self):
        return {"id": str(self.id), "unavailable": True}

    def recovered(self):
        """Only `unavailable: false` tells a server that the bot had from one just joined."""
        return self.payload() | {"unavailable": False}

    def payload(self):
        return {
            "id": str(self.id),
            "name": self.name,
            "owner_id": "1",
            "mfa_level": int(self.requires_two_factor),
            "member_count": 2,
            "preferred_locale": self.locale,
            "system_channel_id": self.system_channel and str(self.system_channel.id),
            "system_channel_flags": 0,
            "roles": [role.payload() for role in self.roles.values()],
            "channels": [channel.announced() for channel in self.channels],
            "threads": [t.payload() for c in self.channels for t in c.threads if not t.archived],
            "members": [member_payload(self.world.bot_user, [self.bot_role], self.joined_at)],
        }
