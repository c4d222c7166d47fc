"""Discord's permission bits, and the roles that carry them."""

from enum import IntFlag

from .snowflakes import snowflake


class Permission(IntFlag):
    KICK_MEMBERS = 1 << 1
    ADMINISTRATOR = 1 << 3
    MANAGE_GUILD = 1 << 5
    VIEW_CHANNEL = 1 << 10
    SEND_MESSAGES = 1 << 11
    MANAGE_MESSAGES = 1 << 13
    EMBED_LINKS = 1 << 14
    ATTACH_FILES = 1 << 15
    READ_MESSAGE_HISTORY = 1 << 16
    MENTION_EVERYONE = 1 << 17
    MANAGE_ROLES = 1 << 28
    USE_APPLICATION_COMMANDS = 1 << 31
    MANAGE_THREADS = 1 << 34
    CREATE_PUBLIC_THREADS = 1 << 35
    SEND_MESSAGES_IN_THREADS = 1 << 38
    USE_EXTERNAL_APPS = 1 << 50


NOTHING = Permission(0)
EVERYONE = (
    Permission.VIEW_CHANNEL
    | Permission.SEND_MESSAGES
    | Permission.SEND_MESSAGES_IN_THREADS
    | Permission.USE_APPLICATION_COMMANDS
    | Permission.USE_EXTERNAL_APPS
)
POSTING = EVERYONE | Permission.ATTACH_FILES | Permission.READ_MESSAGE_HISTORY
WITHOUT_A_MEMBER = Permission.EMBED_LINKS | Permission.ATTACH_FILES


class Role:
    def __init__(self, guild, name, permissions, position, *, managed=False, mentionable=False):
        self.guild = guild
        self.id = snowflake() if position else guild.id
        self.name = name
        self.permissions = permissions
        self.position = position
        self.managed = managed
        self.mentionable = mentionable

    def __repr__(self):
        return f"<Role {self.name}>"

    @property
    def holders(self):
        """Their ids."""
        return {user_id for user_id, roles in self.guild.members.items() if self in roles}

    def give(self, person):
        """As a moderator would."""
        self.guild.members[person.id].add(self)

    def edit(self, **changes):
        """Of `permissions`, `position` or `mentionable`."""
        was_hidden = {channel: channel.is_hidden for channel in self.guild.channels}
        vars(self).update(changes)
        self._announce("GUILD_ROLE_UPDATE")
        for channel in self.guild.channels:
            if channel.is_hidden != was_hidden[channel]:
                self.guild.announce("CHANNEL_UPDATE", channel.announced)

    def create(self):
        self.guild.roles[self.id] = self
        self._announce("GUILD_ROLE_CREATE")
        return self

    def delete(self):
        del self.guild.roles[self.id]
        for roles in self.guild.members.values():
            roles.discard(self)
        gone = {"guild_id": str(self.guild.id), "role_id": str(self.id)}
        self.guild.announce("GUILD_ROLE_DELETE", lambda: gone)

    def payload(self):
        return {
            "id": str(self.id),
            "name": self.name,
            "permissions": str(self.permissions),
            "position": self.position,
            "managed": self.managed,
            "mentionable": self.mentionable,
        }

    def _announce(self, event):
        self.guild.announce(event, lambda: {"guild_id": str(self.guild.id), "role": self.payload()})
