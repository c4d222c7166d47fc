"""A progress bar for work that takes seconds."""

from bot.chat.answering import Answer
from bot.chat.layouts.parts import text
from bot.chat.replies import Reply


class ProgressBar:
    """Shown at once, and edited at most `STEPS` times, well within Discord's rate limit."""

    STEPS = 5

    def __init__(self, answer: Answer, title: str) -> None:
        self._answer, self._title, self._shown = answer, title, -1

    async def __call__(self, done: float) -> None:
        steps = int(done * self.STEPS)
        if steps > self._shown:
            self._shown = steps
            bar = "▰" * steps + "▱" * (self.STEPS - steps)
            await self._answer.send(Reply([text(f"{self._title}… {bar}")]), interim=True)
