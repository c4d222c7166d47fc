"""What a finished review found, and the same as plain data, in no language."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

from oddeven.coaching.falls import Cause, Fall, Prospect
from oddeven.coaching.mistakes import LARGE, Mistake
from oddeven.game import Game
from oddeven.notation import MOVES
from oddeven.table import Status
from oddeven.wording import Phrase, Plural
from oddeven.wording.mistakes import MistakeKind
from oddeven.wording.moments import name_of_press, name_of_table

_IN_DANGER = 0.6

_CAUSES = {
    # Translators: {press} is like "taking 7♠", and {table} like "Pass 1, stock 30, 22/104".
    Cause.DECISION: Phrase("One move cut your chance from {before} to {after}: {press} ({table})."),
    # Translators: {mistake} names a kind of mistake, such as "Leaving a card that fits".
    Cause.RUN: Plural(
        "{mistake}, once, did most to cut your chance from {before} to {after}: {press} ({table}).",
        "{mistake}, {count} times, did most to cut your chance from {before} to {after}. The "
        "costliest: {press} ({table}).",
    ),
    Cause.RUN_AND_LUCK: Plural(
        "{mistake}, once, and bad luck cut your chance from {before} to {after}. The press: "
        "{press} ({table}).",
        "{mistake}, {count} times, and bad luck cut your chance from {before} to {after}. The "
        "costliest: {press} ({table}).",
    ),
    Cause.LUCK: Phrase("Bad luck cut your chance from {before} ({table}) to {after}."),
    Cause.PLAYED_ON: Phrase(
        "Your chance fell from {before} to {after} as the bot played on ({table}). That is not "
        "your mistake."
    ),
    Cause.UNSETTLED: Phrase(
        "Your chance fell from {before} to {after}. That may be luck, or a press against the "
        "hint: {press} ({table})."
    ),
}
_CANT_TELL_WHICH = Phrase(
    "Your chance fell from {before} ({table}) to {after}, but the coach can't tell at which move."
)


@dataclass(frozen=True, slots=True)
class Findings:
    game: Game
    accuracy: int
    """A score from 0 to 100 for the player's own moves."""
    prospects: tuple[Prospect, ...]
    mistakes: tuple[Mistake, ...]
    falls: tuple[Fall, ...]
    """Every fall of twenty points or more, in order of play."""
    commonest_mistake: MistakeKind | None

    @property
    def status(self) -> Status:
        return self.game.table.status

    @property
    def final_chance(self) -> float | None:
        """The chance at the game's last table, if it is known."""
        last = self.prospects[-1]
        return last.chance if last.move_count == len(self.game.moves) else None

    @property
    def deciding_fall(self) -> Fall | None:
        """The largest fall, unless the game was won or may well still have been."""
        if self.final_chance is None or self.final_chance >= LARGE:
            return None
        return max(reversed(self.falls), key=lambda fall: fall.size, default=None)

    @property
    def verdict(self) -> Phrase:
        """Says what decided the game."""
        if self.status is Status.WON:
            lowest = min(prospect.chance for prospect in self.prospects)
            if lowest >= _IN_DANGER:
                return Phrase("You won, and the game was never in real danger.")
            comeback = Phrase("You won, although your chance was once as low as {chance}.")
            return comeback(chance=lowest)
        if fall := self.deciding_fall:
            return self.explain(fall)
        if self.status is Status.LOST:
            return Phrase("The deal gave you little chance from the start.")
        if self.final_chance is None:
            return Phrase("The coach can't tell whether the game can still be won.")
        stopped = Phrase("The game stopped with your chance to win at {chance}.")
        return stopped(chance=self.final_chance)

    def explain(self, fall: Fall) -> Phrase:
        """Says what caused a fall. If a press had a part in it, it says which."""
        at = fall.costliest
        table = self.game.up_to(
            self.game.last_shown(fall.start.move_count) if at is None else at
        ).table
        phrase = (
            _CANT_TELL_WHICH
            if fall.cause is Cause.UNSETTLED and at is None
            else _CAUSES[fall.cause]
        )
        return phrase(
            before=fall.start.chance,
            after=fall.end.chance,
            mistake=fall.kind and fall.kind.phrase,
            count=fall.count,
            table=name_of_table(table),
            press=None if at is None else name_of_press(table, self.game.moves[at]),
        )

    def as_data(self) -> dict[str, Any]:
        """Returns the findings as JSON's own types."""
        return {
            "accuracy": self.accuracy,
            "commonest_mistake": self.commonest_mistake,
            "prospects": [_point(prospect) for prospect in self.prospects],
            "mistakes": [
                {
                    "move_count": mistake.move_count,
                    "played": str(mistake.played),
                    "better": str(mistake.better),
                    "kind": mistake.kind,
                    "chance_before": mistake.chance_before,
                    "chance_after": mistake.chance_after,
                }
                for mistake in self.mistakes
            ],
            "falls": [
                {
                    "start": _point(fall.start),
                    "end": _point(fall.end),
                    "cause": fall.cause,
                    "kind": fall.kind,
                    "count": fall.count,
                    "costliest": fall.costliest,
                }
                for fall in self.falls
            ],
        }

    @classmethod
    def from_data(cls, game: Game, data: Mapping[str, Any]) -> Self:
        """Undoes `as_data`. Other data raises `LookupError`, `TypeError` or `ValueError`."""
        mistakes = tuple(
            Mistake.of(
                game,
                each["move_count"],
                MOVES[each["better"]],
                float(each["chance_before"]),
                float(each["chance_after"]),
            )
            for each in data["mistakes"]
        )
        falls = tuple(
            Fall(
                Prospect(**each["start"]),
                Prospect(**each["end"]),
                Cause(each["cause"]),
                _kind(each["kind"]),
                each["count"],
                each["costliest"],
            )
            for each in data["falls"]
        )
        prospects = tuple(Prospect(**each) for each in data["prospects"])
        commonest = _kind(data["commonest_mistake"])
        return cls(game, data["accuracy"], prospects, mistakes, falls, commonest)


def _point(prospect: Prospect) -> dict[str, float]:
    return {"move_count": prospect.move_count, "chance": prospect.chance}


def _kind(code: str | None) -> MistakeKind | None:
    return None if code is None else MistakeKind(code)
