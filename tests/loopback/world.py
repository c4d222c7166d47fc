"""The application, its servers and their channels, and what can befall them."""

import itertools
from collections import deque
from enum import IntFlag

from .gateway import Gateway
from .snowflakes import snowflake


class Permission(IntFlag):
    ADMINISTRATOR = 1 << 3
    MANAGE_GUILD = 1 << 5
    VIEW_CHANNEL = 1 << 10
    SEND_MESSAGES = 1 << 11
    EMBED_LINKS = 1 << 14
    ATTACH_FILES = 1 << 15
    READ_MESSAGE_HISTORY = 1 << 16
    USE_APPLICATION_COMMANDS = 1 << 31


NOTHING = Permission(0)
EVERYONE = Permission.VIEW_CHANNEL | Permission.SEND_MESSAGES | Permission.USE_APPLICATION_COMMANDS
POSTING = EVERYONE | Permission.ATTACH_FILES | Permission.READ_MESSAGE_HISTORY
WITHOUT_A_MEMBER = Permission.EMBED_LINKS | Permission.ATTACH_FILES
JOINED = "2024-01-01T00:00:00+00:00"


def user_payload(user_id, name):
    return {
        "id": str(user_id),
        "username": name,
        "global_name": name,
        "discriminator": "0",
        "avatar": None,
    }


def member_payload(user, roles=()):
    return {"user": user, "roles": roles, "joined_at": JOINED, "flags": 0}


class World:
    """Discord's state. Its plain attributes are settings that a test may change at any time."""

    def __init__(self, *, history):
        self.gateway = Gateway(self)
        self.history = history
        self.token = "loopback.bot.token"
        self.user_installs = True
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

    def add_guild(self, name="Card Room", *, joined=True, shard=None):
        """A server with one channel. Successive servers fall on successive shards.

        `shard` is (index, count). With `joined=False` only a user install reaches it.
        """
        index, count = shard or (0, 1)
        number = next(number for number in self._guild_numbers if number % count == index)
        guild = self.guilds[number << 22] = Guild(self, number << 22, name)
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
        self.bot_role_id = snowflake()
        self.bot_permissions = POSTING
        self.channels = []
        self.channel = self.add_channel("general")

    def add_channel(self, name):
        channel = Channel(self.world, self, name)
        self.channels.append(channel)
        self.announce("CHANNEL_CREATE", channel.payload)
        return channel

    def add_bot(self):
        self.joined = True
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

    def set_bot_permissions(self, permissions):
        """Changes the bot's role. It also has what EVERYONE has, unless a channel denies it."""
        self.bot_permissions = permissions
        self.announce(
            "GUILD_ROLE_UPDATE", lambda: {"guild_id": str(self.id), "role": self._roles()[1]}
        )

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
            "member_count": 2,
            "preferred_locale": "en-US",
            "roles": self._roles(),
            "channels": [channel.payload() for channel in self.channels],
            "members": [member_payload(self.world.bot_user, [str(self.bot_role_id)])],
        }

    def _roles(self):
        roles = [(self.id, "@everyone", EVERYONE), (self.bot_role_id, "Bot", self.bot_permissions)]
        return [
            {"id": str(role), "name": name, "permissions": str(permissions), "position": position}
            for position, (role, name, permissions) in enumerate(roles)
        ]


class Channel:
    """A server's text channel or, without a server, a DM with the bot."""

    def __init__(self, world, guild=None, name=None):
        self.world = world
        self.guild = guild
        self.name = name
        self.id = snowflake()
        self.denied = NOTHING
        self.posts = {}
        world.channels[self.id] = self

    @property
    def messages(self):
        """What everyone here can see now, oldest first."""
        return [post.latest for post in self.posts.values()]

    @property
    def bot_permissions(self):
        if not self.guild:
            return POSTING
        if not self.guild.joined:
            return NOTHING
        granted = EVERYONE | self.guild.bot_permissions
        if Permission.ADMINISTRATOR in granted:
            return ~NOTHING
        return NOTHING if Permission.VIEW_CHANNEL in self.denied else granted & ~self.denied

    def deny(self, permissions):
        """Takes permissions from the bot, by an overwrite on this channel."""
        self.denied |= permissions
        self.guild.announce("CHANNEL_UPDATE", self.payload)

    def allow(self, permissions):
        """Undoes `deny`."""
        self.denied &= ~permissions
        self.guild.announce("CHANNEL_UPDATE", self.payload)

    def delete(self):
        for message in self.messages:
            message.delete()
        del self.world.channels[self.id]
        self.guild.channels.remove(self)
        self.guild.announce("CHANNEL_DELETE", self.payload)

    def payload(self):
        if not self.guild:
            return {"id": str(self.id), "type": 1}
        overwrite = {"id": self.world.bot_user["id"], "type": 1, "allow": "0"}
        return {
            "id": str(self.id),
            "type": 0,
            "guild_id": str(self.guild.id),
            "name": self.name,
            "position": 0,
            "permission_overwrites": [overwrite | {"deny": str(self.denied)}]
            if self.denied
            else [],
        }
