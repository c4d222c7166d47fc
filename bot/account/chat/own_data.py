"""What the bot stores about a user: in words, and as a file."""

from collections.abc import Sequence
from contextlib import suppress

import discord
from discord import ButtonStyle
from discord.app_commands import locale_str

from bot.account import Download, Erase, Privacy, privacy
from bot.account.data_files import DataFile
from bot.chat import notices
from bot.chat.commands import solitaire
from bot.chat.interactions import Context, handle
from bot.chat.replies import Reply, button, download, row, text
from bot.chat.responses import FROM_DISCORD
from bot.core.own_data import OwnData
from bot.core.refusals import DELETED, Refusal
from oddeven.wording import Phrase
from render.language import Language
from storage.servers import KEEP_DAYS

solitaire.offer(
    "privacy", locale_str("See what is stored about you, download it or delete it"), Privacy()
)


@handle.register
async def _privacy(request: Privacy, context: Context) -> Reply:
    return what_is_stored(context.lang, context.app.own_data, context.app.backups_kept)


@handle.register
async def _download(request: Download, context: Context) -> Reply:
    async def send_ahead(file: DataFile) -> None:
        if not await context.responder.send(as_a_file(context.lang, file)):
            raise Refusal(
                Phrase("Discord did not take one of the files, so I stopped. Please try again.")
            )

    last = await privacy.download(context.app, context.visit, send_ahead)
    return as_a_file(context.lang, last)


@handle.register
async def _erase(request: Erase, context: Context) -> Reply:
    for server_id, role_id in await privacy.erase(context.app, context.visit, context.consent):
        await _take_back(context, server_id, role_id)
    return notices.done(context.lang, DELETED)


async def _take_back(context: Context, server_id: int, role_id: int) -> None:
    """Removes the role if Discord allows. There is no retry: the grant's record is gone."""
    client = context.interaction.client
    with suppress(*FROM_DISCORD):
        guild = client.get_guild(server_id) or await client.fetch_guild(server_id)
        member = await guild.fetch_member(context.visit.user_id)
        await member.remove_roles(discord.Object(role_id))


def what_is_stored(lang: Language, parts: Sequence[OwnData], backups_kept: int) -> Reply:
    stored = [lang.tell(line) for part in parts for line in part.told]
    spared = [lang.tell(line) for part in parts for line in part.spared.values()]
    kept = lang.say(
        "It reads no messages, and passes nothing on. A server's data goes {days} days after the "
        "bot leaves it. Your own stays until you delete it.",
        days=KEEP_DAYS,
    )
    deleting = lang.say(
        "Deleting removes all of that at once, but for what follows. Messages already in Discord, "
        "and the host's backups, are not changed."
    )
    backed_up = lang.plural(
        "A copy stays in the bot's daily backup for {count} more day.",
        "A copy stays in the bot's daily backups for {count} more days.",
        backups_kept,
    )
    return Reply(
        [
            text("## " + lang.say("What Oddeven stores"), *(f"- {line}" for line in stored)),
            text(kept),
            text(deleting, backed_up if backups_kept else "", *(f"- {line}" for line in spared)),
            row(
                button(lang.say("Download my data"), Download()),
                button(lang.say("Delete my data"), Erase(), ButtonStyle.danger),
            ),
        ]
    )


def as_a_file(lang: Language, file: DataFile) -> Reply:
    note = lang.say("Everything stored about you, but for cards that are still secret.")
    if not file.is_last:
        note = lang.say("Part {number} of your data. More is coming.", number=file.number)
    elif file.number > 1:
        note += "\n" + lang.say("This is the last of {number} parts.", number=file.number)
    return Reply([text(note), download(file.name)], {file.name: file.data})
