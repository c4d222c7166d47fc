"""What a finished review found, and the same as plain data, in no language."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

from oddeven.coaching.falls import LARGE, Cause, Fall, Prospect
from oddeven.coaching.mistakes import Mistake
from oddeven.game import Game
from oddeven.notation import MOVES
from oddeven.table import Status
from oddeven.wording import Phrase
from oddeven.wording.mistakes import MistakeKind

_IN_DANGER = 0.6


@dataclass(frozen=True, slots=True)
class Findings:
    status: Status
    accuracy: int
    """From 0 to 100. It falls with the odds that decisions gave up, and never with luck."""
    prospects: tuple[Prospect, ...]
    mistakes: tuple[Mistake, ...]
    falls: tuple[Fall, ...]
    """Every fall of twenty points or more, in order of play."""
    commonest_mistake: MistakeKind | None

    @property
    def deciding_fall(self) -> Fall | None:
        """The largest fall, unless the game was won or could well still have been."""
        if self.status is Status.WON or self.prospects[-1].chance >= LARGE:
            return None
        return max(reversed(self.falls), key=lambda fall: (fall.size, fall.count), default=None)

    @property
    def verdict(self) -> Phrase:
        """One sentence on what decided the game."""
        if self.status is Status.WON:
            lowest = min(prospect.chance for prospect in self.prospects)
            in_danger = lowest < _IN_DANGER
            return (
                Phrase("You won, although your chance was once as low as {chance}.")(
                    chance=max(lowest, 0.01)
                )
                if in_danger
                else Phrase("You won, and the game was never in real danger.")
            )
        if fall := self.deciding_fall:
            return fall.phrase
        if self.status is Status.LOST:
            return Phrase("The deal gave you little chance from the start.")
        return Phrase("The game stopped with your chance to win at {chance}.")(
            chance=self.prospects[-1].chance
        )

    def as_data(self) -> dict[str, Any]:
        """Fit for JSON."""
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
            )
            for each in data["falls"]
        )
        prospects = tuple(Prospect(**each) for each in data["prospects"])
        commonest = _kind(data["commonest_mistake"])
        return cls(game.table.status, data["accuracy"], prospects, mistakes, falls, commonest)


def _point(prospect: Prospect) -> dict[str, float]:
    return {"move_count": prospect.move_count, "chance": prospect.chance}


def _kind(code: str | None) -> MistakeKind | None:
    return None if code is None else MistakeKind(code)
