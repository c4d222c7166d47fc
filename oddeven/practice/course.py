"""The course: three tables, played with Take and Leave, and a sentence or two for each press."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum

from oddeven.cards import Card
from oddeven.choices import Choice, press
from oddeven.game import Change, change_from
from oddeven.moves import Move
from oddeven.notation import CARDS
from oddeven.position import Position
from oddeven.strategies import RULE
from oddeven.table import Table
from oddeven.wording import Phrase


class Press(StrEnum):
    FINISH = "finish"
    NEXT = "next"
    """Goes on to the next table."""


@dataclass(frozen=True, slots=True)
class CourseStep:
    title: Phrase
    position: Position
    change: Change
    """What the press before it did."""
    says: Phrase
    wanted: Choice | Press

    def why_not(self, pressed: Choice | Move | Press) -> Phrase:
        """What to tell a learner who pressed something other than `wanted`."""
        table = self.position.table
        if isinstance(self.wanted, Press) or isinstance(pressed, Press | Move):
            return Phrase("This step asks for another button.")
        assert table.waste_top is not None
        if self.wanted is Choice.TAKE:
            phrase = Phrase("Needs: {needs}. Free slots: {free}. That is enough, so take {card}.")
        else:
            phrase = Phrase("Needs: {needs}. Free slots: {free}. That is too few, so leave {card}.")
        needs = len(table.needs(table.waste_top))
        return phrase(card=table.waste_top, needs=needs, free=table.free_slots)


def _cards(codes: str) -> tuple[Card, ...]:
    return tuple(CARDS[code] for code in codes.split())


def _position(heights: str, reserve: str, waste: str, stock: str = "") -> Position:
    """`heights` are odd and even for each suit. The cards not named follow `stock`, in order."""
    piles = tuple(map(int, heights.split()))
    table = Table(_cards(reserve), _cards(waste), piles, 0, redeals_left=1)
    rest = Counter(table.unseen_cards()) - Counter(_cards(stock))
    cards = (*_cards(stock), *rest.elements())
    return Position(replace(table, stock_size=len(cards)), cards)


def _lesson(
    title: Phrase, position: Position, *steps: tuple[Phrase, Choice | Press]
) -> Iterator[CourseStep]:
    change = Change()
    for says, wanted in steps:
        yield CourseStep(title, position, change, says, wanted)
        if isinstance(wanted, Choice):
            moves = press(position, wanted)
            position, change = position.after(moves), change_from(position, moves)


COURSE = (
    *_lesson(
        Phrase("Take or leave"),
        _position(
            "0 0 0 0 0 0 0 0",
            "JC QD 5H KC 9D QS 4C JH JS",
            "AH",
            "3H 2H 4H 5C QH 3S AS 6D KD 2C 5D 8C",
        ),
        (
            Phrase(
                "Put all 104 cards up on the piles to win. Each suit has two, built by twos: "
                "A, 3, 5 and 2, 4, 6. **Take** A♥."
            ),
            Choice.TAKE,
        ),
        (
            Phrase(
                "The nine cards are your **reserve**. 5♥ fits, so it counts as a **free slot**. "
                "5♣ **needs** two other cards to go up first, so **leave** it."
            ),
            Choice.LEAVE,
        ),
        (
            Phrase("3♠ needs only A♠. **Take** it: 5♥ goes up, and 3♠ refills its slot."),
            Choice.TAKE,
        ),
        (
            # Translators: {rule} is the sentence "Take a card if it needs no more cards than…".
            Phrase("A♠ came, so 3♠ is a free slot now. **{rule}** What about 6♦?")(rule=RULE),
            Choice.LEAVE,
        ),
        (Phrase("Right. Now you have two free slots. What about 5♦?"), Choice.TAKE),
        (Phrase("Right again. The cards that you leave pile up in the **waste**."), Press.NEXT),
    ),
    *_lesson(
        Phrase("Wrapping round"),
        _position("6 2 1 1 1 6 2 1", "JD QC 9H TS 5S KD QS 9D JH", "2C", "KC AH 8S"),
        (
            Phrase(
                "Piles wrap round: after the king comes 2, and after the queen the ace. So 2♣ "
                "needs only K♣."
            ),
            Choice.TAKE,
        ),
        (Phrase("K♣ went up, so 2♣ fits. A♥ went onto Q♥. A full pile has 13 cards."), Press.NEXT),
    ),
    *_lesson(
        Phrase("The second pass"),
        _position(
            "9 13 13 6 13 8 6 13",
            "KD 8S 6C TS JD JH 9D QS 6S",
            "AD 2S 4S 5D 7D TC 8C KS 9H KH 5H 3D 7H QC",
        ),
        (
            Phrase(
                "The stock is empty, and Q♣ needs too much. Leaving it **redeals**: the waste "
                "becomes the stock, once a game."
            ),
            Choice.LEAVE,
        ),
        (
            Phrase("The cards come in the same order, so you see the next ones. What about 2♠?"),
            Choice.TAKE,
        ),
        (Phrase("And 7♦?"), Choice.LEAVE),
        (
            Phrase("When playing whatever fits would win, **Finish** appears and does the rest."),
            Press.FINISH,
        ),
    ),
)
