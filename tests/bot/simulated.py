"""The real bot on SimCord, and what a person sees of its messages."""

from datetime import datetime

import discord

from bot.core.settings import Settings
from bot.host.client import Oddeven
from oddeven.game import Game
from oddeven.notation import write_deal
from storage import dailies, games


def new_bot(db, **settings):
    return Oddeven(Settings(**{"shard_count": 1, "press_limit": 0, **settings}), db)


class Shown:
    """One version of a message."""

    def __init__(self, message):
        self.message = message
        self.id = message.id
        self.private = message.flags.ephemeral
        parts = list(_walk(message.components))
        self.text = "\n".join(p.content for p in parts if isinstance(p, discord.TextDisplay))
        self.rows = [p.children for p in parts if isinstance(p, discord.ActionRow)]
        self.buttons = [p for p in parts if isinstance(p, discord.Button)]
        self.labels = [button.label.replace("\ufe0e", "") for button in self.buttons]
        galleries = [p for p in parts if isinstance(p, discord.MediaGalleryComponent)]
        self.pictures = [item for gallery in galleries for item in gallery.items]
        self.words = self.text.replace("\ufe0e", "")

    def button(self, label):
        return self.buttons[self.labels.index(label)]

    def button_for(self, action):
        """The button that makes a move, a choice or an aid."""
        return next(b for b in self.buttons if b.custom_id.split(":")[3:4] == [str(action)])


def _walk(components):
    for component in components:
        yield component
        yield from _walk(getattr(component, "children", ()))


class Player:
    """A member in a channel or, without one, a user in a DM."""

    def __init__(self, world, actor, channel=None):
        self.world, self.actor, self.channel, self.id = world, actor, channel, actor.id

    def at(self, channel):
        return Player(self.world, self.actor, channel)

    def in_dm(self):
        return Player(self.world, self.actor.user)

    async def slash(self, name, **options):
        name = name if name.startswith("solitaire") else f"solitaire {name}"
        where = (self.channel,) if self.channel else ()
        return self._answer(await self.actor.slash(*where, name, **options))

    async def admin(self, name, **options):
        options = {key: getattr(value, "actor", value) for key, value in options.items()}
        reply = await self.slash(f"solitaire-admin {name}", **options)
        await self.world.wait(0.001)  # SimCord holds even a timer of no length until time moves
        return reply

    async def press(self, shown, button):
        button = shown.button(button) if isinstance(button, str) else button
        return self._answer(await self.actor.click(shown.message, custom_id=button.custom_id))

    async def choose(self, shown, values, custom_id):
        return self._answer(await self.actor.select(shown.message, values, custom_id=custom_id))

    async def prefer(self, **choices):
        panel = await self.slash("settings")
        for name, choice in choices.items():
            if name in ("deck", "language"):
                panel = await self.choose(panel, [choice], f"prefer:{name}:")
            else:
                wanted = f"prefer:{name}:{choice}"
                panel = await self.press(
                    panel, next(b for b in panel.buttons if b.custom_id == wanted)
                )

    async def deal(self, game):
        return await self.slash("new", deal=write_deal(game.deal))

    async def play(self, board, moves):
        for move in moves:
            board = await self.press(board, board.button_for(move))
        return board

    async def jump_to(self, game, count):
        """The board after `count` of a game's moves, without the presses."""
        await games.save_steps(self.world.db, await self.stored(), game.up_to(count))
        return await self.slash("play")

    async def win_daily(self):
        await self.slash("daily")
        stored = await self.stored()
        line = await dailies.winning_line(self.world.db, stored.daily.daily_id)
        board = await self.jump_to(Game(stored.game.deal, (line,)), len(line) - 1)
        return await self.play(board, line[-1:])

    async def resign(self):
        return await self.press(await self.slash("resign"), "Confirm")

    async def stored(self):
        return await games.current(self.world.db, self.id)

    def _answer(self, result):
        assert result.acknowledged
        self.last = result
        return Shown((result.followups[-1] if result.followups else result.response).message)


async def forge(world, player, custom_id, *beside):
    """Presses a button of the player's own making, on a public message of the bot's."""
    view = discord.ui.LayoutView()
    buttons = (discord.ui.Button(label="Forged", custom_id=each) for each in (custom_id, *beside))
    view.add_item(discord.ui.ActionRow(*buttons))
    view.stop()
    with world.env.time_context():
        message = await world.env.bot.get_channel(world.channel.id).send(view=view)
    answer = await player.press(Shown(message), "Forged")
    assert answer.id != message.id
    return answer


class World:
    def __init__(self, env, db):
        self.env, self.db = env, db
        self.guild = env.create_guild("Card room")
        self.channel = self.guild.create_text_channel("games")

    def member(self, name, *, admin=False, guild=None, channel=None):
        guild, roles = guild or self.guild, []
        if admin:
            permissions = discord.Permissions(manage_guild=True)
            roles.append(guild.create_role("Admins", permissions=permissions))
        user = self.env.create_user(name) if isinstance(name, str) else name
        return Player(self, guild.add_member(user, roles=roles), channel or self.channel)

    def posts(self, channel=None):
        """What everyone in the channel can see."""
        history = (channel or self.channel).history()
        return [Shown(message) for message in history if not message.flags.ephemeral]

    async def file(self, shown, index=0):
        return self.env.backend.cdn.get(shown.message.attachments[index].url)

    def stop_workers(self):
        self.env.bot.app.workers.close()

    async def restart(self, **settings):
        self.stop_workers()
        await self.env.restart_bot(new_bot(self.db, **settings))

    async def wait(self, seconds):
        await self.env.advance_time(seconds)

    async def wait_until(self, iso_time):
        await self.wait((datetime.fromisoformat(iso_time) - self.env.now()).total_seconds())

    async def down_until(self, iso_time):
        """The bot is off until then."""
        await self.env.restart_bot(
            discord.AutoShardedClient(intents=discord.Intents(guilds=True), shard_count=1)
        )
        await self.wait_until(iso_time)
        await self.env.restart_bot(new_bot(self.db))
