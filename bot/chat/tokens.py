"""Interactions' tokens, which can edit a public message where the bot itself may not.

They are held only in memory, and only for as long as Discord honours them.
"""

import time

from bot.chat.responses import Answer

LAST_SECONDS = 14 * 60
"""Discord allows 15 minutes from the interaction."""


class Tokens:
    def __init__(self) -> None:
        self._held: dict[int, tuple[Answer, float]] = {}
        """Each answer and its expiry, by message id, the oldest first."""

    def keep(self, answer: Answer) -> None:
        self.drop(answer.id)
        self._held[answer.id] = answer, time.monotonic() + LAST_SECONDS
        while not self.answer(oldest := next(iter(self._held))):
            self.drop(oldest)

    def drop(self, message_id: int) -> None:
        self._held.pop(message_id, None)

    def answer(self, message_id: int | None) -> Answer | None:
        """Returns the message in a form whose `edit` uses a token, if one is still good."""
        answer, lasts_until = self._held.get(message_id or 0, (None, 0))
        return answer if lasts_until > time.monotonic() else None
