"""A player who presses whatever the board in front of them offers, and tells the ledger."""

from bot.core.requests import read_custom_id
from bot.play import Resign
from bot.play.resigning import game_asked_about
from oddeven.notation import MOVES

from .boards import read_board
from .ledger import RESIGN


class Player:
    """Keeps one board, as a person would, and presses it again if a press seems to have failed."""

    def __init__(self, person, ledger, dice, *, resigns=0.0, wants_daily=False):
        self.person = person
        self.wants_daily = wants_daily
        self.presses = 0
        self._ledger, self._dice, self._resigns = ledger, dice, resigns

    @property
    def message(self):
        return self._ledger.latest.get(self.person.id)

    async def act(self):
        """One action, and its answer. Raises `Unanswered` if there is none."""
        board = self.message and read_board(self.message)
        if self.wants_daily or not board or board.revision is None:
            return await self._begin()
        action = self._ledger.ask(board, self._choose(board.actions))
        if action == RESIGN:
            return await self._resign(board)
        return await self._press(self.message, custom_id=board.actions[action])

    async def _begin(self):
        if self.wants_daily:
            answer = await self.person.slash("solitaire daily")
            for confirm in (each for each in answer.buttons if each.label == "Confirm"):
                self._ledger.given_up.add(game_asked_about(read_custom_id(confirm.custom_id)[1]))
                answer = await self._press(answer, "Confirm")
            self.wants_daily = False
            return answer
        if self.message and any(button.label == "New game" for button in self.message.buttons):
            return await self._press(self.message, "New game")
        return await self.person.slash("solitaire play")

    async def _resign(self, board):
        answer = await self._press(self.message, custom_id=Resign(board.game_id).custom_id)
        about = f":{board.game_id}.{board.revision}:"
        if any(about in b.custom_id for b in answer.buttons if b.label == "Confirm"):
            return await self._press(answer, "Confirm")
        # A late answer had left an old board in view, and the question is about a later one.
        return answer if read_board(answer) else await self.person.slash("solitaire play")

    async def _press(self, message, label=None, *, custom_id=None):
        self.presses += 1
        return await self.person.press(message, label, custom_id=custom_id)

    def _choose(self, actions):
        if self._dice.random() < self._resigns:
            return RESIGN
        if "undo" in actions and self._dice.random() < 0.03:
            return "undo"
        if last := next((each for each in ("finish", "play-out") if each in actions), None):
            return last
        choices = [action for action in ("take", "leave") if action in actions]
        if self._dice.random() < 0.8:
            return self._dice.choice([choices[0], *choices])
        return self._dice.choice([action for action in actions if action in MOVES])
