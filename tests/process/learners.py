"""A player who takes the course and then solves puzzles, and remembers what they were shown."""

from bot.core.requests import read_custom_id
from bot.practice import LessonPress, PuzzlePress
from bot.practice.ratings import FIRST
from oddeven.practice.course import FIRST_COURSE

from .inspection import query


class Learner:
    def __init__(self, person, dice):
        self.person, self.presses, self.message = person, 0, None
        self._dice, self._step, self._revisions = dice, 0, {}

    async def act(self):
        """One action, and its answer. Raises `Unanswered` if there is none."""
        live = [b.custom_id for b in self.message.buttons if not b.disabled] if self.message else []
        if not live:
            command = "learn" if self._step < len(FIRST_COURSE) else "puzzle"
            return self._see(await self.person.slash(f"solitaire {command}"))
        if "puzzle" in live:
            live = ["puzzle"]
        self.presses += 1
        return self._see(await self.person.press(self.message, custom_id=self._dice.choice(live)))

    def discrepancies(self, database):
        sql = "SELECT course_step, rating FROM learners WHERE user_id = ?"
        ((step, rating),) = query(database, sql, self.person.id) or [(0, None)]
        sql = "SELECT id, revision, rating_change FROM puzzles WHERE user_id = ?"
        puzzles = query(database, sql, self.person.id)
        if step < self._step:
            yield f"step {self._step} of the course was shown, and lost"
        if (rating or FIRST.value) != FIRST.value + sum(change or 0 for *_, change in puzzles):
            yield f"a rating of {rating} is not the sum of its puzzles"
        stored = {puzzle_id: revision for puzzle_id, revision, _ in puzzles}
        for puzzle_id, revision in self._revisions.items():
            if stored.get(puzzle_id, -1) < revision:
                yield f"revision {revision} of puzzle {puzzle_id} was shown, and lost"

    def _see(self, message):
        self.message = message
        for button in message.buttons:
            match read_custom_id(button.custom_id):
                case LessonPress(step=step, course=0), _:
                    self._step = max(self._step, step)
                case PuzzlePress(puzzle_id, revision), _:
                    self._revisions[puzzle_id] = max(self._revisions.get(puzzle_id, 0), revision)
