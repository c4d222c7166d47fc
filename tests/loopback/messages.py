"""Messages as a person sees them, and how a request makes or changes one."""

import time
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from .components import BUTTON, ROW, SELECTS, TEXT, check_limits, media, walk
from .mentions import IN_A_MESSAGE, mentioned
from .refusals import refusal, require
from .snowflakes import snowflake

PRIVATE, LOADING, V2 = 1 << 6, 1 << 7, 1 << 15


class Button(NamedTuple):
    label: str
    custom_id: str | None
    disabled: bool
    style: int

    @classmethod
    def of(cls, part):
        label = part.get("label") or part["emoji"]["name"]
        return cls(label, part.get("custom_id"), part.get("disabled", False), part["style"])


@dataclass(frozen=True)
class Attachment:
    id: int
    name: str
    alt: str | None
    data: bytes = field(repr=False)

    @property
    def url(self):
        return f"attachment://{self.name}"

    def payload(self):
        return {
            "id": str(self.id),
            "filename": self.name,
            "description": self.alt,
            "size": len(self.data),
            "url": self.url,
            "proxy_url": self.url,
        }


@dataclass(frozen=True, eq=False, repr=False)
class Message:
    """One version of a message. It never changes, so it also serves as an old copy."""

    post: "Post"
    shown_at: float
    flags: int = 0
    content: str = ""
    embeds: tuple = ()
    components: tuple = ()
    files: tuple = ()
    allowed_mentions: dict | None = None

    def __repr__(self):
        return f"<Message {self.text!r} {[button.label for button in self.buttons]}>"

    @property
    def id(self):
        return self.post.id

    @property
    def versions(self):
        return self.post.versions

    @property
    def latest(self):
        return self.post.latest

    @property
    def private(self):
        return bool(self.flags & PRIVATE)

    @property
    def loading(self):
        return bool(self.flags & LOADING)

    @property
    def v2(self):
        return bool(self.flags & V2)

    @property
    def text(self):
        texts = (part["content"] for part in walk(self.components) if part["type"] == TEXT)
        return self.content or "\n".join(texts)

    @property
    def mentions(self):
        """Whom this version highlights. Only a first version notifies: see `Channel.pings`."""
        return mentioned(self, self.post.default_mentions)

    @property
    def thread(self):
        """The thread that was started from it, or None."""
        return self.post.channel.world.channels.get(self.id)

    @property
    def buttons(self):
        return [Button.of(part) for part in walk(self.components) if part["type"] == BUTTON]

    @property
    def rows(self):
        rows = (part["components"] for part in walk(self.components) if part["type"] == ROW)
        return [[Button.of(part) for part in row] for row in rows if row[0]["type"] == BUTTON]

    @property
    def selects(self):
        return [part for part in walk(self.components) if part["type"] in SELECTS]

    @property
    def attachments(self):
        """The files, each with the alt text of the component that shows it, or else its own."""
        alts = dict(shown for part in walk(self.components) for shown in media(part))
        return [replace(file, alt=alts.get(file.url) or file.alt) for file in self.files]

    def button(self, label):
        """The first button with this label or, failing that, whose label begins with it."""
        buttons = self.buttons
        found = [button for button in buttons if button.label == label]
        found = found or [button for button in buttons if button.label.startswith(label)]
        if not found:
            raise LookupError(f"no button {label!r} on {self}")
        return found[0]

    def delete(self):
        """As a moderator would; for a private message, as if its reader dismissed it."""
        self.post.deleted = True
        self.post.channel.posts.pop(self.id, None)

    def payload(self):
        return {
            "id": str(self.id),
            "channel_id": str(self.post.channel.id),
            "type": 0,
            "author": self.post.author,
            "timestamp": self.post.created,
            "edited_timestamp": None,
            "flags": self.flags,
            "content": self.content,
            "embeds": self.embeds,
            "components": self.components,
            "attachments": [file.payload() for file in self.files],
            "mentions": [],
            "mention_roles": [],
            "mention_everyone": False,
            "pinned": False,
            "tts": False,
        }


class Post:
    """What the versions of one message share."""

    def __init__(self, channel, author, body, uploads, default_mentions=IN_A_MESSAGE):
        self.id = channel.world.clock.snowflake()
        self.channel = channel
        self.author = author
        self.created = channel.world.clock.now().isoformat()
        self.deleted = False
        self.versions = [
            Message(self, time.monotonic(), (body.get("flags") or 0) & (PRIVATE | LOADING))
        ]
        if not self.latest.loading:
            self.versions = [_edited(self.latest, body, uploads)]
        self.default_mentions = default_mentions
        pinged = self.latest.mentions
        channel.admit_message()
        if not self.latest.private:
            channel.posts[self.id] = self
            channel.pings += pinged
            channel.notifications += [self.latest.content] if pinged else []

    @property
    def latest(self):
        return self.versions[-1]

    def edit(self, body, uploads):
        if self.deleted:
            raise refusal(10008)
        self.channel.admit_edit()
        message = _edited(self.latest, body, uploads)
        if not self.channel.world.history:
            del self.versions[1:]
        self.versions.append(message)
        return message


def _edited(old, body, uploads):
    """Fields that the body leaves out are kept, but for allowed_mentions, which is per request."""
    guild = old.post.channel.guild
    require(not (uploads and guild and guild.uploads_invalid), "the upload is not accepted")
    if uploads and guild and guild.uploads_limited:
        raise refusal(400001)
    flags = old.flags if body.get("flags") is None else body["flags"]
    require(flags & V2 or not old.v2, "a message can't leave V2")
    message = Message(
        post=old.post,
        shown_at=time.monotonic(),
        flags=(old.flags & PRIVATE) | (flags & ~(PRIVATE | LOADING)),
        content=body.get("content", old.content) or "",
        embeds=tuple(body.get("embeds", old.embeds) or ()),
        components=tuple(body.get("components", old.components) or ()),
        files=_files(old.files, body.get("attachments"), uploads),
        allowed_mentions=body.get("allowed_mentions"),
    )
    check_limits(message)
    return message


def _files(old, listed, uploads):
    """Without an attachments list, uploads pile up; with one, only the files it names stay."""
    alts = {int(entry["id"]): entry.get("description") for entry in listed or ()}
    kept = [file for file in old if listed is None or file.id in alts]
    new = [
        Attachment(snowflake(), name, alts.get(index), data)
        for index, (name, data) in uploads.items()
    ]
    return (*kept, *new)
