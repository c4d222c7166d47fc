"""Simulated players. They go by the buttons alone, so they can play any bot that shows a board."""

import asyncio
import random
import time
from collections.abc import Awaitable, Sequence
from itertools import chain
from typing import NamedTuple

from oddeven.grading import Difficulty, graded_deal
from oddeven.notation import write_deal
from tests.loopback import Loopback
from tests.loopback.messages import Message
from tests.loopback.people import Person

_CARD_BUTTONS = 10
"""The reserve's nine and the waste's, with which a board begins."""


class Press(NamedTuple):
    sent_at: float
    """By `time.monotonic`."""
    seconds: float
    """From its dispatch on the gateway until Discord has the whole answer."""


class Player:
    """Plays whatever fits, game after game. `number` decides the player's habits and deals.

    One player in three begins with the daily, and one in two uses Skip and Finish. Of the other
    deals, half are plain shuffles, and half are ones that this way of playing wins.
    """

    def __init__(self, person: Person, number: int) -> None:
        self.person = person
        self.board: Message = None
        self.presses = 0
        self.games_ended = 0
        self.begins_with_daily = number % 3 == 0
        self._turns = ("Skip", "Redeal") if number % 2 else ("Flip", "Redeal")
        self._finishes = bool(number % 2)
        self._random = random.Random(number)

    @property
    def is_playing(self) -> bool:
        return self.board is not None and self.board.buttons[0].label != "New game"

    async def deal(self) -> None:
        if self.begins_with_daily and self.board is None:
            self.board = await self.person.slash("solitaire daily")
        else:
            grade = self._random.choice((Difficulty.EASY, Difficulty.RANDOM))
            cards = write_deal(graded_deal(grade, self._random).deal)
            self.board = await self.person.slash("solitaire new", deal=cards)

    async def press(self) -> Press:
        """The next move, in a new game if the last has ended."""
        if not self.is_playing:
            await self.deal()
        interaction = self.person.press(self.board, custom_id=self._choose())
        answer = await interaction
        if answer.id != self.board.id:
            raise RuntimeError(f"a press was refused: {answer.text}")
        self.board = answer
        self.presses += 1
        self.games_ended += not self.is_playing
        return Press(interaction.sent_at, interaction.latency)

    def _choose(self) -> str:
        buttons = self.board.buttons
        wishes = chain(
            (button for button in buttons if self._finishes and button.label == "Finish"),
            buttons[:_CARD_BUTTONS],
            (button for button in buttons if button.label in self._turns),
        )
        return str(next(button.custom_id for button in wishes if not button.disabled))


def gather_players(discord: Loopback, count: int) -> list[Player]:
    """Each in a server of their own, so that no two share a deal, not even the daily."""
    people = (discord.person(f"Player {n}", discord.add_guild().channel) for n in range(count))
    return [Player(person, number) for number, person in enumerate(people)]


async def deal_to(players: Sequence[Player]) -> None:
    for player in players:
        await player.deal()


async def flat_out(players: Sequence[Player], each: int) -> tuple[list[Press], float]:
    """All press at once, and again as soon as answered. Also gives the seconds that it took."""

    async def play(player: Player) -> list[Press]:
        return [await player.press() for _ in range(each)]

    start = time.monotonic()
    presses = await asyncio.gather(*map(play, players))
    return list(chain.from_iterable(presses)), time.monotonic() - start


async def at_leisure(players: Sequence[Player], meanwhile: Awaitable[object]) -> list[Press]:
    """Each presses about once a second, for as long as `meanwhile` takes."""
    waited_for = asyncio.ensure_future(meanwhile)
    presses = []

    async def play(player: Player) -> None:
        while True:
            await asyncio.wait([waited_for], timeout=random.uniform(0, 2))
            if waited_for.done():
                return
            presses.append(await player.press())

    await asyncio.gather(waited_for, *map(play, players))
    return presses
