"""A small message for the rig's own tests."""

import io

import discord
import pytest

# Line ends and dashes are what a careless multipart parser would trip on.
PICTURE = b"\x89PNG\r\n\r\n--" + bytes(range(256)) + b"\r\n"


def text(content):
    return {"type": 10, "content": content}


def button(label, custom_id=None, **more):
    return {"type": 2, "style": 2, "label": label, "custom_id": custom_id or label.lower(), **more}


def row(*children):
    return {"type": 1, "components": list(children)}


def gallery(alt="A table"):
    return {"type": 12, "items": [{"media": {"url": "attachment://table.png"}, "description": alt}]}


BOARD = [
    {
        "type": 17,
        "components": [
            text("0/104"),
            gallery(),
            row(button("Flip"), button("Undo", disabled=True)),
        ],
    }
]


async def received(client, sent):
    """An interaction as the person and as the bot have it."""
    return sent, await client.wait_for("interaction", timeout=60)


async def code_of(call):
    with pytest.raises(discord.HTTPException) as refused:
        await call
    return refused.value.code


def picture():
    return discord.File(io.BytesIO(PICTURE), "table.png")
