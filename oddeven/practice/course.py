"""The course: six tables, and on each a few presses with a sentence or two."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum

from oddeven import pacing
from oddeven.cards import Card
from oddeven.game import Change, Step, change_from
from oddeven.moves import FLIP, PLAY_WASTE, REDEAL, Move
from oddeven.notation import CARDS
from oddeven.position import Position
from oddeven.table import Table
from oddeven.typed import read_play
from oddeven.wording import Phrase
from oddeven.wording import course as words


class Press(StrEnum):
    SKIP = "skip"
    FINISH = "finish"
    NEXT = "next"
    """On to the next table."""


@dataclass(frozen=True, slots=True)
class CourseStep:
    title: Phrase
    position: Position
    change: Change
    """What the press before it did."""
    says: Phrase
    wanted: Move | Press
    if_wrong: Phrase

    def why_not(self, pressed: Move | Press) -> Phrase:
        """Raises `IllegalMoveError` if it is the rules that forbid it."""
        table = self.position.table
        if isinstance(pressed, Move):
            self.position.play(pressed)
        if (pressed, self.wanted) in ((FLIP, Press.SKIP), (Press.SKIP, FLIP)):
            return words.TRY_SKIP if pressed == FLIP else words.TRY_FLIP
        return self.if_wrong(card=table.waste_top)


def _cards(codes: str) -> tuple[Card, ...]:
    return tuple(CARDS[code] for code in codes.split())


def _position(heights: str, reserve: str, waste: str = "", stock: str = "") -> Position:
    """`heights` are odd and even for each suit. The cards not named follow `stock`, in order."""
    piles = tuple(map(int, heights.split()))
    table = Table(_cards(reserve), _cards(waste), piles, 0, redeals_left=1)
    rest = Counter(table.unseen_cards()) - Counter(_cards(stock))
    cards = (*_cards(stock), *rest.elements())
    return Position(replace(table, stock_size=len(cards)), cards)


def _moves(position: Position, wanted: Move | Press) -> Step:
    if isinstance(wanted, Move):
        return (wanted,)
    if wanted is Press.SKIP:
        return pacing.skip(position, pacing.Pace.CLASSIC)
    return pacing.finish(position) or ()


def _lesson(
    title: Phrase,
    position: Position,
    *steps: tuple[Phrase, str | Move | Press, Phrase],
    ending: Phrase | None = None,
) -> Iterator[CourseStep]:
    change = Change()
    for says, wanted, if_wrong in steps:
        if not isinstance(wanted, Move | Press):
            wanted = read_play(wanted, position.table)
        yield CourseStep(title, position, change, says, wanted, if_wrong)
        moves = _moves(position, wanted)
        position, change = position.after(moves), change_from(position, moves)
    if ending:
        yield CourseStep(title, position, change, ending, Press.NEXT, ending)


COURSE = (
    *_lesson(
        words.BUILDING,
        _position("0 0 0 0 0 0 0 0", "AH 9C 3H JD 8S KC 7D QS TC", stock="9D 2H JS"),
        (words.START_ODD, "AH", words.A_CARD_FITS),
        (words.NEXT_ODD, "3H", words.A_CARD_FITS),
        (words.START_EVEN, "2H", words.A_CARD_FITS),
        ending=words.BUILT,
    ),
    *_lesson(
        words.WRAPPING,
        _position("6 2 1 1 1 6 2 1", "JD KC 9H TS 2C KD QS 9D JH", stock="KS AH JS"),
        (words.UP_TO_KING, "KC", words.A_CARD_FITS),
        (words.WRAP_ODD, "2C", words.A_CARD_FITS),
        (words.WRAP_EVEN, "AH", words.A_CARD_FITS),
        ending=words.WRAPPED,
    ),
    *_lesson(
        words.REFILLING,
        _position("1 1 1 0 0 1 1 0", "JC 9H TS KD 4D QC 9S JH KS", "6D", "2D QH"),
        (words.FIRST_FLIP, FLIP, words.A_CARD_FITS),
        (words.PLAY_THE_WASTE, PLAY_WASTE, words.A_CARD_FITS),
        (words.WATCH_THE_REFILL, "4D", words.A_CARD_FITS),
        (words.PLAY_THE_REFILL, "6D", words.A_CARD_FITS),
        ending=words.REFILLED,
    ),
    *_lesson(
        words.HOLDING,
        _position("1 1 1 0 0 1 1 0", "JC TS KD 3S QC JS JH KS TD", "QD", "9H KC QS 3H AH"),
        (words.HOLD, FLIP, words.WOULD_BLOCK),
        (words.USE_SKIP, Press.SKIP, words.WOULD_BLOCK),
        (words.SPEND, "3S", words.WOULD_BURY),
        (words.FLIP_ON, FLIP, words.A_CARD_FITS),
        (words.FREE_AGAIN, PLAY_WASTE, words.A_CARD_FITS),
        ending=words.HELD,
    ),
    *_lesson(
        words.CHAINS,
        _position("0 1 1 0 1 1 1 0", "3S 5S JC 4D KH QC JH TS KD", "QH 4D", "7S 3C"),
        (words.LEAVE_THE_TWIN, FLIP, words.TWIN_WOULD_WAIT),
        (words.TAKE_THE_CHAIN, "3S", words.WOULD_BURY),
        (words.TWIN_AGAIN, FLIP, words.TWIN_WOULD_WAIT),
        (words.YOUR_CALL, "5S", words.WOULD_BURY),
        ending=words.CHAINED,
    ),
    *_lesson(
        words.SECOND_PASS,
        _position("13 13 13 13 5 13 13 6", "JH 9S QH KS KH 8H 7S TH JS", "5S 2H AS 3S 4H 6H"),
        (words.REDEAL, REDEAL, words.WOULD_NEED_TOO_MANY),
        (words.SEE_AHEAD, FLIP, words.WOULD_BE_BLIND),
        (words.BE_BOLDER, "JH", words.WOULD_BURY),
        (words.FINISH, Press.FINISH, words.TRY_FINISH),
    ),
)
