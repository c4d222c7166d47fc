"""Requests about the daily post's threads, roles and language."""

from collections.abc import Iterator

import discord
from discord import Interaction, app_commands
from discord.app_commands import Choice, describe, locale_str

from bot.admin import MakeRole, SetLanguage, SetThreads, actions
from bot.admin.actions import CHAMPIONS_OFF, NOTHING_CHANGED
from bot.admin.chat.own_roles import own_role
from bot.chat import notices
from bot.chat.commands import solitaire_admin
from bot.chat.interactions import Context, handle, serve
from bot.chat.markup import tell
from bot.chat.permissions import obstacle_to_threads
from bot.chat.replies import Item, Reply, button, row, text
from bot.core.facts import Role
from bot.core.refusals import Refusal
from bot.core.requests import Request
from bot.daily.chat import role_checks
from oddeven.wording import Phrase
from render.language import Language, available, language_for
from storage.role_grants import Purpose
from storage.servers import Server


class SetRole(Request):
    purpose: Purpose
    role: discord.Role | None
    make: bool


@solitaire_admin.command(
    name="threads",
    description=locale_str("Start a thread on each final post, for talking about the deal"),
)
@describe(enabled=locale_str("Whether to start them"))
async def _threads_command(interaction: Interaction, enabled: bool) -> None:
    await serve(interaction, SetThreads(enabled))


def _offer_role(purpose: Purpose, description: locale_str) -> None:
    @solitaire_admin.command(name=f"{purpose}-role", description=description)
    @describe(
        role=locale_str("A role without powers; leave it out to switch this off"),
        make=locale_str("Have the bot make a new role, with no permissions"),
    )
    async def command(
        interaction: Interaction, role: discord.Role | None = None, make: bool = False
    ) -> None:
        await serve(interaction, SetRole(purpose, role, make))


_offer_role(Purpose.PING, locale_str("Choose a role that each day's post mentions once"))
_offer_role(
    Purpose.CHAMPION, locale_str("Choose a role that each week's champions hold for the next week")
)


@solitaire_admin.command(
    name="language", description=locale_str("Choose the language of the daily post")
)
@describe(language=locale_str("The language to post in"))
@app_commands.choices(
    language=[Choice(name=each.name, value=each.code) for each in available()[:25]]
)
async def _language_command(interaction: Interaction, language: str) -> None:
    await serve(interaction, SetLanguage(language))


@handle.register
async def _language(request: SetLanguage, context: Context) -> Reply:
    language = language_for(request.code)
    await actions.set_language(context.app, context.visit, language)
    done = Phrase("The daily post is now in {language}. Private messages follow each player's.")
    return notices.done(context.lang, done(language=language.name))


@handle.register
async def _threads(request: SetThreads, context: Context) -> Reply:
    channel_id = (await actions.settings(context.app, context.visit)).post_channel_id
    guild = context.interaction.guild
    obstacle = obstacle_to_threads(guild, channel_id) if guild and channel_id else None
    if request.enabled and obstacle:
        raise Refusal(NOTHING_CHANGED(cause=obstacle))
    await actions.set_threads(context.app, context.visit, request.enabled)
    on = Phrase("From the next close, each final post gets a thread.")
    return notices.done(
        context.lang, on if request.enabled else Phrase("Final posts get no thread.")
    )


@handle.register
async def _role(request: SetRole, context: Context) -> Reply:
    app, visit, lang = context.app, context.visit, context.lang
    purpose, role, server = request.purpose, request.role, await actions.settings(app, visit)
    if request.make:
        if role:
            raise Refusal(Phrase("Give a `role` or `make`, but not both."))
        return await handle(MakeRole(purpose), context)
    if role is None:
        await actions.set_role(app, visit, purpose, None)
        no_ping = Phrase("The post mentions no role, and I take back the one that I gave.")
        return notices.done(lang, no_ping if purpose is Purpose.PING else CHAMPIONS_OFF)
    admin = _manager_of_roles(context)
    if role >= admin.top_role and admin.id != admin.guild.owner_id:
        raise Refusal(Phrase("You can choose only a role that is below your own highest."))
    obstacles, ways_out = await check_role(lang, server, purpose, role)
    if obstacles:
        return Reply([text(tell(lang, NOTHING_CHANGED(cause=obstacles[0]))), *ways_out])
    await actions.set_role(app, visit, purpose, role.id)
    return notices.done(lang, *_role_is_set(server, purpose, role))


@handle.register
async def _make_role(request: MakeRole, context: Context) -> Reply:
    app, visit, purpose = context.app, context.visit, request.purpose
    actions.require_post(await actions.settings(app, visit))
    guild = _manager_of_roles(context).guild
    if obstacle := role_checks.obstacle_to_managing(guild):
        raise Refusal(NOTHING_CHANGED(cause=obstacle))
    role, is_new = await own_role(app, guild, purpose)
    server = await actions.settings(app, visit)
    await actions.set_role(app, visit, purpose, role.id)
    origin = (
        Phrase("I have made {role}, with no permissions.")
        if is_new
        else Phrase("I am using {role}, which I made earlier.")
    )
    warning = Phrase(
        "Don't let it into a channel that is hidden from me: I couldn't tell, and would go on "
        "giving it to members."
    )
    said = origin(role=Role(role.id)), warning, *_role_is_set(server, purpose, role)
    return notices.done(context.lang, *said)


async def check_role(
    lang: Language, server: Server, purpose: Purpose, role: discord.Role | None
) -> tuple[list[Phrase], list[Item]]:
    """Returns what stands in a role's way, and a button if our own role would get past it."""
    is_ping, obstacle = purpose is Purpose.PING, role_checks.obstacle_to_giving(role, server)
    label = lang.say("Make a ping role") if is_ping else lang.say("Make a champions' role")
    would_help = obstacle and not (role and role_checks.obstacle_to_managing(role.guild))
    found = [
        obstacle or (await role_checks.obstacle_of_two_factors(role) if role else None),
        role_checks.obstacle_to_pinging(role, server) if role and is_ping else None,
    ]
    return list(filter(None, found)), [row(button(label, MakeRole(purpose)))] if would_help else []


def _manager_of_roles(context: Context) -> discord.Member:
    """Requires Manage Roles, so that the bot gives no role that the admin couldn't."""
    admin = context.interaction.user
    if not (isinstance(admin, discord.Member) and admin.guild_permissions.manage_roles):
        raise Refusal(Phrase("Choosing a role needs the Manage Roles permission."))
    return admin


def _role_is_set(before: Server, purpose: Purpose, role: discord.Role) -> Iterator[Phrase]:
    if purpose is Purpose.CHAMPION:
        yield Phrase(
            "Each week's champions hold {role} for the next week, beginning with last week's."
        )(role=Role(role.id))
        return
    yield Phrase(
        "From the next day, the post mentions {role} once. "
        "Members join and leave it with a button there."
    )(role=Role(role.id))
    if before.ping_role_id not in (None, role.id):
        yield Phrase("Those who took the old role with that button are moved to this one.")
