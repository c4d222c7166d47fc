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
            return (
                Phrase("That would do, but try Skip.")
                if pressed == FLIP
                else Phrase("Skip may turn several cards. Here, turn just one with Flip.")
            )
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


_A_CARD_FITS = Phrase("Not now: this step is about a card that fits.")
_WOULD_BLOCK = Phrase("That would take in {card}, which would block the slot for a long time.")
_WOULD_BURY = Phrase("That would bury {card}, which is worth taking.")
_TWIN_WOULD_WAIT = Phrase("That would take in a twin, and only one of the two can go up soon.")

COURSE = (
    *_lesson(
        Phrase("Building by twos"),
        _position("0 0 0 0 0 0 0 0", "AH 9C 3H JD 8S KC 7D QS TC", stock="9D 2H JS"),
        (
            Phrase(
                "You win by putting all 104 cards up on the piles. Each suit has an odd pile, "
                "which starts with its ace: press **A♥**."
            ),
            "AH",
            _A_CARD_FITS,
        ),
        (
            Phrase("Piles build by twos: A, 3, 5, 7. Play the heart that fits now."),
            "3H",
            _A_CARD_FITS,
        ),
        (
            Phrase("Each suit also has an even pile: 2, 4, 6, 8. Start the one for hearts."),
            "2H",
            _A_CARD_FITS,
        ),
        ending=Phrase(
            "The nine cards on the left are the **reserve**. Yellow means that a card fits a pile."
        ),
    ),
    *_lesson(
        Phrase("Wrapping round"),
        _position("6 2 1 1 1 6 2 1", "JD KC 9H TS 2C KD QS 9D JH", stock="KS AH JS"),
        (
            Phrase("The odd pile of clubs has reached the jack. Play what comes next."),
            "KC",
            _A_CARD_FITS,
        ),
        (
            Phrase("After the king, an odd pile wraps round to 2, and goes on by twos."),
            "2C",
            _A_CARD_FITS,
        ),
        (Phrase("An even pile wraps too: after the queen comes the ace."), "AH", _A_CARD_FITS),
        ending=Phrase(
            "Each pile ends with 13 cards. You needn't count: beside it is the card it wants."
        ),
    ),
    *_lesson(
        Phrase("The refill"),
        _position("1 1 1 0 0 1 1 0", "JC 9H TS KD 4D QC 9S JH KS", "6D", "2D QH"),
        (
            Phrase("Nothing fits. **Flip** turns a card from the stock onto the **waste**."),
            FLIP,
            _A_CARD_FITS,
        ),
        (Phrase("The waste's top card can go up too. Play it."), PLAY_WASTE, _A_CARD_FITS),
        (
            Phrase(
                "When a reserve card goes up, the waste's top card takes its slot. Play 4♦, and "
                "watch 6♦."
            ),
            "4D",
            _A_CARD_FITS,
        ),
        (Phrase("6♦ is in the reserve now, and it fits. Play it."), "6D", _A_CARD_FITS),
        ending=Phrase("The waste was empty, so this time the stock filled the slot."),
    ),
    *_lesson(
        Phrase("Saving a free slot"),
        _position("1 1 1 0 0 1 1 0", "JC TS KD 3S QC JS JH KS TD", "QD", "9H KC QS 3H AH"),
        (
            Phrase(
                "3♠ fits, so its slot is as good as free. **Save it, and flip:** Q♦ isn't worth a"
                " slot."
            ),
            FLIP,
            _WOULD_BLOCK,
        ),
        (
            Phrase("9♥ is far off too. **Skip** flips for you until a card is worth a look."),
            Press.SKIP,
            _WOULD_BLOCK,
        ),
        (
            Phrase(
                "One dot: 3♥ needs just 1 other card first, so it is worth the slot. Play 3♠ to "
                "take it in."
            ),
            "3S",
            _WOULD_BURY,
        ),
        (Phrase("Now nothing fits, so turn a card."), FLIP, _A_CARD_FITS),
        (Phrase("Here is the card that 3♥ was waiting for."), PLAY_WASTE, _A_CARD_FITS),
        ending=Phrase(
            "3♥ fits, so you have a free slot again. That is the whole skill of the game."
        ),
    ),
    *_lesson(
        Phrase("Chains and twins"),
        _position("0 1 1 0 1 1 1 0", "3S 5S JC 4D KH QC JH TS KD", "QH 4D", "7S 3C"),
        (
            Phrase(
                "4♦ needs just 1 other card, but its **twin**, the other 4♦, is in the reserve "
                "and would go up first. What now?"
            ),
            FLIP,
            _TWIN_WOULD_WAIT,
        ),
        (
            Phrase(
                "3♠ fits and 5♠ follows it: that chain is 2 free slots. 7♠ needs only those two, "
                "so play 3♠ to take it in."
            ),
            "3S",
            _WOULD_BURY,
        ),
        (
            Phrase("You still have 2 free slots. But the twin is on top again."),
            FLIP,
            _TWIN_WOULD_WAIT,
        ),
        (Phrase("Your call: is 3♣ worth a slot?"), "5S", _WOULD_BURY),
        ending=Phrase(
            "Right: it needs only A♣ first. Green dots count the needed cards that you lack."
        ),
    ),
    *_lesson(
        Phrase("The second pass"),
        _position("13 13 13 13 5 13 13 6", "JH 9S QH KS KH 8H 7S TH JS", "5S 2H AS 3S 4H 6H"),
        (
            Phrase(
                "The stock is empty, and 6♥ needs 2 other cards. **Redeal** turns the waste over,"
                " once a game."
            ),
            REDEAL,
            Phrase("In the first pass, take only a card that needs just 1 other first."),
        ),
        (
            Phrase("The cards come in the same order, so the table shows the next ones. Flip."),
            FLIP,
            Phrase("Flip first, so that the card is on the waste when you decide."),
        ),
        (
            Phrase(
                "There is no third pass, so be bolder: a card may need 1 other for each free "
                "slot, up to 3. You have 2, so take in 5♠."
            ),
            "JH",
            _WOULD_BURY,
        ),
        (
            Phrase("When playing whatever fits would win, **Finish** appears and does the rest."),
            Press.FINISH,
            Phrase("That would do, but try Finish."),
        ),
    ),
)
