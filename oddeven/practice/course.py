"""The two courses: set-up tables, played with Take and Leave, and a few words for each press."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum

from oddeven.cards import Card
from oddeven.changes import Change, change_from
from oddeven.choices import Choice, press
from oddeven.coaching.reasons import by_the_steps
from oddeven.moves import Move
from oddeven.notation import CARDS
from oddeven.position import Position
from oddeven.table import Table
from oddeven.three_steps import COUNT_BURIED, RULE, WAIT_FOR_TWIN, Offer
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
        # Translators: {reason} is a sentence such as "Step 3: its twin is to come."
        take, leave = Phrase("{reason} So take {card}."), Phrase("{reason} So leave {card}.")
        offer = Offer.on(table)
        phrase = take if self.wanted is Choice.TAKE else leave
        return phrase(reason=by_the_steps(offer), card=offer.card)


def _cards(codes: str) -> tuple[Card, ...]:
    return tuple(CARDS[code] for code in codes.split())


def _position(heights: str, reserve: str, waste: str, stock: str = "") -> Position:
    """`heights` are odd and even for each suit. The cards not named follow `stock`, in order."""
    piles = tuple(map(int, heights.split()))
    table = Table(_cards(reserve), _cards(waste), piles, 0, redeals_left=1)
    rest = Counter(table.unseen_cards()) - Counter(_cards(stock))
    cards = (*_cards(stock), *rest.elements())
    return Position(replace(table, stock_size=len(cards)), cards)


def _second_pass(heights: str, reserve: str, waste: str, stock: str) -> Position:
    piles, cards = tuple(map(int, heights.split())), _cards(stock)
    return Position(Table(_cards(reserve), _cards(waste), piles, len(cards), 0, cards), cards)


def _lesson(
    title: Phrase, position: Position, *steps: tuple[Phrase, Choice | Press]
) -> Iterator[CourseStep]:
    change = Change()
    for says, wanted in steps:
        yield CourseStep(title, position, change, says, wanted)
        if isinstance(wanted, Choice):
            moves = press(position, wanted)
            position, change = position.after(moves), change_from(position, moves)


FIRST_COURSE = (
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

SECOND_COURSE = (
    *_lesson(
        Phrase("Step 2: buried cards"),
        _second_pass(
            "7 6 7 5 6 6 8 5",
            "QS 7D TD AH 3D QS 8C 7C AS",
            "6C QD JC KD 9S 6H 4C KS TC",
            "8S 9H JD 6S 9C 3C 4H KH QC 7S 4S KH 3H TH 7H QD 6D QH 2C 2H 8D TS KC JS 5S 5H 2D 4D "
            "9D AC JH 3S 5D AD 5C 8H",
        ),
        (
            # Translators: {step} is the sentence "Count each buried card that it needs as two."
            Phrase(
                "A buried card is slow to come back. **{step}** Step 1 would take 10♣, but two of "
                "its three are buried. What now?"
            )(step=COUNT_BURIED),
            Choice.LEAVE,
        ),
        (Phrase("Right: taking it would have lost this game. What about 8♠?"), Choice.TAKE),
        (Phrase("That uncovered 10♣, and you have a slot fewer. What now?"), Choice.LEAVE),
        (Phrase("Right. You kept your slots for cards that go up soon."), Press.NEXT),
    ),
    *_lesson(
        Phrase("Step 3: twins"),
        _second_pass(
            "3 3 8 6 4 7 6 6",
            "KC QD 9C TD 7D KD 6D KS 3D",
            "6H 5C 4C JC",
            "5H 5S 9S QH AD 8D KH 9H 7H KH AC 8C 9H JH 7S 7C 6C AS 7C 3H 3S QC JS 4D TC 5D 9C TH "
            "TC 2S JH QS 8C 8S 8H TS KC 9D QC 3C 4S 2H JD 4H 2C JC KS 6S",
        ),
        (
            # Translators: {step} is the sentence "In the second pass, leave a card whose twin…".
            Phrase("Every card has a **twin**, its other copy. **{step}** What about J♣?")(
                step=WAIT_FOR_TWIN
            ),
            Choice.LEAVE,
        ),
        (
            Phrase(
                "Right: taking it would have lost this game. The twin of 5♥ is already up, so "
                "count as usual."
            ),
            Choice.TAKE,
        ),
        (Phrase("And Q♥?"), Choice.LEAVE),
        (Phrase("The three steps have won it. Press **Finish**."), Press.FINISH),
    ),
)

COURSES = (FIRST_COURSE, SECOND_COURSE)
