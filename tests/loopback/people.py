"""A person who types commands and presses buttons."""

import copy

from .channels import Channel, Thread
from .components import BUTTON, FILE_LIMIT
from .interactions import AUTOCOMPLETE, COMMAND, COMPONENT, Interaction
from .messages import Post
from .permissions import NOTHING, WITHOUT_A_MEMBER, Role
from .snowflakes import snowflake
from .world import member_payload, user_payload

SUBCOMMAND, GROUP = 1, 2
IN_GUILD, IN_DM = 0, 1
GUILD_INSTALL, USER_INSTALL = 0, 1


class Person:
    """Each action is sent at once and returns its Interaction, so actions can overlap.

    What Discord's client would not let one do, such as an unknown command, raises LookupError.
    """

    has_left = False

    def __init__(self, world, name, channel, permissions=NOTHING, locale="en-US"):
        self.world = world
        self.id = snowflake()
        self.name = name
        self.permissions = permissions
        self.dm = Channel(world)
        self.channel = channel or self.dm
        self.locale = locale
        self.seen = []
        self._join()

    def at(self, channel, permissions=NOTHING):
        """The same person in another channel, such as their `dm`, with their permissions there."""
        elsewhere = copy.copy(self)
        elsewhere.channel, elsewhere.permissions = channel, permissions
        elsewhere._join()
        return elsewhere

    def leave(self):
        """Leaves the server, and with it their roles."""
        del self.channel.guild.members[self.id]
        self.has_left = True

    def say(self, text):
        return Post(self.channel, self._user(), {"content": text}, {}).latest

    def slash(self, command, /, **options):
        """`slash("solitaire move", card="7s")`. A Person, Channel or Role is a value too."""
        return self._send(COMMAND, self._command(command, options), self.channel)

    def autocomplete(self, command, /, **options):
        """The last option given is the one being typed."""
        data = self._command(command, options, focused=list(options)[-1])
        return self._send(AUTOCOMPLETE, data, self.channel)

    def press(self, message, label=None, *, custom_id=None):
        """Presses a button of this copy of the message, however old, or sends any custom_id."""
        if custom_id is None:
            button = message.button(label)
            if button.disabled:
                raise LookupError(f"{label!r} is disabled on {message}")
            custom_id = button.custom_id
        data = {"component_type": BUTTON, "custom_id": custom_id}
        return self._send(COMPONENT, data, message.post.channel, message.post)

    def select(self, message, *values, custom_id=None):
        """Chooses in the select with this custom_id, or else the first that offers the values."""
        offering = [select for select in message.selects if _offers(select, values)]
        if custom_id is None and not offering:
            raise LookupError(f"no select offers {values} on {message}")
        custom_id = custom_id or offering[0]["custom_id"]
        kind = next((s["type"] for s in message.selects if s["custom_id"] == custom_id), 3)
        resolved = {}
        data = {
            "component_type": kind,
            "custom_id": custom_id,
            "values": [self._resolve(value, resolved) for value in values],
            "resolved": resolved,
        }
        return self._send(COMPONENT, data, message.post.channel, message.post)

    def _command(self, line, options, focused=None):
        name, *path = line.removeprefix("/").split()
        spec = command = _named(self._commands(), name)
        data = {key: command[key] for key in ("id", "name", "type", "guild_id") if key in command}
        level, resolved = data, {}
        for word in path:
            spec = _named(spec.get("options", []), word)
            level["options"] = [{"name": word, "type": spec["type"]}]
            level = level["options"][0]
        known = spec.get("options", [])
        for option in known:
            needed = option["type"] in (SUBCOMMAND, GROUP) or option.get("required")
            if needed and option["name"] not in options and not focused:
                raise LookupError(f"/{line} needs {option['name']!r}")
        level["options"] = [
            {
                "name": key,
                "type": _named(known, key)["type"],
                "value": self._resolve(value, resolved),
            }
            | ({"focused": True} if key == focused else {})
            for key, value in options.items()
        ]
        return data | {"resolved": resolved}

    def _commands(self):
        """The commands listed here. default_member_permissions hides none: servers override it."""
        guild = self.channel.guild
        context = IN_GUILD if guild else IN_DM
        install = USER_INSTALL if guild and not (guild.joined or guild.installed) else GUILD_INSTALL
        local = self.world.commands.get(guild.id, []) if guild and guild.joined else []
        return local + [
            command
            for command in self.world.commands.get(None, [])
            if context in (command.get("contexts") or [context])
            and install in command["integration_types"]
        ]

    def _resolve(self, value, resolved):
        if isinstance(value, Person):
            resolved.setdefault("users", {})[value.id] = value._user()
            if self.channel.guild and not value.has_left:
                member = value._member(self.channel)
                del member["user"]
                resolved.setdefault("members", {})[value.id] = member
        elif isinstance(value, Channel):
            resolved.setdefault("channels", {})[value.id] = value.payload() | {
                "permissions": str(value.permissions_of(self)),
                "app_permissions": str(value.bot_permissions),
            }
        elif isinstance(value, Role):
            resolved.setdefault("roles", {})[value.id] = value.payload()
        else:
            return value
        return str(value.id)

    def _user(self):
        return user_payload(self.id, self.name)

    def _join(self):
        if self.channel.guild:
            self.channel.guild.members.setdefault(self.id, set())

    def _member(self, channel):
        member = member_payload(self._user(), channel.guild.members.get(self.id, ()))
        return member | {"permissions": str(channel.permissions_of(self))}

    def _send(self, kind, data, channel, pressed=None):
        if isinstance(channel, Thread) and channel.archived:
            raise LookupError(f"the thread {channel.name!r} is archived")
        interaction = Interaction(self, kind, channel, pressed)
        payload = {
            "id": str(interaction.id),
            "application_id": str(self.world.application_id),
            "type": kind,
            "data": data,
            "token": interaction.token,
            "version": 1,
            "channel_id": str(channel.id),
            "channel": channel.payload(),
            "locale": self.locale,
            "entitlements": [],
            "attachment_size_limit": FILE_LIMIT,
            **self._whereabouts(channel),
        }
        if pressed:
            # Discord sends the message as it is now, even if the client showed an older version.
            payload["message"] = pressed.latest.payload()
        if session := self.world.gateway.session_for(channel.guild and channel.guild.id):
            session.dispatch("INTERACTION_CREATE", payload)
        return interaction

    def _whereabouts(self, channel):
        guild = channel.guild
        if not guild:
            return {
                "context": IN_DM,
                "user": self._user(),
                "app_permissions": str(WITHOUT_A_MEMBER),
                "authorizing_integration_owners": {GUILD_INSTALL: "0"},
            }
        installed = guild.joined or guild.installed
        owners = {GUILD_INSTALL: str(guild.id)} if installed else {USER_INSTALL: str(self.id)}
        return {
            "context": IN_GUILD,
            "guild_id": str(guild.id),
            "guild": {"id": str(guild.id), "locale": "en-US", "features": []},
            "guild_locale": "en-US",
            "member": self._member(channel),
            "app_permissions": str(channel.bot_permissions if guild.joined else WITHOUT_A_MEMBER),
            "authorizing_integration_owners": owners,
        }


def _named(specs, name):
    for spec in specs:
        if spec["name"] == name:
            return spec
    raise LookupError(f"{name!r} is not offered here, only {[spec['name'] for spec in specs]}")


def _offers(select, values):
    """A select of users or channels has no options, and offers anything."""
    offered = [option["value"] for option in select.get("options", [])]
    return not offered or all(value in offered for value in values)
