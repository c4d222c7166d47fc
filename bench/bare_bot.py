"""The least that a discord.py bot can do for a press: the baseline for presses a second.

    python -m bench.bare_bot COMPONENTS.json PICTURE.png

It answers every slash command and every press with the same Components V2 message and the same
ready-made picture. Like any bot whose buttons change, it builds a view for each answer. It reads
the product's settings, but needs both URLs: it is meant for the loopback Discord only.
"""

import argparse
import asyncio
import io
import json
import os
import signal
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import discord
import yarl
from discord import ComponentType, InteractionType, ui
from discord.gateway import DiscordWebSocket
from discord.http import Route

Component = dict[str, Any]

COMMAND: Any = {
    "name": "solitaire",
    "description": "Odd and Even",
    "options": [{"type": 1, "name": "play", "description": "Show the message"}],
}


def build(part: Component) -> ui.Item[Any]:
    children = [build(child) for child in part.get("components", [])]
    match ComponentType(part["type"]):
        case ComponentType.container:
            return ui.Container(*children, accent_colour=part.get("accent_color"))
        case ComponentType.action_row:
            return ui.ActionRow(*children)
        case ComponentType.section:
            return ui.Section(*children, accessory=build(part["accessory"]))
        case ComponentType.text_display:
            return ui.TextDisplay(part["content"])
        case ComponentType.separator:
            return ui.Separator(visible=part.get("divider", True))
        case ComponentType.media_gallery:
            gallery: ui.MediaGallery[Any] = ui.MediaGallery()
            for item in part["items"]:
                gallery.add_item(media=item["media"]["url"], description=item.get("description"))
            return gallery
        case ComponentType.button:
            return ui.Button(
                style=discord.ButtonStyle(part["style"]),
                label=part.get("label"),
                emoji=part.get("emoji", {}).get("name"),
                custom_id=part.get("custom_id"),
                url=part.get("url"),
                disabled=part.get("disabled", False),
            )
        case other:
            raise ValueError(f"the bare bot can't build a {other.name}")


def picture_names(parts: list[Component]) -> Iterator[str]:
    for part in parts:
        yield from picture_names(part.get("components", []))
        for item in part.get("items", []):
            yield item["media"]["url"].removeprefix("attachment://")


class BareBot(discord.AutoShardedClient):
    def __init__(self, components: list[Component], picture: bytes) -> None:
        shards: dict[str, Any] = {}
        if count := os.environ.get("SHARD_COUNT"):
            shards["shard_count"] = int(count)
        if ids := os.environ.get("SHARD_IDS"):
            shards["shard_ids"] = [int(shard) for shard in ids.split(",")]
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            **shards,
        )
        self.components = components
        self.picture = picture
        self.picture_name = next(picture_names(components), "picture.png")

    async def setup_hook(self) -> None:
        assert self.application_id
        if guild := os.environ.get("DEV_GUILD_ID"):
            await self.http.bulk_upsert_guild_commands(self.application_id, guild, [COMMAND])
        else:
            await self.http.bulk_upsert_global_commands(self.application_id, [COMMAND])

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        """Skips discord.py's 5 s between logins, which the loopback Discord doesn't ask for."""

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        view = ui.LayoutView()
        for part in self.components:
            view.add_item(build(part))
        # discord.py keeps every view that it sends, unless the view has been stopped.
        view.stop()
        file = discord.File(io.BytesIO(self.picture), self.picture_name)
        if interaction.type is InteractionType.component:
            await interaction.response.edit_message(view=view, attachments=[file])
        elif interaction.type is InteractionType.application_command:
            await interaction.response.send_message(view=view, file=file, ephemeral=True)


async def serve(components: list[Component], picture: bytes) -> None:
    Route.BASE = os.environ["DISCORD_API_URL"]
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(os.environ["DISCORD_GATEWAY_URL"])
    async with BareBot(components, picture) as bot:
        running = asyncio.create_task(bot.start(os.environ["DISCORD_TOKEN"]))
        for stop in (signal.SIGINT, signal.SIGTERM):
            asyncio.get_running_loop().add_signal_handler(stop, running.cancel)
        await asyncio.wait([running])
        if not running.cancelled():
            running.result()


def main() -> None:
    parser = argparse.ArgumentParser(description="Answer everything with one message.")
    parser.add_argument("components", type=Path, help="the message's components, as a JSON list")
    parser.add_argument("picture", type=Path, help="the PNG that its media gallery shows")
    arguments = parser.parse_args()
    discord.utils.setup_logging()
    components = json.loads(arguments.components.read_text(encoding="utf-8"))
    asyncio.run(serve(components, arguments.picture.read_bytes()))


if __name__ == "__main__":
    main()
