"""Simulated players. They go by the buttons alone, so they can play any bot that shows a board."""

import asyncio
import random
import time
from collections.abc import Awaitable, Sequence
from itertools import chain

from oddeven.cards import shuffled_deal
from oddeven.notation import MOVES, write_deal
from tests.loopback import Loopback
from tests.loopback.messages import Message
from tests.loopback.people import Person

_PLAYS = [token for token, move in MOVES.items() if move.is_play]
_WISHES = ("finish", "play-out", "take", *_PLAYS, "leave", "f", "r")


def live_actions(board: Message) -> dict[str, str]:
    """The custom_id of each button that carries a game on, by its action."""
    ids = [button.custom_id or "" for button in board.buttons if not button.disabled]
    actions = {each.split(":")[3]: each for each in ids if each.startswith("act:")}
    return {wish: actions[wish] for wish in _WISHES if wish in actions}


class Player:
    """A player plays whatever fits, game after game, on deals that `number` seeds."""

    def __init__(self, person: Person, number: int) -> None:
        self.person = person
        self.board: Message = None
        self._begins_with_daily = number % 3 == 2
        self._dice = random.Random(number)

    async def deal(self) -> None:
        if self._begins_with_daily and self.board is None:
            self.board = await self.person.slash("solitaire daily")
        else:
            cards = write_deal(shuffled_deal(self._dice))
            self.board = await self.person.slash("solitaire new", deal=cards)

    async def press(self) -> float:
        """Returns the seconds from the press's dispatch until Discord had the whole answer."""
        if not (self.board and live_actions(self.board)):
            await self.deal()
        custom_id, *_ = live_actions(self.board).values()
        answer = await (interaction := self.person.press(self.board, custom_id=custom_id))
        if answer.id != self.board.id:
            raise RuntimeError(f"a press was refused: {answer.text}")
        self.board = answer
        return float(interaction.latency)


def gather_players(discord: Loopback, count: int) -> list[Player]:
    """Each has a server of their own, so that no two share a deal, not even the daily."""
    people = (discord.person(f"Player {n}", discord.add_guild().channel) for n in range(count))
    return [Player(person, number) for number, person in enumerate(people)]


async def one_at_a_time(players: Sequence[Player]) -> list[float]:
    return [await player.press() for player in players]


async def flat_out(players: Sequence[Player], each: int) -> tuple[list[float], float]:
    """All press at once, and again as soon as answered. Also returns the seconds that it took."""
    start = time.monotonic()
    presses = await asyncio.gather(*(one_at_a_time([player] * each) for player in players))
    return list(chain.from_iterable(presses)), time.monotonic() - start


async def at_leisure(players: Sequence[Player], meanwhile: Awaitable[object]) -> list[float]:
    """Each presses about once a second while `meanwhile` lasts. There is at least one press."""
    waited_for, dice = asyncio.ensure_future(meanwhile), random.Random(0)
    presses: list[float] = []

    async def play(player: Player) -> None:
        while True:
            await asyncio.wait([waited_for], timeout=dice.uniform(0, 2))
            if waited_for.done() and presses:
                return
            presses.append(await player.press())

    await asyncio.gather(waited_for, *map(play, players))
    return presses
