"""Text channels, DMs and threads, and who may do what in them."""

from datetime import datetime, timedelta

from .permissions import NOTHING, POSTING, Permission
from .refusals import refusal
from .snowflakes import snowflake

TEXT, DM, PUBLIC_THREAD = 0, 1, 11
FOR_A_ROLE, FOR_A_MEMBER = 0, 1
OBFUSCATED = 1 << 17


class Channel:
    """A server's text channel or, without a server, a DM with the bot."""

    needed_to_send = Permission.SEND_MESSAGES

    def __init__(self, world, guild=None, name=None, channel_id=None):
        self.world = world
        self.guild = guild
        self.name = name
        self.id = channel_id or snowflake()
        self.denied = NOTHING
        self.denied_to_members = NOTHING
        self.allowed_to_roles = {}
        self.posts = {}
        self.threads = []
        self.pings = []
        """Whom each new message notified, in order: ids of users and roles, or "everyone"."""
        self.notifications = []
        """What a phone showed for each message that notified: its content, and never a layout's."""
        self._old_edits = []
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
        return _overwritten(self.guild.bot_permissions, self.denied)

    @property
    def is_hidden(self):
        return Permission.VIEW_CHANNEL not in self.bot_permissions

    def permissions_of(self, person):
        roles = self.guild.members.get(person.id, ())
        granted, allowed = self.guild.everyone.permissions | person.permissions, NOTHING
        for role in roles:
            granted |= role.permissions
            allowed |= self.allowed_to_roles.get(role, NOTHING)
        return _overwritten(granted | allowed, self.denied_to_members & ~allowed)

    def deny(self, permissions):
        """Takes permissions from the bot, by an overwrite on this channel."""
        self.denied |= permissions
        self.guild.announce("CHANNEL_UPDATE", self.announced)

    def allow(self, permissions):
        """Undoes `deny`."""
        self.denied &= ~permissions
        self.guild.announce("CHANNEL_UPDATE", self.announced)

    def deny_members(self, permissions):
        """Takes permissions from @everyone but not from the bot, as in a read-only channel."""
        self.denied_to_members = permissions
        self.guild.announce("CHANNEL_UPDATE", self.announced)

    def allow_role(self, role, permissions):
        self.allowed_to_roles[role] = permissions
        self.guild.announce("CHANNEL_UPDATE", self.announced)

    def add_thread(self, name, thread_id=None):
        thread = Thread(self, name, thread_id)
        self.threads.append(thread)
        self.guild.announce("THREAD_CREATE", lambda: thread.payload() | {"newly_created": True})
        return thread

    def admit_message(self):
        """Raises Discord's refusal if no message can be added here now."""

    def admit_edit(self):
        """Likewise for a change to a message."""

    def admit_old_edit(self, post):
        """The bot's own edits of messages over an hour old: three in six seconds."""
        now = self.world.clock.now()
        if now - datetime.fromisoformat(post.created) > timedelta(hours=1):
            self._old_edits = [at for at in self._old_edits if now - at < timedelta(seconds=6)]
            if len(self._old_edits) >= 3:
                raise refusal(30046)
            self._old_edits.append(now)

    def delete(self):
        for thread in list(self.threads):
            thread.delete()
        self._vanish()
        self.guild.channels.remove(self)
        self.guild.announce("CHANNEL_DELETE", self.announced)

    def payload(self):
        if not self.guild:
            return {"id": str(self.id), "type": DM}
        spared = self.denied_to_members & self.guild.bot_permissions & ~self.denied
        overwrites = [
            (self.guild.id, FOR_A_ROLE, NOTHING, self.denied_to_members),
            *((role.id, FOR_A_ROLE, held, NOTHING) for role, held in self.allowed_to_roles.items()),
            (self.world.bot_user["id"], FOR_A_MEMBER, spared, self.denied),
        ]
        return {
            "id": str(self.id),
            "type": TEXT,
            "guild_id": str(self.guild.id),
            "name": self.name,
            "position": 0,
            "permission_overwrites": [
                {"id": str(target), "type": kind, "allow": str(allow), "deny": str(deny)}
                for target, kind, allow, deny in overwrites
                if allow or deny
            ],
        }

    def announced(self):
        """The gateway obfuscates a channel that the bot can't view. Interactions don't."""
        if not self.is_hidden:
            return self.payload()
        shut = {"id": str(self.guild.id), "type": FOR_A_ROLE, "allow": "0"}
        return self.payload() | {
            "name": "___hidden___",
            "flags": OBFUSCATED,
            "permission_overwrites": [shut | {"deny": str(Permission.VIEW_CHANNEL)}],
        }

    def _vanish(self):
        for message in self.messages:
            message.delete()
        del self.world.channels[self.id]


class Thread(Channel):
    """A public thread. Its permissions are its parent's, so set them there."""

    needed_to_send = Permission.SEND_MESSAGES_IN_THREADS

    def __init__(self, parent, name, thread_id):
        super().__init__(parent.world, parent.guild, name, thread_id)
        self.parent = parent
        self.archived = self.locked = False

    @property
    def bot_permissions(self):
        return self.parent.bot_permissions

    def permissions_of(self, person):
        return self.parent.permissions_of(person)

    def archive(self, *, locked=False):
        """As Discord does after a quiet spell or, with `locked`, as a moderator would."""
        self._change(archived=True, locked=locked)

    def reopen(self):
        self._change(archived=False, locked=False)

    def unarchive(self):
        """On the bot's behalf."""
        self._require_unlocked()
        if self.archived:
            self._change(archived=False, locked=self.locked)

    def admit_message(self):
        self.unarchive()

    def admit_edit(self):
        if self.archived:
            raise refusal(50083)
        self._require_unlocked()

    def delete(self):
        self._vanish()
        self.parent.threads.remove(self)
        self.guild.announce("THREAD_DELETE", self.payload)

    def payload(self):
        return {
            "id": str(self.id),
            "type": PUBLIC_THREAD,
            "guild_id": str(self.guild.id),
            "parent_id": str(self.parent.id),
            "owner_id": "1",
            "name": self.name,
            "message_count": len(self.posts),
            "member_count": 1,
            "thread_metadata": {
                "archived": self.archived,
                "locked": self.locked,
                "auto_archive_duration": 1440,
                "archive_timestamp": self.world.clock.now().isoformat(),
            },
        }

    def _require_unlocked(self):
        if self.locked and Permission.MANAGE_THREADS not in self.bot_permissions:
            raise refusal(160005)

    def _change(self, *, archived, locked):
        self.archived, self.locked = archived, locked
        self.guild.announce("THREAD_UPDATE", self.payload)


def _overwritten(granted, denied):
    if Permission.ADMINISTRATOR in granted:
        return ~NOTHING
    return NOTHING if Permission.VIEW_CHANNEL in denied else granted & ~denied
