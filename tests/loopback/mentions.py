"""Whom a message really mentions: its text, its allowed_mentions and the bot's permissions."""

import re

from .permissions import Permission
from .refusals import require

IN_A_MESSAGE = {"parse": ["users", "roles", "everyone"]}
IN_AN_ANSWER = {"parse": ["users"]}
"""What is allowed if a request doesn't say."""


def mentioned(message, default):
    """The ids of users and roles, and "everyone" for @everyone or @here."""
    allowed = default if message.allowed_mentions is None else message.allowed_mentions
    parsed, text, channel = allowed.get("parse") or (), message.text, message.post.channel

    def named(kind, pattern):
        listed = {int(target) for target in allowed.get(kind) or ()}
        require(not (listed and kind in parsed), f"{kind} are either parsed or listed")
        found = dict.fromkeys(map(int, re.findall(pattern, text)))
        return [target for target in found if kind in parsed or target in listed]

    users, role_ids = named("users", r"<@!?(\d+)>"), named("roles", r"<@&(\d+)>")
    roles = channel.guild.roles if channel.guild else {}
    may_mention_all = Permission.MENTION_EVERYONE in channel.bot_permissions
    everyone = "everyone" in parsed and may_mention_all and re.search("@everyone|@here", text)
    return [
        *users,
        *(r for r in role_ids if r in roles and (roles[r].mentionable or may_mention_all)),
        *(["everyone"] if everyone else []),
    ]
