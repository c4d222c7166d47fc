"""Judging a move by what the player knew when it was made, and a game's moves as one number."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from oddeven.coaching.advice import Advice
from oddeven.coaching.chances import NOT_KNOWN, Chance, is_open
from oddeven.coaching.reasons import reasons
from oddeven.game import Game
from oddeven.moves import Move
from oddeven.table import Table
from oddeven.three_steps import Offer, steps_take
from oddeven.wording import Phrase, sentences
from oddeven.wording.mistakes import MistakeKind

WORTH_TELLING = 0.02
LARGE = 0.195
"""Twenty points, as they are shown."""
_CERTAIN = 3.0
"""Standard errors. Noise alone gets this far about once in 700 tries."""

_SMOOTHING = 0.03
"""Keeps the odds finite, and one stray sample near certainty from counting for much."""
_MOST_PER_DECISION = 1.5
_LEAST_IF_CARELESS = 0.3
"""The charge for going against both the steps and the coach, even if the game survives it."""
_CHARGE_PER_FACTOR_E = 2.5


@dataclass(frozen=True, slots=True)
class Mistake:
    move_count: int
    """The moves before it: it was made at ``game.up_to(move_count)``."""
    played: Move
    better: Move
    reasons: tuple[Phrase, ...]
    """Whole sentences in favour of `better`."""
    chance_before: float
    """The chance to win at the table where it was made."""
    chance_after: float
    """The chance to win at the table that `played` led to."""
    kind: MistakeKind

    @classmethod
    def of(cls, game: Game, move_count: int, better: Move, before: float, after: float) -> Self:
        table, played = game.up_to(move_count).table, game.moves[move_count]
        # The chance after a flip holds the luck of the card that it turned.
        other = Chance(after, after) if is_open(table) or played.is_play else NOT_KNOWN
        why = reasons(table, better, Advice(better.is_play, Chance(before, before), other))
        if better.is_play == played.is_play:
            named = Phrase("Play {card}.")(card=table.card_for(better))
            why = named, Phrase("That way, the game can be won.")
        return cls(move_count, played, better, why, before, after, kind_of(table, played))

    @property
    def why(self) -> str:
        """The reasons in English."""
        return sentences(self.reasons)

    @property
    def cost(self) -> float:
        return self.chance_before - self.chance_after


@dataclass(frozen=True, slots=True)
class Weighed:
    """A move, compared with the coach's advice for its table."""

    move_count: int
    own: bool
    """The player made it, and not the bot as it played on."""
    kind: MistakeKind
    """What it would be, as a mistake."""
    followed: bool
    by_steps: bool
    advice: Advice

    @classmethod
    def of(cls, game: Game, move_count: int, own: bool, advice: Advice) -> Self:
        table, played = game.up_to(move_count).table, game.moves[move_count]
        followed, by_steps = advice.decision == played.is_play, steps_take(table) == played.is_play
        return cls(move_count, own, kind_of(table, played), followed, by_steps, advice)

    @property
    def cost(self) -> float:
        """The chance that it gave up, as far as the searches were decided."""
        return 0.0 if self.followed else max(0.0, self.advice.chosen.low - self.advice.other.high)

    @property
    def most_cost(self) -> float:
        """The chance that it gave up if every undecided search went against it."""
        made = self.advice.towards(self.advice.decision == self.followed)
        if made.chosen.known is None or made.other.known is None:
            return made.other.high - made.chosen.low
        return self.cost

    @property
    def is_clearly_costly(self) -> bool:
        """Whether the cost is beyond noise, or large: solved guesses are too few to tell."""
        return self.cost >= max(WORTH_TELLING, min(_CERTAIN * self.advice.error, LARGE))


def kind_of(table: Table, played: Move) -> MistakeKind:
    top = table.waste_top
    if not played.is_play:
        return MistakeKind.MISSED_FIT if table.fits(top) else MistakeKind.PASSED_OVER
    if not table.stock_size and not table.can_redeal:
        return MistakeKind.TOO_SOON
    if top is None:
        return MistakeKind.UNSEEN_CARD
    if not table.needs(top):
        return MistakeKind.TOO_SOON
    if top in table.reserve:
        return MistakeKind.TWIN
    by_step = {None: MistakeKind.SLOT_NEEDED, 3: MistakeKind.TWIN_TO_COME}
    return by_step.get(Offer.on(table).left_by, MistakeKind.FAR_CARD)


def accuracy(moves: Iterable[Weighed]) -> int:
    """Scores the player's own moves from 0 to 100, by how far each cut the odds of winning.

    In odds, 98% to 96% weighs about as much as 60% to 52%, so a careless move costs much the same
    whether the cards have been kind or not. No move makes up for another.
    """
    total = 0.0
    for each in moves:
        if each.own and not each.followed:
            charge = _log_odds(each.advice.chosen.low) - _log_odds(each.advice.other.high)
            total += min(
                max(charge, 0 if each.by_steps else _LEAST_IF_CARELESS), _MOST_PER_DECISION
            )
    return round(100 * math.exp(-total / _CHARGE_PER_FACTOR_E))


def _log_odds(chance: float) -> float:
    return math.log((chance + _SMOOTHING) / (1 - chance + _SMOOTHING))
