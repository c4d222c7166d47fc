"""Resetting games and standings, and hiding members."""

import discord
from discord import Interaction
from discord.app_commands import describe, locale_str

from bot.admin import Admin, AdminRequest, Exclude, Reset, ResetDaily, resetting
from bot.chat import notices
from bot.chat.commands import solitaire_admin
from bot.chat.interactions import Context, handle, serve
from bot.chat.replies import Reply
from bot.core.facts import Member
from oddeven.wording import Phrase
from storage.games import State

_COUNTS_AS_WON = Phrase("{member} had Finish on offer, so their game has ended as a win.")


@solitaire_admin.command(
    name="reset",
    description=locale_str(
        "Clear a member's game, if it began in this server; asks first if it is the daily"
    ),
)
@describe(member=locale_str("Whose game to clear"))
async def _reset_command(interaction: Interaction, member: discord.User) -> None:
    await serve(interaction, Reset(member.id))


@solitaire_admin.command(
    name="reset-daily",
    description=locale_str("End a member's attempt at today's deal, and give them an unranked one"),
)
@describe(member=locale_str("Who gets another attempt"))
async def _reset_daily_command(interaction: Interaction, member: discord.User) -> None:
    await serve(interaction, ResetDaily(member.id))


solitaire_admin.offer(
    "reset-all",
    locale_str("Clear every game in progress that began in this server; asks first"),
    Admin(AdminRequest.RESET_ALL),
)
solitaire_admin.offer(
    "reset-leaderboard",
    locale_str("Clear this server's standings and streaks; asks first"),
    Admin(AdminRequest.RESET_LEADERBOARD),
)


@solitaire_admin.command(
    name="exclude", description=locale_str("Hide a member from the leaderboards")
)
@describe(member=locale_str("Whom to hide"))
async def _exclude_command(interaction: Interaction, member: discord.User) -> None:
    await serve(interaction, Exclude(member.id, excluded=True))


@solitaire_admin.command(
    name="include", description=locale_str("Show a hidden member on the leaderboards again")
)
@describe(member=locale_str("Whom to show again"))
async def _include_command(interaction: Interaction, member: discord.User) -> None:
    await serve(interaction, Exclude(member.id, excluded=False))


@handle.register
async def _reset(request: Reset, context: Context) -> Reply:
    state = await resetting.reset(context.app, context.visit, request.member_id, context.consent)
    if state is State.WON:
        return notices.done(context.lang, _COUNTS_AS_WON(member=Member(request.member_id)))
    done = (
        Phrase(
            "The game of {member} has been cleared, and their attempt at today's daily is spent. "
            "`reset-daily` gives them another."
        )
        if context.consent
        else Phrase("The game of {member} has been cleared. No loss is counted.")
    )
    return notices.done(context.lang, done(member=Member(request.member_id)))


@handle.register
async def _reset_daily(request: ResetDaily, context: Context) -> Reply:
    state = await resetting.reset_daily(
        context.app, context.visit, request.member_id, context.consent
    )
    done = [
        Phrase(
            "{member} can try today's deal again, and will be told at their next press or command "
            "here. The retry is listed, without a rank."
        )(member=Member(request.member_id))
    ]
    if state is State.WON:
        done.append(_COUNTS_AS_WON(member=Member(request.member_id)))
    elif state:
        done.append(Phrase("The attempt that they were playing has ended, at its score so far."))
    return notices.done(context.lang, *done)


@handle.register
async def _exclude(request: Exclude, context: Context) -> Reply:
    member_id, excluded = request.member_id, request.excluded
    was_champion = await resetting.set_excluded(context.app, context.visit, member_id, excluded)
    done = (
        Phrase("{member} is hidden from the leaderboards, and can still play.")
        if excluded
        else Phrase("{member} is on the leaderboards again.")
    )
    cost = [Phrase("They lose the champions' role.")] if was_champion else []
    return notices.done(context.lang, done(member=Member(member_id)), *cost)
